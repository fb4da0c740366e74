package ops

import "testing"

func TestRoleLookup(t *testing.T) {
	const roles = `{ app = { a = { ip = "s3cret" }, b = { ip = id }, "a.b" = { ip = 3 }, "a/b" = { ip = 4 }, off = null, all = [] } }`
	request := func(request, reference, want string) testCase {
		return testCase{
			args: `{ a = ` + request + ` }, ` + roles + `, { x = ` + reference + ` }`,
			want: `{ a = { request = ` + request + `, x = ` + want + ` } }`,
		}
	}
	refused := func(request, reference string, texts ...string) testCase {
		return testCase{args: `{ r = ` + request + ` }, ` + roles + `, { x = ` + reference + ` }`, says: texts}
	}
	cases{
		"an attribute":                     request(`{ nic = { vm = "b" } }`, `"app.{nic.vm}.ip"`, `id`),
		"the key and the request itself":   request(`"b"`, `"app.{_key}/{_value}.ip"`, `4`),
		"what is put in is never split":    request(`"a.b"`, `"app.{_value}.ip"`, `3`),
		"a quoted step":                    request(`{}`, `"app.'a.b'.ip"`, `3`),
		"a reference may end at null":      request(`{}`, `"app.off"`, `null`),
		"an absent attribute is null":      request(`{ vm = "" }`, `"app.{vm?}.ip"`, `null`),
		"or adds nothing to a tuple":       request(`{ b = null }`, `["app.{a?}.ip", "app.{b?}.ip", "app.{c?.d}.ip"]`, `[]`),
		"the same place counts once":       request(`{ vms = ["b", null, "a", "b"] }`, `["app.{vms}.ip", "app.a.ip"]`, `[id, "s3cret"]`),
		"an unknown name keeps the key":    request(`{ vm = id }`, `"app.{vm}.ip"`, `unknown`),
		"and leaves a tuple's size open":   request(`{ vms = ["a", id] }`, `["app.{vms}.ip"]`, `unknown`),
		"unknown roles keep keys and size": {args: `["a"], unknown, { x = ["{_key}", "b", "a"] }`, want: `{ a = { request = "a", x = [unknown, unknown] } }`},
		"lists multiply, and one that recurs does not": {
			args: `{ r = { p = ["b", "a"], q = [1, 2] } }, { a1 = { a = 1 }, a2 = { a = 2 }, b1 = { b = 3 }, b2 = { b = 4 } }, { x = ["{p}{q}.{p}"] }`,
			want: `{ r = { request = { p = ["b", "a"], q = [1, 2] }, x = [3, 4, 1, 2] } }`,
		},
		"an unknown reference": {args: `["a"], {}, { x = id }`, want: `unknown`},
		"with a key, a list of objects": {
			args: `csvdecode("login,vm\nada,b\nbo,"), ` + roles + `, { x = "app.{vm?}" }, { key = "{request.login}", where = "x", value = "x.ip" }`, want: `{ ada = id }`,
		},
		"a default fills a slot":         {args: `{ a = null }, ` + roles + `, { x = "app.{vm}.ip" }, { defaults = { request = { vm = "b" } }, value = "x" }`, want: `{ a = id }`},
		"what is left out is not sought": {args: `{ a = { on = false } }, {}, { x = "{vm}" }, { where = "request.on" }`, want: `{}`},
		"a reference called request_key": {args: `["a"], { b = 1 }, { request_key = "b" }`, want: `{ a = { request = "a", request_key = 1 } }`},

		"{_key} of an object in a list": {args: `[{ n = 1 }], {}, { x = "{_key}" }, { key = "{request.n}" }`, says: says("requests[0] is an object in a list")},
		"a slot outside attributes":     {args: `unknown, {}, { x = "{vm}" }, { attributes = { request = ["vms"] } }`, says: says(`references["x"] "{vm}" has the attribute "vm"`)},
		"a misspelt name":               refused(`{ vm = "of" }`, `"app.{vm}.ip"`, `requests["r"] asks for "of"`, `roles["app"] has no such name. Did you mean "off"?`),
		"one beside an unknown":         refused(`{ vms = [id, "z"] }`, `["app.{vms}.ip"]`, `asks for "z"`),
		"a step into null":              refused(`{}`, `"app.off.ip"`, `roles["app"]["off"] is null`),
		"a step into a list":            refused(`{}`, `"app.all.ip"`, "is a list", "flatten_map"),
		"a step into a string":          refused(`{}`, `"app.a.ip.v4"`, "is a string, which has no attributes"),
		"a list for one value":          refused(`{ vm = ["a"] }`, `"app.{vm}"`, `requests["r"].vm is a list`),
		"a missing attribute":           refused(`{ vms = "a" }`, `"app.{vm}"`, `Did you mean "vms"?`, `Did you mean "vms"?`),
		"a null attribute":              refused(`{ vm = null }`, `"app.{vm}"`, `requests["r"].vm is null`, "{vm?}"),
		"one module, not a map":         refused(`{ p = "r" }`, `"{p}.app"`, "{ name = module.x }"),
		"a faulty reference":            refused(`{}`, `["app", "app.{vm}?"]`, `references["x"][1]`, "inside the braces"),
		"one fault for a name that several references miss": {
			args: `{ r = "z" }, { a = {} }, { x = "{_value}.id", y = "{_value}.name", z = "a.b" }`, says: says("2 faults"),
		},
		"a reference called request": {args: `{}, {}, { request = "a" }`, says: says("would hide the attribute request")},
		"a list of objects":          {args: `[{ a = 1 }], {}, {}`, says: says("requests[0] is an object in a list", "flatten_map")},
	}.run(t, roleLookup)
}
