package ops

import "testing"

func TestAttributes(t *testing.T) {
	const path = `, "{rule}.ports?.{port}", { attributes = { rule = ["ports", "tags", "Rule Name", "'a.b'"] }`
	cases{
		"listed attributes, and null": {args: `{ a = { ports = 22, "Rule Name" = 1, "a.b" = 2 }, b = null, c = {} }` + path + ` }`, keys: "a/22"},
		"a typo":                      {args: `{ ssh = { port = "s3cret" } }` + path + ` }`, says: says(`input["ssh"] has the attribute "port"`, `Did you mean "ports"?`)},
		"even where it is left out":   {args: `{ ssh = { port = 1 } }` + path + `, where = "rule.tags?" }`, says: says(`has the attribute "port"`)},
		"an element that is text":     {args: `{ ssh = "s3cret" }` + path + ` }`, says: says(`input["ssh"] is a string`)},
		"? forgives no wrong kind":    {args: `{ a = { ports = 1, tags = "s3cret" } }` + path + `, value = "rule.tags?.Name?" }`, says: says(`input["a"].tags is a string`)},
		"an unknown element":          {args: `{ a = unknown }, "{rule}", { attributes = { rule = [] } }`, keys: "a"},
		"an unknown list":             {args: `{ a = {} }, "{rule}", { attributes = { rule = ["a", id] }, where = "rule.b?" }`, want: `unknown`},
		"settings outside the list": {
			args: `unknown, "{rule:name}.port?.{port}", { attributes = { rule = ["ports"] }, key = "{rule.id}", value = "rule.v", unless = "rule.off?", defaults = { rule = { x = "s3cret" } },
				join = { j = { from = {}, on = "{rule.table}" } } }`,
			says: says("7 faults", `has the attribute "port", which is not in attributes["rule"]. Did you mean "ports"?`, `defaults["rule"] has the attribute "x"`),
		},
	}.run(t, flattenMap)
}

func TestDefaults(t *testing.T) {
	cases{
		"merged at every depth, and a null takes the default": {
			args: `{ a = { public = null, tags = { env = "dev" } }, b = null }, "{s}", { defaults = { s = { public = false, tags = { team = "net" } } }, value = "s" }`,
			want: `{ a = { public = false, tags = { env = "dev", team = "net" } }, b = { public = false, tags = { team = "net" } } }`,
		},
		"they add to the collection that is walked": {args: `{ a = { xs = { c = 1 } }, b = {} }, "{p}.xs.{x}", { defaults = { p = { xs = { d = 1 } } } }`, keys: "a/c a/d b/d"},
		"where and the name see them":               {args: `[{}, { name = "b", on = false }, null], "{s:name}", { defaults = { s = { name = "a", on = true } }, where = "s.on" }`, keys: "a"},
		"what if_absent makes stays null": {
			args: `{ a = null }, "{p}.{x}", { defaults = { x = { n = 1 } }, if_absent = { x = "-" }, value = "x" }`, want: `{ "a/-" = null }`,
		},
		"an unknown in them is like one in the input": {args: `{ a = {} }, "{s}", { defaults = { s = { id = id } }, value = "s.id" }`, want: `{ a = id }`},
		"and so are wholly unknown ones":              {args: `{ a = {} }, "{s}", { defaults = unknown, value = "s" }`, want: `{ a = unknown }`},
		"which may decide the keys":                   {args: `{ a = { xs = { b = 1 } } }, "{p}.xs.{x}", { defaults = { p = { xs = unknown } } }`, want: `unknown`},
		"an error gives the default's place": {
			args: `{ a = { tags = {} } }, "{s}", { defaults = { s = { tags = { Name = ["s3cret"] } } }, key = "{s.tags.Name}" }`, says: says(`defaults["s"].tags.Name is a list`),
		},
		"a collision gives the elements' places": {
			args: `{ a = null, b = null }, "{s}", { defaults = { s = { zone = "z" } }, key = "{s.zone}" }`, says: says("  input[\"a\"]\n  input[\"b\"]"),
		},
		"an error says which element took it": {args: `{ a = null }, "{p}.xs.{x}", { defaults = { p = { x = 1 } } }`, says: says(`input["a"] has no attribute "xs"`)},
		"a map against text":                  {args: `{ a = { tags = "s3cret" } }, "{s}", { defaults = { s = { tags = {} } } }`, says: says(`defaults["s"].tags is an object`, `input["a"].tags is a string`)},
		"a default that is no object":         {args: `unknown, "{s}", { defaults = { s = "s3cret" } }`, says: says(`defaults["s"] is a string`)},
		"defaults without a level":            {args: `unknown, "{s}", { defaults = { public = false } }`, says: says(`names the level "public"`)},
	}.run(t, flattenMap)
}

func TestEnabled(t *testing.T) {
	cases{
		"false reads nothing":       {args: `{ a = "faulty", b = unknown }, "{p}.xs.{x}", { enabled = false, key = id }`, want: `{}`},
		"unknown reports no fault":  {args: `{ a = "faulty" }, "{p}.xs.{x}", { enabled = unknown }`, want: `unknown`},
		"null is left out":          {args: `["a"], "{x}", { enabled = null }`, keys: "a"},
		"settings are still faulty": {args: `{}, "{x", { enabled = false }`, says: says("path")},
		"and so is a null input":    {args: `null, "{x}", { enabled = false }`, says: says("input is null")},
	}.run(t, flattenMap)
	cases{"unknown dimensions": {args: `unknown, "{a}", { enabled = false }`, want: `{}`}}.run(t, product)
	cases{
		"false":   {args: `unknown, { path = "{x}", enabled = false }`, want: `slice(tolist([""]), 0, 0)`},
		"unknown": {args: `[id], { path = "{x}", enabled = unknown }`, want: `tolist(["enabled", "input[0]"])`},
	}.run(t, unknownPaths)
}
