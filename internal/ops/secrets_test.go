package ops

import "testing"

func TestADataSourceMustSayWhetherItHoldsSecrets(t *testing.T) {
	must := says("needs sensitive = true or sensitive = false")
	const input = `{ a = { b = "s3cret" } }, "{p}.{x}", `
	cases{
		"the default entry":          {args: input + `{}`, says: must},
		"null is left out":           {args: input + `{ sensitive = null }`, says: must},
		"before any data":            {args: `unknown, "{x}"`, says: must},
		"an attribute":               {args: `unknown, "{x}", { value = "x.id" }`, says: must},
		"a join that is not omitted": {args: `unknown, "{x}", { omit = ["x"], join = { j = { from = {}, on = "{x}" } } }`, says: must},
		"false":                      {args: input + `{ sensitive = false }`, keys: "a/b"},
		"true":                       {args: input + `{ sensitive = true }`, keys: "a/b"},
		"names":                      {args: input + `{ omit = ["x"] }`, keys: "a/b"},
		"indexes":                    {args: `[{ n = "a" }], "{x:n}", { value = [{ i = "x#" }] }`, keys: "a"},
		"elements that are names":    {args: `["a"], "{x:.}"`, keys: "a"},
		"an unknown setting":         {args: input + `{ value = unknown }`, want: `unknown`},
		"an unknown flag":            {args: input + `{ enabled = unknown }`, want: `unknown`},
	}.run(t, flattenMap.AsDataSource())
	cases{"what is worked out": {args: `{ n = { base_cidr_block = "10.0.0.0/8", subnets = { s = "10.0.0.0/9" } } }, { omit = ["network", "subnet"] }`, keys: "n/s"}}.run(t, subnetPairs.AsDataSource())
	cases{"a tree's names": {args: `{ a = "s3cret" }, { omit = ["node"] }`, keys: "a"}}.run(t, flattenTree.AsDataSource())
	cases{"a reference": {args: `{}, {}, { x = "{_key}" }, { omit = ["request"] }`, says: must}}.run(t, roleLookup.AsDataSource())
	cases{"a merge": {args: `[]`, says: must}}.run(t, deepMerge.AsDataSource())
	cases{"a merge": {args: `[]`, says: must}}.run(t, safeMerge.AsDataSource())
	cases{"names": {args: `["a"], 8`, keys: "a"}}.run(t, safeNames.AsDataSource())
}

func TestADataSourceMakesANameOfAValueOnlyIfAsked(t *testing.T) {
	refused := says(`input["a"] is`, "{x:.}")
	cases{
		"a list":                 {args: `{ a = ["s3cret"] }, "{p}.{x}", { sensitive = true }`, says: refused},
		"a set":                  {args: `{ a = toset(["s3cret"]) }, "{p}.{x}", { sensitive = true }`, says: refused},
		"a lone value":           {args: `{ a = "s3cret" }, "{p}.{x}", { value = "p_key" }`, says: refused},
		"in a template":          {args: `{ a = ["s3cret"] }, "{p}.{x}", { sensitive = true, key = "{x}" }`, says: refused},
		"no place quotes one":    {args: `{ a = toset(["s3cret"]) }, "{p}.{x}", { sensitive = true, where = "x.on" }`, says: says(`input["a"][0] is a string`)},
		"nor under an attribute": {args: `toset(["s3cret"]), "{x:name}", { sensitive = true }`, says: says(`input[0] is a string`)},
		"asked for":              {args: `{ a = ["b", null, "b"], c = "d" }, "{p}.{x:.}", { sensitive = true }`, keys: "a/b c/d"},
		"by an attribute":        {args: `[{ n = "a" }], "{x}", { sensitive = true, key = "{x.n}" }`, keys: "a"},
		"by an index":            {args: `["s3cret"], "{x:#}", { sensitive = true }`, keys: "0"},
		"nothing is secret":      {args: `{ a = ["b"] }, "{p}.{x}", { sensitive = false }`, keys: "a/b"},
	}.run(t, flattenMap.AsDataSource())
	cases{
		"a lone dimension": {args: `{ a = "s3cret" }, "{a}", { sensitive = true }`, says: says(`dimensions["a"] is a string`, "put it in a list")},
		"a list asks":      {args: `{ a = ["b"] }, "{a}", { sensitive = true }`, keys: "b"},
	}.run(t, product.AsDataSource())
	cases{"a lone child": {args: `{ a = { sub = "s3cret" } }, { children = "sub", sensitive = true }`, says: says(`input["a"].sub is a string`)}}.run(t, flattenTree.AsDataSource())
	cases{
		"a map has keys":       {args: `{ a = "s3cret" }, "{x:.}"`, says: says("input is an object", "Write {x}")},
		"an object is no name": {args: `[{ a = "s3cret" }], "{x:.}"`, says: says("input[0] is an object, which cannot be a name")},
	}.run(t, flattenMap)
}

func TestALoneValueBesideMaps(t *testing.T) {
	refused := says(`input["shared"] is a string, but input["`, `"] is a map`)
	cases{
		"after a map":                        {args: `{ dev = { k = 1 }, shared = "s3cret" }, "{p}.{x}"`, says: refused},
		"before one":                         {args: `{ shared = "s3cret", test = { k = 1 } }, "{p}.{x}"`, says: refused},
		"no collision quotes it":             {args: `{ dev = { k = 1 }, other = "s3cret", shared = "s3cret" }, "{p}.{x}", { key = "{x}" }`, says: refused},
		"beside lists":                       {args: `{ a = ["b"], c = "d" }, "{p}.{x}"`, keys: "a/b c/d"},
		"beside an empty map":                {args: `{ a = {}, c = "d" }, "{p}.{x}"`, keys: "c/d"},
		"under another attribute of a union": {args: `{ r = { a = { b = 1 }, c = "d" } }, "{r}.{k=a|c}.{x}"`, keys: "r/a/b r/c/d"},
		"under the same one":                 {args: `{ r = { a = { b = 1 } }, s = { a = "s3cret" } }, "{r}.{k=a}.{x}"`, says: says(`input["s"].a is a string`)},
		"in what is left out":                {args: `{ dev = { k = 1 }, shared = "s3cret" }, "{p}.{x}", { unless = { p_key = "shared" } }`, keys: "dev/k"},
	}.run(t, flattenMap)
	cases{"a tree is exempt": {args: `{ a = { sub = { b = {} } }, c = { sub = "d" } }, { children = "sub" }`, keys: "a a/b c c/d"}}.run(t, flattenTree)
}

func TestNoFaultQuotesASettingThatMayBeASecret(t *testing.T) {
	const input = `{ a = { x = "s3cret " } }, "{user}", `
	unquoted := says(`value["x"] is no part`, `"user" and "user_key"`)
	cases{
		"a wanted value":         {args: input + `{ where = { "user.x" = "s3cret" } }`, says: says(`wanted value at where["user.x"]`)},
		"in a set":               {args: input + `{ where = { "user.x" = toset(["s3cret"]) } }`, says: says(`where["user.x"][0]`)},
		"a constant":             {args: input + `{ value = { x = "s3cret" } }`, says: unquoted},
		"that does not parse":    {args: input + `{ value = { x = "s3cret!" } }`, says: unquoted, never: "!"},
		"beside an unknown path": {args: `{}, unknown, { value = "s3cret!" }`, says: says("value is no part")},
		"a level's name":         {args: input + `{ value = "user.a b" }`, says: says(`"user.a b"`)},
		"a look-alike of one":    {args: input + `{ value = "users.id" }`, says: says(`"users.id"`, `Did you mean "user"?`)},
	}.run(t, flattenMap)
	cases{
		"a lone value":   {args: `{ a = "s3cret" }, "{a}", { omit = ["a"] }`, says: says(`dimensions["a"] is a string`)},
		"that is public": {args: `{ a = "b" }, "{a}", { sensitive = false }`, keys: "b"},
	}.run(t, product.AsDataSource())
}
