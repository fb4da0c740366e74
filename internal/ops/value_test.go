package ops

import "testing"

func TestValueAsAList(t *testing.T) {
	one := func(rule, value string) string {
		return `{ l = { port = 1, rules = { r = ` + rule + ` } } }, "{l}.rules.{r}", { key = "{r}", value = ` + value + ` }`
	}
	cases{
		"parts and objects of parts": {args: one(`tomap({ n = "x" })`, `["l", "r", { name = "r_key" }, null]`), want: `{ r = { port = 1, n = "x", name = "r" } }`},
		"a null part adds nothing":   {args: one(`null`, `["r"]`), want: `{ r = {} }`},
		"a null attribute gives way": {args: one(`{ port = null }`, `["l", "r"]`), want: `{ r = { port = 1 } }`},
		"in either order":            {args: one(`{ port = null }`, `["r", "l"]`), want: `{ r = { port = 1 } }`},
		"so must an unknown one":     {args: one(`{ port = unknown }`, `["l", "r"]`), want: `{ r = { port = 1 } }`},
		"unknown attributes":         {args: one(`unknown`, `["l", "r"]`), want: `{ r = unknown }`},
		"one that two give":          {args: one(`{ port = "s3cret" }`, `["l", "r"]`), says: says(`input["l"].rules["r"] would have the attribute "port" twice`, `value[0], "l"`, `value[1], "r"`)},
		"maps are not merged":        {args: one(`{ m = { a = 1 } }`, `["r", { m = "r.m" }]`), says: says(`"m" twice`)},
		"a part that is no object":   {args: one(`"s3cret"`, `["r"]`), says: says(`input["l"].rules["r"] is a string`)},
	}.run(t, flattenMap)
	cases{
		"a clash in a row that may not exist": {
			args: `[{ a = null, on = true }, { a = 1, on = unknown }], "{x}", "{x.g}", { defaults = { x = { g = "g" } }, where = "x.on", value = ["x", { a = "x#" }] }`, want: `unknown`,
		},
	}.run(t, groupMap)
}

func TestOrderedKeys(t *testing.T) {
	cases{
		"the order of the input": {args: `{ b = ["z", "a", "z"], a = [] }, "{p}.{x}"`, want: `tolist(["b/z", "b/a"])`},
		"an outer map":           {args: `{ b = ["z"], a = ["m"] }, "{p}.{x}"`, says: says("input is an object, which keeps no order for the level {p}")},
		"an outer set":           {args: `toset([["z"], ["m"]]), "{p}.{x}", { key = "{x}" }`, says: says("input is a set")},
		"with options":           {args: `[{ n = "z" }, { n = "off" }, { n = "A", id = id }], "{x:n}", { unless = { x_key = "off" }, ignore_case = true }`, want: `tolist(["z", "a"])`},
		"none":                   {args: `[], "{x}"`, want: `slice(tolist([""]), 0, 0)`},
		"an unknown name":        {args: `[id], "{x}"`, want: `not_null(unknown_like(tolist([""])))`},
		"an unknown order above": {
			args: `toset([{ n = "a", id = id, xs = ["x"] }, { n = "b", id = id, xs = ["x"] }]), "{p:n}.xs.{x}"`, want: `not_null(unknown_like(tolist([""])))`,
		},
		"a collision": {args: `[{ n = "a" }, { n = "a" }], "{x:n}"`, says: says("two entries have the key")},
		"a map":       {args: `{ a = 1 }, "{x}"`, says: says("input is an object, which keeps no order")},
		"a set":       {args: `toset(["a"]), "{x}"`, says: says("input is a set")},
		"a union":     {args: `[{ a = 1, b = 2 }], "{x:#}.{k=b|a}"`, want: `tolist(["0/b", "0/a"])`},
	}.run(t, orderedKeys)
}

func TestDeepMergeByMatch(t *testing.T) {
	merged := func(layers string) string { return `[` + layers + `], { match = "name" }` }
	cases{
		"in the order of first appearance": {
			args: merged(`{ l = [{ name = "b", x = 1, in = [{ name = 1, y = 1 }] }, null] }, { l = [] }, { l = [{ name = "a" }, { name = "b", in = [{ name = "1", z = 1 }] }] }`),
			want: `{ l = [{ name = "b", x = 1, in = [{ name = "1", y = 1, z = 1 }] }, { name = "a" }] }`,
		},
		"other lists follow lists": {args: merged(`{ l = [{ name = "a" }], m = [{ x = 1 }], n = [1] }, { m = [{ x = 2 }], n = [] }`), want: `{ l = [{ name = "a" }], m = [{ x = 2 }], n = [] }`},
		"no lists of objects":      {args: merged(`{ n = [1] }`), want: `{ n = [1] }`},
		"an unknown value":         {args: merged(`{ l = [{ name = "a", x = id }] }, { l = [{ name = "a" }] }`), want: `{ l = [{ name = "a", x = id }] }`},
		"an unknown name":          {args: merged(`{ l = [{ name = id }], k = 1 }, { l = [{ name = "a" }] }`), want: `{ l = unknown, k = 1 }`},
		"an unknown list":          {args: merged(`{ l = unknown }, { l = [] }`), want: `{ l = unknown }`},
		"which may have the names": {args: merged(`{ l = unknown, m = [{ x = 1 }] }`), want: `{ l = unknown, m = [{ x = 1 }] }`},

		"one without it":     {args: merged(`{ l = [{ name = "a" }, { x = "s3cret" }] }, { l = [{ name = "a" }] }`), says: says(`maps[0].l[1] is an object without the attribute "name"`)},
		"in another layer":   {args: merged(`{ l = ["s3cret"] }, { l = [{ name = "a" }] }`), says: says(`maps[0].l[0] is a string`, `maps[1].l[0] has one`)},
		"a null one":         {args: merged(`{ l = [{ name = null }] }, { l = [{ name = "a" }] }`), says: says(`maps[0].l[0].name is null`)},
		"two of one name":    {args: merged(`{ a = { l = [{ name = "x" }, { name = "x" }] } }, { a = { l = [{ name = "y" }] } }`), says: says("name = \"x\":\n  maps[0].a.l[0]\n  maps[0].a.l[1]")},
		"none has it":        {args: merged(`{ l = [{ id = 1 }] }, { l = [{ id = 2 }] }`), says: says(`no object in any list has the attribute "name"`)},
		"a look-alike of it": {args: merged(`{ l = [{ name = "a" }], m = [{ Name = "a" }] }, { m = [{ Name = "a" }] }`), says: says(`maps[0].m[0] has no attribute "name", but has "Name"`)},
	}.run(t, deepMerge)
}
