package ops

import "testing"

func TestReachable(t *testing.T) {
	const groups = `{ all = { has = ["dev", "ops", "db"] }, dev = { has = ["db", "", null, "db"] }, ops = { has = "db", off = true }, db = { has = null } }, "has", `
	const chain = `[for i in range(500) : { n = i, next = i < 499 ? i + 1 : null }], "next", { name = "n"`
	cases{
		"the fewest steps": {args: groups + `{ value = "distance" }`, want: `{ "all/db" = 1, "all/dev" = 1, "all/ops" = 1, "dev/db" = 1, "ops/db" = 1 }`},
		"an entry": {
			args: `{ a = { up = "b", id = id }, b = {} }, "up?"`, want: `{ "a/b" = { from_key = "a", from = { id = id }, to_key = "b", to = {}, distance = 1 } }`,
		},
		"with itself":               {args: `["a"], "up?", { self = true, value = "distance" }`, want: `{ "a/a" = 0 }`},
		"a condition cuts no way":   {args: `{ a = { up = "b" }, b = { up = "c", off = true }, c = {} }, "up?", { unless = ["to.off?", "from.off?"], value = "distance" }`, want: `{ "a/c" = 2 }`},
		"on the distance":           {args: `{ a = { up = "b" }, b = { up = "c" }, c = {} }, "up?", { where = { distance = 2 } }`, keys: "a/c"},
		"an unknown link":           {args: `{ a = { up = [id] }, b = { up = "nobody" } }, "up", { where = { from_key = "b" } }`, says: says(`nodes["b"].up`)},
		"decides the keys":          {args: `{ a = { up = id }, b = { up = null } }, "up", { where = { from_key = "b" } }`, want: `unknown`},
		"an unknown name may be it": {args: `[{ n = "a", up = "b" }, { n = id }], "up?", { name = "n" }`, want: `unknown`},

		"no such node":   {args: `{ web = { up = ["stroage"] }, storage = {} }, "up?"`, says: says(`nodes["web"].up[0] leads from "web" to "stroage"`, `Did you mean "storage"?`)},
		"a circle":       {args: `{ a = { up = "b" }, b = { up = "c" }, c = { up = "b" } }, "up"`, says: says(`nodes["b"] is in a circle`, `"b" -> "c" -> "b"`)},
		"of one node":    {args: `{ a = { up = "a" } }, "up", { self = true }`, says: says(`"a" -> "a"`)},
		"a missing via":  {args: `{ a = {} }, "up"`, says: says(`write "up?"`)},
		"a map as via":   {args: `{ a = { up = { b = "s3cret" } } }, "up"`, says: says(`nodes["a"].up is an object`)},
		"one name twice": {args: `[{ n = "a" }, { n = "a", off = true }], "up?", { name = "n", unless = "to.off?" }`, says: says(`two elements have the name "a"`)},
		"via in value":   {args: `unknown, "up", { value = "to.up" }`, says: says("ties the nodes together")},

		"the limit counts before conditions on to": {args: chain + `, where = { distance = 1 } }`, says: says("more than 100,000 entries")},
		"but after those on from":                  {args: chain + `, where = { from_key = 497 } }`, keys: "497/498 497/499"},
	}.run(t, reachable)
}

func TestFlattenTreeByParent(t *testing.T) {
	const teams = `{ sre = { up = "ops", roles = "page" }, ops = { up = "eng" }, eng = { up = null, roles = "view" }, hr = null }, { parent = "up", `
	const rows = `csvdecode("name,up\nweb,eng\n,\neng,\n,"), { parent = "up", name = "name"`
	chain := func(levels string) string {
		return `[for i in range(` + levels + `) : { n = i, up = i > 0 ? i - 1 : null }], { parent = "up", name = "n", key = "{node}", where = { depth = 1 } }`
	}
	cases{
		"the keys of the nested tree": {args: teams + `value = "depth" }`, want: `{ eng = 1, "eng/ops" = 2, "eng/ops/sre" = 3, hr = 1 }`},
		"nodes inherit, and come without it": {
			args: teams + `inherit = "roles", lists = "union", key = "{node}", value = "node" }`,
			want: `{ eng = { roles = ["view"] }, ops = { roles = ["view"] }, sre = { roles = ["view", "page"] }, hr = null }`,
		},
		"a node takes its descendants with it": {args: teams + `unless = { node_key = "ops" } }`, keys: "eng hr"},
		"and nothing that they would inherit is checked": {
			args: `{ a = { off = true }, b = { up = "a", Roles = "x" } }, { parent = "up", inherit = "roles", unless = "node.off?" }`, want: `{}`,
		},
		"a default may name a node": {args: `[{ up = "" }, { n = "b", up = "a" }], { parent = "up", name = "n", defaults = { node = { n = "a" } } }`, keys: "a a/b"},
		"empty rows":                {args: rows + ` }`, says: says("input[1] is an empty row")},
		"that are left out":         {args: rows + `, unless = { "node.name" = "" } }`, keys: "eng eng/web"},
		"an unknown parent":         {args: `{ a = { up = id } }, { parent = "up", key = "{node}" }`, want: `unknown`},
		"nothing":                   {args: `{}, { parent = "up" }`, want: `{}`},
		"a hundred levels":          {args: chain("100"), keys: "0"},

		"more":                 {args: chain("101"), says: says("input[100] is more than 100 levels deep", `"0" -> "1"`)},
		"no such parent":       {args: `{ a = { up = "x" } }, { parent = "up" }`, says: says(`input["a"].up leads from "a" to "x"`)},
		"a circle":             {args: `{ a = { up = "b" }, b = { up = "a" }, c = {} }, { parent = "up" }`, says: says(`"a" -> "b" -> "a"`)},
		"two parents":          {args: `{ a = { up = ["b"] }, b = {} }, { parent = "up" }`, says: says(`input["a"].up is a list`)},
		"cousins":              {args: `[{ n = "a" }, { n = "b", up = "a" }, { n = "b" }], { parent = "up", name = "n" }`, says: says(`two elements have the name "b"`)},
		"no node has it":       {args: `{ a = { boss = "b" }, b = {} }, { parent = "up" }`, says: says(`has no node with the attribute "up"`, `parent = "up?"`)},
		"and that is meant":    {args: `{ a = { boss = "b" }, b = {} }, { parent = "up?" }`, keys: "a b"},
		"options that name it": {args: `unknown, { parent = "up", inherit = "up", defaults = { node = { up = "a" } }, value = "node.up" }`, says: says("3 faults", "no root")},
		"beside children":      {args: `unknown, { parent = "up", children = "sub" }`, says: says("Keep one")},
	}.run(t, flattenTree)
}
