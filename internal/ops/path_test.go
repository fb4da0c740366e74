package ops

import "testing"

func TestUnionsMapsAndIndexes(t *testing.T) {
	const disjointMerge = `, "{rule}.{kind=groups?|cidrs?}.{source}"`
	cases{
		"a union leaves its parent the other attributes": {
			args: `{ ssh = { port = 22, groups = "lb", cidrs = null } }` + disjointMerge,
			want: `{ "ssh/groups/lb" = { rule_key = "ssh", rule = { port = 22 }, kind_key = "groups", source_key = "lb", source = "lb" } }`,
		},
		"if_absent where it has none":    {args: `{ a = {}, b = { cidrs = [] } }` + disjointMerge + `, { if_absent = { kind = "any", source = "any" } }`, keys: "a/any/any"},
		"a member that may be null":      {args: `{ a = { x = unknown } }, "{p}.{kind=x}"`, want: `unknown`},
		"a member that is not":           {args: `{ a = { x = id } }, "{p}.{kind=x}"`, keys: "a/x"},
		"a missing member":               {args: `{ a = { group = 1 } }, "{p}.{kind=groups|cidrs?}"`, says: says(`input["a"] has no attribute "groups"`)},
		"a member is in no entry":        {args: `unknown` + disjointMerge + `, { value = "rule.cidrs" }`, says: says("names the collection that the path walks into")},
		"@ takes maps and null":          {args: `{ dev = { token = "s3cret" }, old = null }, "{env}.{secret:@}"`, keys: "dev/token"},
		"@ refuses a lone value":         {args: `{ shared = "s3cret" }, "{env}.{secret:@}"`, says: says(`input["shared"] is a string, and {secret:@} takes only a map`)},
		"@ refuses a list":               {args: `{ dev = ["s3cret"] }, "{env}.{secret:@}"`, says: says(`input["dev"] is a list`)},
		"# counts what the level skips":  {args: `[null, "a", "a", "b"], "{x}", { value = "x#" }`, want: `{ a = 1, b = 3 }`},
		"# on a map":                     {args: `{ a = 1 }, "{x}", { value = "x#" }`, says: says("input is an object, so its elements have no indexes")},
		"# on a set":                     {args: `toset(["a"]), "{x}", { value = "x#" }`, says: says("input is a set")},
		"# in a template":                {args: `unknown, "{rule}", { key = "{rule#}" }`, says: says("{rule:#} in the path")},
		"# on a level that has no lists": {args: `unknown, "{x:@}", { value = "x#" }`, says: says("never in a list")},
	}.run(t, flattenMap)
	cases{"a union comes in bytewise order": {args: `{ p = { b = 1, a = 2 } }, "{p}.{kind=b|a}", "{p}", { value = "kind_key" }`, want: `{ p = ["a", "b"] }`}}.run(t, groupMap)
}
