package ops

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

func TestIgnoreCase(t *testing.T) {
	cases{
		"the key is lower-cased, and names are not": {
			args: `{ Ops = ["Ada", "ADA", "Émile"] }, "{g}.{u}", { ignore_case = true, key = "Team {g}/{u}", value = "u_key" }`, want: `{ "team ops/ada" = "Ada", "team ops/émile" = "Émile" }`,
		},
		"other elements collide":       {args: `{ Ada = 1, ada = 2 }, "{u}", { ignore_case = true }`, says: says(`two entries have the key "ada"`, "letter case")},
		"conditions":                   {args: `{ a = "Web", b = "db" }, "{x}", { ignore_case = true, where = { x = "WEB" } }`, keys: "a"},
		"a space is still a near miss": {args: `{ a = " Web" }, "{x}", { ignore_case = true, where = { x = "WEB" } }`, says: says("outer spaces")},
		"joins":                        {args: `["Web"], "{x}", { ignore_case = true, join = { j = { from = { WEB = 1 }, on = "{x}" } }, value = "j_key" }`, want: `{ web = "WEB" }`},
		"an unknown may be the first spelling": {
			args: `["a"], "{x}", { ignore_case = true, join = { j = { from = [id, "A"], on = "{x}" } }, value = "j" }`, want: `{ a = unknown }`,
		},
		"attributes keep their case": {args: `{ a = { Tier = 1 } }, "{x}", { ignore_case = true, value = "x.tier" }`, says: says(`has no attribute "tier"`)},
	}.run(t, flattenMap)
	cases{"one person": {args: `{ a = ["Ada"], b = ["ada"] }, "{g}.{u}", "{u}", { ignore_case = true, value = "u" }`, want: `{ ada = ["Ada", "ada"] }`}}.run(t, groupMap)
	cases{
		"the lesser name does not depend on case": {args: `["a", "B"], { ignore_case = true, directed = false }`, keys: "a/b"},
		"two nodes": {args: `{ a = 1, A = 2 }, { ignore_case = true }`, says: says(`two elements have the name "a"`)},
	}.run(t, mesh)
	cases{"via": {args: `{ A = { up = "b" }, B = {} }, "up?", { ignore_case = true, value = "to_key" }`, want: `{ "a/b" = "B" }`}}.run(t, reachable)
	cases{"parent": {args: `{ A = { up = "b" }, B = {} }, { parent = "up", ignore_case = true, value = "parent_key" }`, want: `{ b = null_like(""), "b/a" = "b" }`}}.run(t, flattenTree)
	cases{
		"references":        {args: `["Sales"], { SALES = { name = 1 } }, { x = "{_key}.name" }, { ignore_case = true, value = "x" }`, want: `{ sales = 1 }`},
		"two roles are one": {args: `["a"], { a = 1, A = 2 }, { x = "{_key}" }, { ignore_case = true }`, says: says(`roles has "A" and "a"`)},
	}.run(t, roleLookup)
}

func TestIgnoreCaseInTheKnownPrefixOfAnUnknown(t *testing.T) {
	input := cty.ObjectVal(map[string]cty.Value{"a": cty.UnknownVal(cty.String).Refine().NotNull().StringPrefixFull("ARN:").NewValue()})
	for options, known := range map[string]bool{
		`{ where = { x = "arn:1" } }`:                     true,
		`{ where = { x = "arn:1" }, ignore_case = true }`: false,
		`{ where = { x = "urn:1" }, ignore_case = true }`: true,
	} {
		if got, faults := flattenMap.Call([]cty.Value{input, cty.StringVal("{x}"), hcltest.Value(t, options)}); faults.Any() || got.IsKnown() != known {
			t.Errorf("%s gave %s %s", options, hcltest.Show(got), faults)
		}
	}
}
