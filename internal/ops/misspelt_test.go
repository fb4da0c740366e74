package ops

import (
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

func TestALookAlikeIsAnErrorWhereverAnAttributeMayBeMissing(t *testing.T) {
	slip := func(args, place, meant, found string) testCase {
		return testCase{args: args, says: says(place + ` has no attribute "` + meant + `", but has "` + found + `"`)}
	}
	cases{
		"in a path":          slip(`{ ssh = { port = "s3cret" } }, "{rule}.ports?.{p}"`, `input["ssh"]`, "ports", "port"),
		"at its start":       slip(`{ VPCs = {} }, "vpcs?.{vpc}"`, `input`, "vpcs", "VPCs"),
		"in a union":         slip(`{ a = { group = [] } }, "{r}.{kind=groups?|cidrs?}.{x}"`, `input["a"]`, "groups", "group"),
		"in a condition":     slip(`{ a = { Active = true } }, "{r}", { where = "r.active?" }`, `input["a"]`, "active", "Active"),
		"at a later step":    slip(`{ a = { tags = tomap({ name = "x" }) } }, "{r}", { value = "r.tags?.Name?" }`, `input["a"].tags`, "Name", "name"),
		"under a default":    slip(`{ a = { pubilc = false } }, "{r}", { defaults = { r = { public = true } }, unless = "r.public" }`, `input["a"]`, "public", "pubilc"),
		"in what is sought":  slip(`{ a = { tabel = "x" } }, "{r}", { join = { j = { from = {}, on = "{r.table?}" } } }`, `input["a"]`, "table", "tabel"),
		"in what it is with": slip(`["a"], "{r}", { join = { j = { from = [{ Zone = "a" }], on = { "zone?" = "{r}" }, optional = true } } }`, `from[0]`, "zone", "Zone"),

		"the call names both":         {args: `{ a = { port = 1 } }, "{r}.ports?.{p}", { value = "r.port?" }`, want: `{}`},
		"but not at another level":    slip(`{ a = { port = 1 } }, "{r}.ports?.{p}", { value = "p.port?" }`, `input["a"]`, "ports", "port"),
		"or at another step":          slip(`{ a = { port = 1 } }, "{r}.ports?.{p}", { value = "r.meta?.port?" }`, `input["a"]`, "ports", "port"),
		"the element has both":        {args: `{ a = { port = 1, ports = null } }, "{r}.ports?.{p}"`, want: `{}`},
		"attributes lists both":       {args: `{ a = { port = 1 } }, "{r}.ports?.{p}", { attributes = { r = ["port", "ports"] } }`, want: `{}`},
		"which covers one step only":  slip(`{ a = { m = { port = 1 } } }, "{r}.m.ports?.{p}", { attributes = { r = ["m"] } }`, `input["a"].m`, "ports", "port"),
		"an unknown default names it": {args: `{ a = { port = 1 } }, "{r}.ports?.{p}", { defaults = { r = not_null(unknown_like({ port = 1 })) } }`, want: `{}`},
		"a join takes attributes": {
			args: `["a"], "{r}", { join = { j = { from = { a = { port = 1 } }, on = "{r}" } }, attributes = { j = ["port", "ports"] }, value = "j.ports?" }`, want: `{ a = null }`,
		},
		"and checks its elements by it": {
			args: `["a"], "{r}", { join = { j = { from = { a = {}, b = { prot = 1 } }, on = "{r}" } }, attributes = { j = ["port"] } }`, says: says(`from["b"] has the attribute "prot"`),
		},
	}.run(t, flattenMap)
	cases{
		"children":        slip(`{ a = { folders = {} } }, { children = "folder" }`, `input["a"]`, "folder", "folders"),
		"inherit":         slip(`{ a = { role = "x" } }, { children = "sub", inherit = "roles" }`, `input["a"]`, "roles", "role"),
		"a nested one":    slip(`{ a = { c = { Debug = true } } }, { children = "sub", inherit = "c.debug" }`, `input["a"].c`, "debug", "Debug"),
		"parent":          slip(`{ a = { parent = null }, b = { parnet = "a" } }, { parent = "parent" }`, `input["b"]`, "parent", "parnet"),
		"both are meant":  {args: `{ a = { role = "x" } }, { children = "sub?", inherit = ["roles", "role"] }`, keys: "a"},
		"a name is meant": {args: `[{ name = "a" }], { children = "names?", name = "name" }`, keys: "a"},
	}.run(t, flattenTree)
	cases{
		"at one end":           slip(`{ a = { hubs = true }, b = {} }, { where = "to.hub?" }`, `nodes["a"]`, "hub", "hubs"),
		"one list serves both": {args: `{ a = { hubs = true }, b = { hub = true } }, { where = "to.hub?", attributes = { from = ["hub", "hubs"] } }`, keys: "a/b"},
	}.run(t, mesh)
	cases{"via": slip(`{ a = { group = "b" }, b = {} }, "groups?"`, `nodes["a"]`, "groups", "group")}.run(t, reachable)
	cases{
		"a slot":            slip(`{ r = { Standby = "a" } }, { a = 1 }, { x = "{standby?}" }`, `requests["r"]`, "standby", "Standby"),
		"inside what it is": slip(`["a"], { a = { Name = 1 } }, { x = "{_key}" }, { value = "x.name?" }`, `roles["a"]`, "name", "Name"),
	}.run(t, roleLookup)
	network := func(more string) string { return `{ n = { base_cidr_block = "10.0.0.0/16", ` + more + ` } }` }
	cases{
		"a block beside a number":      slip(network(`subnets = { s = { cidr_blok = "10.0.9.0/24", netnum = 1, new_bits = 8 } }`), `subnets["s"]`, "cidr_block", "cidr_blok"),
		"subnets beside a null":        slip(network(`subnets = null, Networks = []`), `networks["n"]`, "networks", "Networks"),
		"a network's id hides nothing": {args: network(`network = "vpc-1", subnets = { s = "10.0.0.0/24" }`), keys: "n/s"},
		"a fault in a CIDR has its place": {
			args: network(`subnets = { s = "10.1.0.0/24" }`) + `, { defaults = { subnet = { zone = "a" } } }`, says: says(`networks["n"].subnets["s"] is 10.1.0.0/24, which is outside`),
		},
	}.run(t, subnetPairs)
}

func TestAFaultThatEveryRowSharesIsReportedOnce(t *testing.T) {
	const rows = `csvdecode("name,Active\na,true\nb,true\nc,true")`
	for args, want := range map[string]int{
		rows + `, "{row:name}", { where = { "row.active?" = true } }`: 1,
		rows + `, "{row:title}"`:                                                                      1,
		rows + `, "{row:name}", { attributes = { row = ["name"] } }`:                                  1,
		rows + `, "{row:name}", { defaults = { row = { active = true } } }`:                           1,
		`["a"], "{x}", { join = { j = { from = ` + rows + `, on = { "active?" = "{x}" } } } }`:        1,
		`[{ Active = true }, { active = true }, { Active = true }], "{r:#}", { where = "r.active?" }`: 2,
	} {
		_, faults := flattenMap.Call(hcltest.Value(t, "["+args+"]").AsValueSlice())
		if len(faults.All()) != want || strings.Contains(faults.String(), "Every element of") != (want == 1) {
			t.Errorf("%s: want %d, got %s", args, want, faults)
		}
	}
}
