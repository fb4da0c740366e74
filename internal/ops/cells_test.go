package ops

import "testing"

func TestABarePartThatCouldMeanNo(t *testing.T) {
	const asBool = `where = { "r.x" = true }`
	for cell, remedy := range map[string]string{
		`""`: `unless = { "r.x" = [null, ""] }`, `0`: `unless = { "r.x" = [null, 0] }`,
		`[]`: `unless = { "r.x" = [null, []] }`, `{}`: `unless = { "r.x" = [null, {}] }`,
		`" "`: asBool, `"No"`: asBool, `"n"`: asBool, `" OFF"`: asBool, `"0"`: asBool, `"false"`: asBool,
	} {
		const asValue = `unless = { "r.x" = null }`
		input := `{ a = { x = ` + cell + ` }, b = { x = true }, c = { x = null } }, "{r}", `
		cases{
			cell + " in where":     {args: input + `{ where = "r.x" }`, says: says(`input["a"].x is`, remedy, asValue)},
			cell + " in unless":    {args: input + `{ unless = "r.x" }`, says: says(`input["a"].x is`, `where = { "r.x" = null }`)},
			cell + " as a value":   {args: input + `{ ` + asValue + ` }`, keys: "a b"},
			cell + " as saying no": {args: input + `{ ` + remedy + ` }`, keys: "b"},
		}.run(t, flattenMap)
	}
}

func TestCellsInConditions(t *testing.T) {
	const whole = `{ a = { x = [] }, b = { x = {} }, c = { x = null }, d = { x = [null] }, e = { x = { k = 1 } }, f = { x = "" } }, "{r}", `
	one := func(cell, options string) string { return `{ a = { x = ` + cell + ` } }, "{r}", { ` + options + ` }` }
	cases{
		"words for a bool": {
			args: `{ a = "Yes", b = "y", c = "on", d = "1", e = 1, f = "NO", g = "n", h = " off", i = "0", j = 0 }, "{r}", { where = { r = true } }`, keys: "a b c d e",
		},
		"null is compared with the whole part": {args: whole + `{ where = { "r.x" = null } }`, keys: "c"},
		"and so is an empty list":              {args: whole + `{ where = { "r.x" = {} } }`, keys: "a b"},
		"or map":                               {args: whole + `{ unless = { "r.x" = [null, {}] } }`, keys: "d e f"},
		"an unknown list may be empty":         {args: one(`not_null(unknown_like(tolist([""])))`, `unless = { "r.x" = [] }`), want: `unknown`},
		"but an id cannot":                     {args: one(`id`, `unless = { "r.x" = [] }`), keys: "a"},
		"nor a list of ids":                    {args: one(`[id]`, `unless = { "r.x" = [] }`), keys: "a"},
		"an unknown may be the empty list":     {args: one(`[]`, `where = { "r.x" = unknown }`), want: `unknown`},

		"outer spaces":               {args: one(`"s3cret "`, `where = { "r.x" = "S3CRET" }`), says: says(`input["a"].x is not the wanted value at where["r.x"]`, "outer spaces and letter case")},
		"letter case":                {args: one(`"Web"`, `unless = { "r.x" = "web" }`), says: says("letter case", "ignore_case")},
		"a number":                   {args: one(`"443.0"`, `where = { "r.x" = [80, 443] }`), says: says(`where["r.x"][1]`, "same number")},
		"a version is no number":     {args: one(`"1.10"`, `where = { "r.x" = "1.1" }`), want: `{}`},
		"long numbers that differ":   {args: one(`"1152921504606846977"`, `where = { "r.x" = 1152921504606846976 }`), want: `{}`},
		"in a set":                   {args: one(`toset(["s3cret"])`, `where = { "r.x" = "S3CRET" }`), says: says(`input["a"].x[0] is not`)},
		"beside one that is met":     {args: one(`["Web", "web"]`, `where = { "r.x" = "web" }`), keys: "a"},
		"a text that is named":       {args: `{ a = "web", b = "Web" }, "{r}", { where = { r = ["web", "Web"] }, unless = { r = "Web" } }`, keys: "a"},
		"or that may turn out to be": {args: one(`"Web"`, `where = { "r.x" = "Web" }, unless = [{ "r.x" = "web" }, { "r.x?" = id }]`), want: `unknown`},
	}.run(t, flattenMap)
}

func TestCellsInJoins(t *testing.T) {
	join := func(input, from, more string) string {
		return input + `, "{r}", { value = "j_key", join = { j = { from = ` + from + `, on = "{r.x}"` + more + ` } } }`
	}
	const tables = `{ a = { t = "blank" }, b = { t = "off" }, c = { t = "open" }, d = {} }, "{r}", { join = { j = { from = { blank = null, off = 0, open = unknown }, on = "{r.t?}" } }, `
	cases{
		"a miss that is allowed":    {args: join(`{ a = { x = "db" } }`, `["web"]`, ", optional = true"), want: `{ a = null_like("") }`},
		"but not a near miss":       {args: join(`{ a = { x = "s3cret" } }`, `["S3CRET"]`, ", optional = true"), says: says(`input["a"] has no match in the join "j", but nearly`, "letter case")},
		"a number on that side":     {args: join(`{ a = { x = "443.0" } }`, `[443]`, ", optional = true"), says: says("same number")},
		"a number on this side":     {args: join(`{ a = { x = 7 } }`, `["007"]`, ", optional = true"), says: says("same number")},
		"two texts are no numbers":  {args: join(`{ a = { x = "1.10" } }`, `["1.1"]`, ", optional = true"), want: `{ a = null_like("") }`},
		"a near miss is suggested":  {args: join(`{ a = { x = " web" } }`, `["web"]`, ""), says: says(`Did you mean "web"?`, "outer spaces"), never: "optional"},
		"and so is a misspelling":   {args: join(`{ a = { x = "pubic" } }`, `["public"]`, ""), says: says(`Did you mean "public"?`), never: "optional"},
		"any match meets its level": {args: tables + `where = "j" }`, keys: "a b c"},
		"in unless too":             {args: tables + `unless = "j" }`, keys: "d"},
	}.run(t, flattenMap)
}

func TestCellsInKeys(t *testing.T) {
	const rows = `csvdecode("name,size\nweb,2\n,\n")`
	cases{
		"a space in a list":       {args: `["s3cret "], "{x}"`, says: says("input[0] has white space at one end")},
		"in a naming attribute":   {args: `[{ n = "\u00a0a" }], "{x:n}"`, says: says("input[0].n has white space")},
		"in a template":           {args: `{ a = { n = "b\n" } }, "{x}", { key = "{x.n}" }`, says: says(`input["a"].n has white space`)},
		"a map's key is kept":     {args: `{ " a" = 1 }, "{x}", { value = "x" }`, want: `{ " a" = 1 }`},
		"a name that is no key":   {args: `{ a = [" b"] }, "{p}.{x}", { key = "{p}" }`, keys: "a"},
		"a blank name":            {args: `csvdecode("name,type\n,A"), "{row:name}", { value = "row.type" }`, want: `{ "" = "A" }`},
		"a row of one cell":       {args: `[{ name = "" }], "{row:name}", { value = "row_key" }`, want: `{ "" = "" }`},
		"an empty row":            {args: rows + `, "{row:name}"`, says: says("input[1] is an empty row", `unless = { "row.name" = "" }`)},
		"that a template names":   {args: rows + `, "{row}", { key = "{row.name}/{row.size}" }`, says: says("input[1] is an empty row")},
		"and its remedy":          {args: rows + `, "{row:name}", { unless = { "row.name" = "" } }`, keys: "web"},
		"a row that may be empty": {args: `[{ name = "", id = id }], "{row:name}", { value = "row_key" }`, want: `{ "" = "" }`},
	}.run(t, flattenMap)
	cases{"both ends": {args: rows + `, { name = "name" }`, says: says(`unless = { "from.name" = "", "to.name" = "" }`)}}.run(t, mesh)
}

func TestAFaultInAConditionCountsUnlessAnotherLeavesTheEntryOut(t *testing.T) {
	const typo = `input["a"] has no attribute "typo"`
	const paths = `, ["{g}.xs.{x}", "{g}.ys.{y}"], { key = "{x}{y}", where = `
	cases{
		"no elements below":        {args: `{ a = { xs = {} } }, "{p}.xs.{x}", { where = ["p.typo", "x"] }`, says: says(typo)},
		"only nulls":               {args: `{ a = { xs = [null] } }, "{p}.xs.{x}", { where = ["p.typo", "x"] }`, says: says(typo)},
		"none two levels down":     {args: `{ a = { xs = { b = {} } } }, "{p}.xs.{x}.{y}", { where = ["p.typo", "y"] }`, says: says(typo)},
		"none in another branch":   {args: `{ g = { xs = { a = {} }, ys = [] } }` + paths + `["x.typo", "y"] }`, says: says(`xs["a"] has no attribute "typo"`)},
		"a branch that is emptied": {args: `{ g = { xs = { a = {} }, ys = [false] } }` + paths + `["x.typo", "y"] }`, want: `{}`},
		"beside one that is empty": {args: `{ a = { xs = [false], ys = [] } }` + paths + `["g.typo", "x"] }`, says: says(typo)},
		"one that may cancel it":   {args: `{ a = { xs = { b = unknown } } }, "{p}.xs.{x}", { where = ["p.typo", "x"] }`, want: `unknown`},
		"a join needs no match where there is no entry": {
			args: `{ a = { xs = {} } }, "{p}.xs.{x}", { join = { j = { from = {}, on = "{p}" } } }`, want: `{}`,
		},
	}.run(t, flattenMap)
	cases{"a lone node": {args: `{ a = {} }, { where = ["from.typo", "to_key"] }`, says: says(`nodes["a"] has no attribute "typo"`)}}.run(t, mesh)
	cases{"no subnets": {args: `{ a = { subnets = {} } }, { where = ["network.typo", "subnet"] }`, says: says(`networks["a"] has no attribute "typo"`)}}.run(t, subnetPairs)
}

func TestAFaultBelowAnUndecidedConditionLeavesTheKeysUnknown(t *testing.T) {
	const input = `{ a = { xs = ["k"] }, b = { zs = ["k"] } }`
	const options = `join = { j = { from = { a = { on = true }, b = { on = unknown } }, on = "{p}" } }, where = "j.on"`
	cases{"the call": {args: input + `, "{p}.xs.{x}", { ` + options + ` }`, want: `unknown`}}.run(t, flattenMap)
	cases{"its place": {args: input + `, { path = "{p}.xs.{x}", ` + options + ` }`, want: `tolist(["join[\"j\"].from[\"b\"].on"])`}}.run(t, unknownPaths)
}

func TestConditionsOfAnUndirectedMesh(t *testing.T) {
	const nodes = `{ a = { t = "x" }, b = { t = "y" }, c = { t = "x" } }, { directed = false, `
	cases{
		"one end":              {args: `unknown, { directed = false, where = "from.hub" }`, says: says(`"from.hub" is a condition on one end only`, "directed")},
		"different values":     {args: nodes + `where = { "from.t" = "x", "to.t" = "y" } }`, says: says("one end only")},
		"where and unless":     {args: nodes + `where = "from.t", unless = "to.t" }`, says: says("one end only")},
		"both ends alike":      {args: nodes + `where = { "from.t" = ["x", "z"], "to.t?" = ["z", "x"] } }`, keys: "a/c"},
		"an unknown may be":    {args: nodes + `where = ["from.t", id] }`, want: `unknown`},
		"and an unknown value": {args: nodes + `where = { "from.t" = "x", "to.t" = id } }`, want: `unknown`},
	}.run(t, mesh)
}

func TestInheritSafely(t *testing.T) {
	cases{
		"a repeat":           {args: `unknown, { children = "sub", inherit = ["a", "a"] }`, says: says(`inherit[1] "a" repeats another entry`)},
		"one inside another": {args: `unknown, { children = "sub", inherit = ["a", "a.b"] }`, says: says(`inherit[1]`)},
		"the other way":      {args: `unknown, { children = "sub", inherit = ["a.b", "a"] }`, says: says(`inherit[1]`)},
		"two inside one": {
			args: `{ a = { c = { x = 1, y = 1, z = 1 }, sub = { b = { c = { y = 2 } } } } }, { children = "sub", inherit = ["c.x", "c.y"], value = "node.c" }`,
			want: `{ a = { x = 1, y = 1, z = 1 }, "a/b" = { x = 1, y = 2 } }`,
		},
		"an unknown default": {args: `{ a = "leaf" }, { children = "sub?", inherit = "tags", defaults = { node = unknown }, value = "node" }`, want: `{ a = "leaf" }`},
		"lone values that a later list joins": {
			args: `{ a = { t = { x = 1 }, sub = { b = { t = { x = 2 }, sub = { c = { t = { x = [3] } } } } } } }, { children = "sub", inherit = "t", lists = "append", key = "{node}", value = "node.t.x" }`,
			want: `{ a = 1, b = 2, c = [1, 2, 3] }`,
		},
	}.run(t, flattenTree)
}

func TestConstantsAndTemplatesInValue(t *testing.T) {
	refused := says("Constants and templates are not allowed")
	cases{
		"a word":     {args: `{}, "{x}", { value = { env = "prod" } }`, says: refused},
		"a sentence": {args: `{}, "{x}", { value = { env = "made by us" } }`, says: refused},
		"a number":   {args: `{}, "{x}", { value = ["x", { port = 443 }] }`, says: refused},
		"a template": {args: `{}, "{x}", { value = "{x}-web" }`, says: refused},
	}.run(t, flattenMap)
}
