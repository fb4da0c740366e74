package ops

import "testing"

func TestSafeMerge(t *testing.T) {
	cases{
		"lists are opened, and nulls skipped": {args: `[{ a = id }, null, [[tomap({ b = 1 })], { c = null }]]`, want: `{ a = id, b = 1, c = null }`},
		"nothing":                             {args: `[]`, want: `{}`},
		"an unknown map":                      {args: `[{ a = 1 }, unknown]`, want: `unknown`},
		"an unknown object has its keys":      {args: `[not_null(unknown_like({ a = "" }))]`, want: `{ a = unknown_like("") }`},
		"maps in a set may be one":            {args: `toset([{ a = id }, { a = id }])`, want: `unknown`},
		"a shared key, even beside an unknown": {
			args: `[{ a = "s3cret" }, unknown, [{ a = "s3cret" }]]`, says: says("two maps have the key \"a\":\n  maps[0][\"a\"]\n  maps[2][0][\"a\"]"),
		},
		"one map":                     {args: `{ a = {} }`, want: `{ a = {} }`},
		"no argument":                 {args: ``, want: `{}`},
		"several maps and lists":      {args: `{ a = 1 }, [{ b = 2 }, null], tomap({ c = 3 })`, want: `{ a = 1, b = 2, c = 3 }`},
		"each argument has its index": {args: `{ a = 1 }, [{ a = 2 }]`, says: says("  maps[0][\"a\"]\n  maps[1][0][\"a\"]")},
		"text in a set is not quoted": {args: `toset(["s3cret"])`, says: says("maps[0] is a string")},
		"text in the list":            {args: `["s3cret"]`, says: says("maps[0] is a string")},
	}.run(t, safeMerge)
}

func TestDeepMerge(t *testing.T) {
	const lists = `[{ a = ["x", "y"], b = "x" }, { a = "x", b = "y" }], `
	cases{
		"the later wins at every depth": {args: `[{ a = { b = 1, c = 1 } }, null, tomap({ a = { b = 2, c = null } })]`, want: `{ a = { b = 2, c = 1 } }`},
		"nothing":                       {args: `[null]`, want: `{}`},
		"replace":                       {args: lists + `{ lists = null }`, want: `{ a = "x", b = "y" }`},
		"append":                        {args: lists + `{ lists = "append" }`, want: `{ a = ["x", "y", "x"], b = "y" }`},
		"union":                         {args: lists + `{ lists = "union" }`, want: `{ a = ["x", "y"], b = "y" }`},
		"an unknown layer":              {args: `[{ a = 1 }, unknown]`, want: `unknown`},
		"a map against text":            {args: `[{ a = { b = "s3cret" } }, { a = "s3cret" }]`, says: says("maps[0].a is an object", "maps[1].a is a string")},
		"a layer that is no map":        {args: `[{}, ["s3cret"]]`, says: says("maps[1] is a list")},
		"a set has no later":            {args: `toset([{ a = 1 }])`, says: says("maps is a set")},
		"a misspelt choice":             {args: `unknown, { lists = "apend" }`, says: says(`Did you mean "append"?`)},
	}.run(t, deepMerge)
}

func TestSafeNames(t *testing.T) {
	cases{
		"a list's names are their keys": {args: `["Acme Shop", null, "Acme Shop", 7], "8"`, want: `{ "Acme Shop" = "A-e82589", "7" = "7" }`},
		"an unknown name in a map":      {args: `{ a = unknown, b = "b" }, 8`, want: `{ a = id, b = "b" }`},
		"an unknown name in a list":     {args: `[id], 8`, want: `unknown`},
		"a huge limit":                  {args: `["a b"], 1e30`, want: `{ "a b" = "a-b" }`},
		"two keys with one name":        {args: `{ a = "x y", b = "x/y" }, 8`, says: says(`two keys get the name "x-y"`, `names["a"] is "x y"`, `names["b"] is "x/y"`)},
		"names that differ in case":     {args: `{ a = "Web", b = "web" }, 8`, says: says(`"Web" and "web", which differ only in letter case`, `names["a"]`, `names["b"]`)},
		"a key with a space at its end": {args: `["web "], 8`, says: says("names[0] has white space at one end")},
		"nothing is left":               {args: `["日本"], 8`, says: says(`names[0] is "日本", of which nothing is left`)},
		"a null name":                   {args: `{ a = null }, 8`, says: says(`names["a"] is null`)},
		"a lone name":                   {args: `"a", 8`, says: says("names is a string")},
		"a short limit":                 {args: `unknown, 7`, says: says("max_length is 7", "at least 8")},
		"a fraction":                    {args: `unknown, 8.5`, says: says("max_length is not a whole number")},
		"no digits":                     {args: `unknown, 8, { allowed = "a-z" }`, says: says("must hold 0-9 and a-f")},
		"a separator that is not allowed": {
			args: `unknown, 8, { allowed = "a-z0-9", separator = "-" }`, says: says(`separator "-" must be one of the allowed characters`),
		},
	}.run(t, safeNames)
}
