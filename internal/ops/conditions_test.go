package ops

import "testing"

func TestConditionsByValue(t *testing.T) {
	const subnets = `{ a = { tier = "web", port = 80, zones = ["x", "y"] }, b = { tier = "db", port = "80", zones = [] }, c = { tier = null, port = 443, zones = "y" } }, "{s}", `
	const rows = `csvdecode("name,on\na,TRUE\nb, false \nc,\nd,true"), "{row:name}", `
	cases{
		"one value":                      {args: subnets + `{ where = { "s.tier" = "web" } }`, keys: "a"},
		"values are compared as names":   {args: subnets + `{ where = { "s.port" = 80 } }`, keys: "a b"},
		"any of a list, and null":        {args: subnets + `{ where = { "s.tier" = ["db", null] } }`, keys: "b c"},
		"an empty list meets nothing":    {args: subnets + `{ where = { "s.tier" = [] } }`, want: `{}`},
		"a part that holds a list":       {args: subnets + `{ where = { "s.zones" = "y" } }`, keys: "a c"},
		"where needs every condition":    {args: subnets + `{ where = ["s.tier", { "s.port" = 80, s_key = ["b", "c"] }] }`, keys: "b"},
		"unless needs any one":           {args: subnets + `{ unless = { "s.tier" = "web", "s.port" = 443 } }`, keys: "b"},
		"unless with a bare part":        {args: `{ a = { off = true }, b = { off = false }, c = {} }, "{s}", { unless = "s.off?" }`, keys: "b c"},
		"a spreadsheet's true":           {args: rows + `{ where = { "row.on" = true } }`, keys: "a d"},
		"a blank cell is null":           {args: rows + `{ where = { "row.on" = [false, null] } }`, keys: "b c"},
		"a bool against its text":        {args: `{ a = true, b = false }, "{s}", { where = { s = "TRUE" } }`, keys: "a"},
		"an index":                       {args: `["a", "b"], "{s}", { unless = { "s#" = 0 } }`, keys: "b"},
		"other text against a bool":      {args: `{ a = "s3cret" }, "{s}", { where = { s = true } }`, says: says(`input["a"] is a string that is neither true nor false`)},
		"a number against a bool":        {args: `{ a = 2 }, "{s}", { where = { s = true } }`, says: says(`input["a"] is a number that is neither`)},
		"a blank cell in a bare unless":  {args: `{ a = { off = " " } }, "{s}", { unless = "s.off" }`, says: says(`input["a"].off is blank text`, `unless = { "s.off" = true }`)},
		"a part that holds a map":        {args: `{ a = { tags = { k = "s3cret" } } }, "{s}", { where = { "s.tags" = "x" } }`, says: says(`input["a"].tags is an object, which cannot be compared`)},
		"a map as the value":             {args: `unknown, "{s}", { where = { s = { tier = "web" } } }`, says: says(`where["s"] is an object`)},
		"an expression":                  {args: `unknown, "{s}", { where = "s.tier == 'web'" }`, says: says(`has "==", but there are no expressions`, "where = {", "unless", "for")},
		"a filter in a template":         {args: `unknown, "{s}", { key = "{s|lower}" }`, says: says("no expressions")},
		"an unknown":                     {args: `{ a = id }, "{s}", { where = { s = "x" } }`, want: `unknown`},
		"an unknown value":               {args: `{ a = "x" }, "{s}", { where = { s = id } }`, want: `unknown`},
		"a known match settles it":       {args: `{ a = [id, "x"], b = "x" }, "{s}", { where = { s = ["x", id] } }`, keys: "a b"},
		"an id is never null":            {args: `{ a = id, b = null }, "{s}", { unless = { s = null } }`, keys: "a"},
		"another condition settles it":   {args: `{ a = { x = id, on = false } }, "{s}", { where = [{ "s.x" = "y" }, "s.on"] }`, want: `{}`},
		"a fault that another cancels":   {args: `{ a = { on = false } }, "{s}", { where = ["s.missing", "s.on"] }`, want: `{}`},
		"and one that an inner one does": {args: `{ a = { xs = { b = false } } }, "{p}.xs.{x}", { where = ["p.missing", "x"] }`, want: `{}`},
		"a fault that none cancels":      {args: `{ a = { xs = { b = true } } }, "{p}.xs.{x}", { where = ["p.missing", "x"] }`, says: says(`input["a"] has no attribute "missing"`)},
	}.run(t, flattenMap)
}
