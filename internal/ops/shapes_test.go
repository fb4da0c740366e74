package ops

import "testing"

func TestGroupMap(t *testing.T) {
	cases{
		"entries come in input order": {
			args: `[{ name = "z", members = ["m"] }, { name = "a", members = ["m", "n"] }], "{g:name}.members.{user}", "{user}", { value = "g_key" }`,
			want: `{ m = ["z", "a"], n = ["a"] }`,
		},
		"unknown values pass through": {args: `{ g = { a = id } }, "{g}.{m}", "{g}", { value = "m" }`, want: `{ g = [id] }`},
		"a member that may be null leaves only its group unknown": {
			args: `{ g = ["a", unknown], h = ["b"] }, "{g}.{m}", "{g}", { value = "m" }`, want: `{ g = unknown, h = ["b"] }`,
		},
		"so does a member that may be a repeat": {args: `{ g = [id, id] }, "{g}.{m}", "{g}"`, want: `{ g = unknown }`},
		"so does the order of a partly unknown set": {
			args: `toset([{ team = "t", n = 1, id = id }, { team = "t", n = 2, id = id }]), "{m}", "{m.team}"`, want: `{ t = unknown }`,
		},
		"a group that may be empty": {args: `{ g = [unknown] }, "{g}.{m}", "{g}"`, want: `unknown`},
	}.run(t, groupMap)
}

func TestProduct(t *testing.T) {
	cases{
		"every combination": {
			args: `{ table = { east = id }, range = ["a", "b"] }, "{table}|{range}", { omit = ["range"] }`,
			want: `{ "east|a" = { table_key = "east", table = id, range_key = "a" }, "east|b" = { table_key = "east", table = id, range_key = "b" } }`,
		},
		"a null dimension is empty, whatever the others are": {args: `{ a = null, b = unknown }, "{a}{b}"`, want: `{}`},
		"a fault in rows that may not exist":                 {args: `{ a = [{}], b = unknown }, "{a}{b}"`, want: `unknown`},
		"unknown dimensions":                                 {args: `unknown, "{a}"`, want: `unknown`},
		"a collision names each dimension's place": {
			args: `{ a = ["x"], b = ["y", "z"] }, "{a}"`, says: says(`dimensions["a"][0] with dimensions["b"][1]`, "Add {b} to the key."),
		},
		"a name that is no level": {args: `{ "a b" = [] }, "{a}"`, says: says(`dimensions["a b"] cannot be a level`)},
		"names that clash":        {args: `{ a = [], a_key = [] }, "{a}"`, says: says(`two attributes called "a_key"`)},
		"a list of dimensions":    {args: `[["a"]], "{a}"`, says: says("dimensions is a list. Write an object")},
		"no dimensions":           {args: `{}, "{a}"`, says: says("dimensions is empty")},
	}.run(t, product)
}

func TestMesh(t *testing.T) {
	cases{
		"both directions":                     {args: `["b", "a", "b"]`, keys: "a/b b/a"},
		"each pair once":                      {args: `{ b = 2, a = id }, { directed = false }`, want: `{ "a/b" = { from_key = "a", from = id, to_key = "b", to = 2 } }`},
		"names sort bytewise":                 {args: `["a", "B", 10, 9], { directed = "false", key = "{from}<{to}" }`, keys: "10<9 10<B 10<a 9<B 9<a B<a"},
		"where at one end":                    {args: `{ a = { hub = true }, b = {}, c = {} }, { where = "from.hub?" }`, keys: "a/b a/c"},
		"one node":                            {args: `["a"]`, want: `{}`},
		"an unknown name":                     {args: `[{ n = id }, { n = "b" }], { name = "n" }`, want: `unknown`},
		"a sure fault beside an unknown name": {args: `[{ n = id }], { name = "n", where = "to.on" }`, says: says(`nodes[0] has no attribute "on"`)},
		"objects need name":                   {args: `[{}, {}]`, says: says(`nodes[0] is an object in a list`, `name = "name"`)},
		"siblings share a name":               {args: `[{ n = "a" }, { n = "a" }], { name = "n" }`, says: says("two elements have the name \"a\":\n  nodes[0]\n  nodes[1]")},
		"directed is a bool":                  {args: `[], { directed = "s3cret" }`, says: says("directed is a string. Write true or false")},
	}.run(t, mesh)
}

func TestFlattenTree(t *testing.T) {
	cases{
		"maps are branches, and anything else is a leaf": {
			args: `{ a = { b = ["x"] } }`,
			want: `{ a = { name = "a", path = tolist(["a"]), depth = 1, parent_key = null_like(""), node = null },
			         "a/b" = { name = "b", path = tolist(["a", "b"]), depth = 2, parent_key = "a", node = ["x"] } }`,
		},
		"children are left out of the node": {
			args: `[{ name = "a", id = id, sub = [] }], { children = "sub", name = "name" }`,
			want: `{ a = { name = "a", path = tolist(["a"]), depth = 1, parent_key = null_like(""), node = { name = "a", id = id } } }`,
		},
		"children may be missing, null or names": {
			args: `{ a = {}, b = { sub = null }, c = { sub = ["d"] } }, { children = "sub", separator = "." }`, keys: "a b c c.d",
		},
		"an unknown string is a leaf":  {args: `{ a = id }`, keys: "a"},
		"an unknown may be a branch":   {args: `{ a = unknown }`, want: `unknown`},
		"a separator in a name":        {args: `{ a = { b = 1 }, "a/b" = 1 }`, says: says(`input["a"]["b"]`, `input["a/b"]`, "separator")},
		"siblings share a name":        {args: `{ r = { n = "r", sub = [{ n = "a" }, { n = "a" }] } }, { children = "sub", name = "n" }`, says: says(`input["r"].sub[0]`, `input["r"].sub[1]`)},
		"name means nothing by itself": {args: `{}, { name = "n" }`, says: says("name needs the option children")},
	}.run(t, flattenTree)
}

func TestFlattenTreeOptions(t *testing.T) {
	const teams = `{ eng = { roles = "view", tags = { a = 1 }, sub = { ops = { roles = ["admin", "view"], tags = { b = 2 }, sub = { sre = null } }, web = { off = true, sub = { ui = {} } } } } }, { children = "sub", `
	cases{
		"parent_key follows the key": {
			args: teams + `key = "{node}", value = "parent_key" }`, want: `{ eng = null_like(""), ops = "eng", sre = "ops", web = "eng", ui = "web" }`,
		},
		"a node takes its descendants with it": {args: teams + `unless = "node.off?" }`, keys: "eng eng/ops eng/ops/sre"},
		"a condition on what is added":         {args: teams + `where = { depth = [1, 2] } }`, keys: "eng eng/ops eng/web"},
		"omit":                                 {args: `{ a = 1 }, { omit = "node" }`, want: `{ a = { name = "a", path = tolist(["a"]), depth = 1, parent_key = null_like("") } }`},
		"the default comes first, and once": {
			args: teams + `inherit = ["roles", "tags"], lists = "append", defaults = { node = { roles = "all" } }, unless = "node.off?", key = "{node}", value = "node" }`,
			want: `{ eng = { roles = ["all", "view"], tags = { a = 1 } }, ops = { roles = ["all", "view", "admin", "view"], tags = { a = 1, b = 2 } },
			         sre = { roles = ["all", "view", "admin", "view"], tags = { a = 1, b = 2 } } }`,
		},
		"a lone value is always a list of one": {
			args: `{ a = { r = "x", sub = { b = {} } } }, { children = "sub", inherit = "r", lists = "union", value = "node.r" }`, want: `{ a = ["x"], "a/b" = ["x"] }`,
		},
		"an ancestor wins over the default, before where sees it": {
			args: `{ a = { c = { on = true }, sub = { b = {} } }, d = {} }, { children = "sub", inherit = "c.on", defaults = { node = { c = { on = false } } }, where = "node.c.on" }`, keys: "a a/b",
		},
		"what is only ever null stays null": {args: `{ a = { r = null, sub = { b = {} } } }, { children = "sub", inherit = "r", value = "node.r" }`, want: `{ a = null, "a/b" = null }`},
		"an unknown on the way to it": {
			args: `{ a = { c = unknown, sub = { b = {} } }, d = { c = {}, sub = { e = {} } } }, { children = "sub", inherit = "c.on", key = "{node}", value = "node" }`,
			want: `{ a = { c = unknown }, b = { c = unknown }, d = { c = {} }, e = { c = null } }`,
		},
		"an unknown is inherited": {args: `{ a = { id = id, sub = { b = {} } } }, { children = "sub", inherit = "id", value = "node.id" }`, want: `{ a = id, "a/b" = id }`},

		"an error gives the ancestor's place": {args: teams + `inherit = "tags", value = "node.tags.a.x" }`, says: says(`input["eng"].tags.a is a number`)},
		"one name under two parents":          {args: `{ a = { c = 1 }, b = { c = 1 } }, { key = "{node}" }`, says: says(`input["a"]["c"]`, `input["b"]["c"]`)},
		"children misspelt in the data":       {args: `{ a = { subs = {} } }, { children = "sub", attributes = { node = ["sub"] } }`, says: says(`input["a"] has the attribute "subs"`)},
		"children misspelt in the call":       {args: `unknown, { children = "subs", attributes = { node = ["sub"] } }`, says: says(`children "subs" has the attribute`)},
		"a name cannot inherit":               {args: `{ a = { r = 1, sub = ["b"] } }, { children = "sub", inherit = "r" }`, says: says(`input["a"].sub[0] is a string, so it cannot inherit`)},
		"options that need children":          {args: `unknown, { inherit = "a", attributes = {}, defaults = {} }`, says: says("3 faults", "defaults needs the option children")},
		"options that name the children":      {args: `unknown, { children = "sub", inherit = "sub", defaults = { node = { sub = {} } }, value = "node.sub" }`, says: says("3 faults")},
		"a key excludes a separator":          {args: `unknown, { key = "{node}", separator = "." }`, says: says("Keep one")},
		"lists needs inherit":                 {args: `unknown, { lists = "union" }`, says: says("there is no inherit")},
	}.run(t, flattenTree)
}

func TestUnknownPaths(t *testing.T) {
	const groups = `{ a = { id = id, members = ["m", id], on = true }, b = { members = unknown, on = false } }`
	cases{
		"every unknown":       {args: groups, want: `tolist(["input[\"a\"][\"id\"]", "input[\"a\"][\"members\"][1]", "input[\"b\"][\"members\"]"])`},
		"only those to blame": {args: groups + `, { path = "{g}.members.{m}" }`, want: `tolist(["input[\"a\"].members[1]", "input[\"b\"].members"])`},
		"with options":        {args: groups + `, { path = "{g}.members.{m}", where = "g.on" }`, want: `tolist(["input[\"a\"].members[1]"])`},
		"the unknown itself, not the step into it": {args: `{ a = unknown }, { path = "{g}.members.{m}" }`, want: `tolist(["input[\"a\"]"])`},
		"the whole input":                          {args: `unknown`, want: `tolist(["input"])`},
		"a misspelt attribute":                     {args: groups + `, { path = "{g}.membres.{m}" }`, says: says(`Did you mean "members"?`)},
		"a shared key, as in group_map":            {args: `{ a = ["m"], b = ["m"], c = unknown }, { path = "{g}.{m}", key = "{m}" }`, want: `tolist(["input[\"c\"]"])`},
		"options without a path":                   {args: `{}, { key = "{a}" }`, says: says("key has no meaning without the option path")},
	}.run(t, unknownPaths)
}
