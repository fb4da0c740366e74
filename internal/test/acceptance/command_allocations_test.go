//go:build slow

package acceptance

import (
	"strings"
	"testing"
)

func subnetsOf(lengths string) string {
	return block(`resource "stablekeys_subnet_allocation" "net"`, `base_cidr_block = "10.0.0.0/16"; prefix_lengths = `+lengths)
}

// readerOf has an instance for each key of a map, which reads the block of the key that the map gives it.
func readerOf(keys string) string {
	return res("a", "for_each = "+keys+"; triggers_replace = stablekeys_subnet_allocation.net.cidr_blocks[each.value]")
}

func TestTheCommandStartsAllocations(t *testing.T) {
	const named = `for_each = toset(["x", "y"]); triggers_replace = { name = each.key, value = `
	live := func(values string) string {
		return res("a", `count = 2; triggers_replace = { name = ["x", "y"][count.index], value = `+values+`[count.index] }`)
	}
	const net = "stablekeys_subnet_allocation.net.cidr_blocks[each.key]"
	const zone = "stablekeys_zone_allocation.z.placements[each.key]"
	const inZone = "[for key, zone in stablekeys_zone_allocation.z.placements : key if zone == each.key]"
	zones := block(`resource "stablekeys_zone_allocation" "z"`, `keys = ["x", "y"]; zones = ["a", "b"]`)
	zoned := func(own string) string { return res("a", named+"{ zone = "+zone+", own = "+own+" } }") }
	refactorings{
		"blocks that a fresh allocation would swap": {
			before: live(`["10.0.1.0/24", "10.0.0.0/24"]`), after: subnetsOf("{ x = 24, y = 24 }") + res("a", named+net+" }"), moves: twoMoves("a"),
		},
		"blocks of different sizes": {
			before: live(`["10.0.9.0/24", "10.0.32.0/20"]`), after: subnetsOf("{ x = 24, y = 20 }") + res("a", named+net+" }"), moves: twoMoves("a"),
		},
		"zones with text around them": {
			before: live(`["north-b", "north-b"]`),
			after:  zones + res("a", named+`"north-${stablekeys_zone_allocation.z.placements[each.key]}" }`),
			moves:  twoMoves("a"),
		},
		"zones whose keys say more than their readers'": {
			before: res("a", `for_each = { x = "b", y = "b", z = "a" }; triggers_replace = each.value`),
			after: block(`resource "stablekeys_zone_allocation" "z"`, `keys = ["x-node", "y-node", "z-node"]; zones = ["a", "b"]`) +
				res("a", `for_each = toset(["x", "y", "z"]); triggers_replace = stablekeys_zone_allocation.z.placements["${each.key}-node"]`),
		},
		"hosts in a block that is allocated too": {
			before: res("b", `triggers_replace = "10.0.7.0/24"`) + live(`["10.0.7.50", "10.0.7.10"]`),
			after: subnetsOf("{ lan = 24 }") + res("b", `triggers_replace = stablekeys_subnet_allocation.net.cidr_blocks["lan"]`) +
				block(`resource "stablekeys_host_allocation" "h"`, `cidr_block = stablekeys_subnet_allocation.net.cidr_blocks["lan"]; keys = ["x", "y"]`) +
				res("a", named+"stablekeys_host_allocation.h.addresses[each.key] }"),
			moves: twoMoves("a"),
		},
		"hosts that are listed by a zone which is allocated too": {
			before: live(`[{ zone = "b", own = "10.0.2.50" }, { zone = "a", own = "10.0.1.60" }]`),
			after: zones + block(`resource "stablekeys_host_allocation" "h"`, `for_each = { a = "10.0.1.0/24", b = "10.0.2.0/24" }; cidr_block = each.value; keys = `+inZone) +
				zoned("stablekeys_host_allocation.h["+zone+"].addresses[each.key]"),
			moves: twoMoves("a"),
		},
		"numbers that start again in each zone": {
			before: live(`[{ zone = "b", own = 7 }, { zone = "a", own = 3 }]`),
			after: zones + block(`resource "stablekeys_number_allocation" "n"`, `for_each = toset(["a", "b"]); min = 0; max = 9; keys = `+inZone) +
				zoned("stablekeys_number_allocation.n["+zone+"].numbers[each.key]"),
			moves: twoMoves("a"),
		},
		"zones and hosts that do not depend on each other": {
			before: live(`[{ zone = "b", own = "10.0.1.50" }, { zone = "a", own = "10.0.1.60" }]`),
			after: zones + block(`resource "stablekeys_host_allocation" "h"`, `cidr_block = "10.0.1.0/24"; keys = ["x", "y"]`) +
				zoned("stablekeys_host_allocation.h.addresses[each.key]"),
			moves: twoMoves("a"),
		},
		"two allocations of the same numbers": {
			before: res("a", `for_each = { x = [7, 3], y = [0, 9] }; triggers_replace = { in = each.value[0], out = each.value[1] }`),
			after: block(`resource "stablekeys_number_allocation" "in"`, `keys = ["x", "y"]; min = 0; max = 9`) +
				block(`resource "stablekeys_number_allocation" "out"`, `keys = ["x", "y"]; min = 0; max = 9`) +
				res("a", `for_each = toset(["x", "y"]); triggers_replace = { in = stablekeys_number_allocation.in.numbers[each.key], out = stablekeys_number_allocation.out.numbers[each.key] }`),
		},
		"subnets that only their referrers know": {
			before: res("a", `count = 2; triggers_replace = "10.0.${count.index}.0/24"`) + res("b", `for_each = { x = 1, y = 0 }; triggers_replace = terraform_data.a[each.value].id`),
			after:  subnetsOf("{ x = 24, y = 24 }") + readerOf(`toset(["x", "y"])`) + res("b", `for_each = terraform_data.a; triggers_replace = each.value.id`),
			moves:  moved{"a[1]": `a["x"]`, "a[0]": `a["y"]`},
		},
		"a value that is only worked out from the block": {
			before: res("a", `triggers_replace = cidrhost("10.0.7.0/24", 1)`),
			after:  subnetsOf("{ x = 24 }") + res("a", `triggers_replace = cidrhost(stablekeys_subnet_allocation.net.cidr_blocks["x"], 1)`),
			status: 2, says: []string{"cannot keep the live values", "triggers_replace of terraform_data.a"}, changes: actions{"a": "replace"},
		},
		"live values that the allocation refuses": {
			before: res("a", `for_each = toset(["x"]); triggers_replace = "10.9.0.0/24"`), after: subnetsOf("{ x = 24 }") + readerOf(`toset(["x"])`),
			status: 2, says: []string{"refuses the values", "10.9.0.0/24"}, changes: actions{`a["x"]`: "replace"},
		},
		"live values that are secret": {
			before: res("a", `for_each = toset(["x"]); triggers_replace = sensitive("10.0.9.0/24")`), after: subnetsOf("{ x = 24 }") + readerOf(`toset(["x"])`),
			status: 2, says: []string{"is sensitive"}, changes: actions{`a["x"]`: "replace"},
		},
	}.run(t)
}

func TestTheCommandRenamesInAllocations(t *testing.T) {
	withHosts := func(key string) string {
		return subnetsOf("{ "+key+" = 18, spare = 17 }") + readerOf(`toset(["`+key+`"])`) +
			block(`resource "stablekeys_host_allocation" "h"`, `keys = ["x"]; cidr_block = stablekeys_subnet_allocation.net.cidr_blocks["`+key+`"]`) +
			res("b", `triggers_replace = stablekeys_host_allocation.h.addresses["x"]`)
	}
	inRangeOf := func(key string) string {
		allocation := strings.Replace(subnetsOf(`{ "`+key+`" = 24 }`), `"10.0.0.0/16"`, `terraform_data.b["`+key+`"].output`, 1)
		return res("b", `for_each = toset(["`+key+`"]); input = "10.0.0.0/16"`) + allocation + readerOf(`toset(["`+key+`"])`)
	}
	refactorings{
		"another format of key": {
			before: subnetsOf(`{ "p-x" = 24, "p-y" = 26 }`) + readerOf(`toset(["p-x", "p-y"])`),
			after:  subnetsOf(`{ "p/x" = 24, "p/y" = 26 }`) + readerOf(`toset(["p/x", "p/y"])`),
			moves:  moved{`a["p-x"]`: `a["p/x"]`, `a["p-y"]`: `a["p/y"]`},
		},
		"a block with hosts in it": {
			before: withHosts("shop"), after: withHosts("store"), args: []string{"--rename", "shop=store"},
			moves: moved{`a["shop"]`: `a["store"]`},
		},
		"a range that is unknown until its source has moved": {
			before: inRangeOf("p-x"), after: inRangeOf("p/x"),
			moves: moved{`b["p-x"]`: `b["p/x"]`, `a["p-x"]`: `a["p/x"]`},
		},
		"keys that their readers name": {
			before: subnetsOf(`{ 0 = 24, 1 = 24 }`) + readerOf(`{ x = "1", y = "0" }`), after: subnetsOf("{ x = 24, y = 24 }") + readerOf(`toset(["x", "y"])`),
		},
		"a reader that asks for another value": {
			before: subnetsOf("{ blue = 24 }") + readerOf(`{ x = "blue" }`), after: subnetsOf("{ green = 24 }") + readerOf(`{ x = "green" }`),
			changes: actions{`a["x"]`: "replace"},
		},
		"an allocation with a secret": {
			before: subnetsOf(`sensitive({ "p-x" = 24 })`), after: subnetsOf(`sensitive({ "p/x" = 24 })`),
			status: 2, says: []string{"has a sensitive argument"},
		},
		"an allocation's own name": {
			before: subnetsOf("{ y = 24 }") + readerOf(`toset(["y"])`),
			after:  strings.NewReplacer(`"net"`, `"lan"`, ".net.", ".lan.").Replace(subnetsOf("{ x = 24, y = 24 }") + readerOf(`toset(["y"])`)),
			moves:  moved{"stablekeys_subnet_allocation.net": "stablekeys_subnet_allocation.lan"},
		},
	}.run(t)
}

func TestRenamesAreAddedToAnEarlierRunsOrPrinted(t *testing.T) {
	t.Parallel()
	config := func(first, second string) string {
		return subnetsOf("{ "+first+" = 24, "+second+" = 24 }") + readerOf(`toset(["`+first+`", "`+second+`"])`)
	}
	w := changed(t, config("p", "q"), config("x", "y"))
	const comment = "# These are ours."
	w.write("moved.tf", comment)
	w.command(0, "moves", "--rename", "p=x")
	w.command(0, "moves", "--rename", "p=x", "--rename", "q=y")
	both := moved{`a["p"]`: `a["x"]`, `a["q"]`: `a["y"]`}
	w.plans(both, nil)
	says(t, read(w.WorkingDir(), "moved.tf"), comment)

	// Another state has the moves from moved.tf, and a provider block that the command may not edit.
	w.remove(stateFile)
	w.write("provider.tf", `provider "stablekeys" {}`)
	output := w.command(2, "moves")
	says(t, output, "block in provider.tf", `{ from = "p", to = "x", holding = "10.0.0.0/24" },`)
	entries := output[strings.Index(output, "renamed = [") : strings.Index(output, "  ]\n")+3]
	w.write("provider.tf", block(`provider "stablekeys"`, entries))
	says(t, w.command(0, "moves"), "destroys nothing")
	w.plans(both, nil)
}

func TestALeftoverImportIsNamed(t *testing.T) {
	t.Parallel()
	if !hasFunctions() {
		t.Skipf("version %s passes over an import to a key that has gone", engineVersion)
	}
	config := func(key string) string {
		return block(`resource "stablekeys_number_allocation" "n"`, `for_each = toset(["`+key+`"]); keys = ["k"]; min = 1; max = 9`)
	}
	w := changed(t, config("shop"), config("store"))
	w.write("import.tf", block("import", `to = stablekeys_number_allocation.n["shop"]; id = "{\"k\":1}"`))
	says(t, w.command(1, "moves", "--rename", "shop=store"), "An import block is left over")
}
