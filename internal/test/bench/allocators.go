package main

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
)

// allocators times each allocator as it gives out its keys and then answers an edit, and each resource in a
// first plan through the engine.
func (b *bench) allocators() {
	const pairs = 21
	ipv6 := allocate.SubnetRequest{Base: netip.MustParsePrefix("2001:db8::/32")}
	tenfold("Subnet allocator, keys", pairs, edit(func(keys []string) allocate.Request[netip.Prefix] { return sized(ipv6, keys) }))
	tenfold("Subnet allocator with headroom and a range for every 250 keys, keys", pairs, edit(crowdedRanges))
	tenfold("Subnet allocator with the most headroom, keys", 5, edit(func(keys []string) allocate.Request[netip.Prefix] {
		return sized(allocate.SubnetRequest{Base: ipv6.Base, Headroom: 128}, keys)
	}))
	tenfold("Host allocator, keys", pairs, edit(hostsIn("10.0.0.0/16")))
	compare("Host allocator, 10,000 keys in an IPv6 /64", "the same in an IPv4 /16", pairs, 1.25, edit(hostsIn("2001:db8::/64"))(10_000), edit(hostsIn("10.0.0.0/16"))(10_000))
	tenfold("Number allocator, keys", pairs, edit(func(keys []string) allocate.Request[int64] {
		return allocate.NumberRequest{Keys: keys, Max: 1e9, Step: 10, Ordered: true}
	}))
	tenfold("Zone allocator with a zone for every ten keys, keys", pairs, edit(func(keys []string) allocate.Request[string] {
		return allocate.ZoneRequest{Keys: keys, Zones: names("zone", (len(keys)+1)/10)}
	}))
	tenfold("Slot allocator, values", pairs, editSlots)

	for _, resource := range []struct{ name, body string }{
		{"subnet", "base_cidr_block = \"10.0.0.0/8\"\nprefix_lengths = { for key in local.keys : key => 24 }"},
		{"host", "cidr_block = \"10.0.0.0/16\"\nkeys = local.keys"},
		{"number", "keys = local.keys\nmin = 1\nmax = 1000000000\nordered = true"},
		{"zone", "keys = local.keys\nzones = [\"a\", \"b\", \"c\"]"},
		{"slot", "values = local.keys"},
	} {
		tenfold("Whole plan of a "+resource.name+" allocation, keys", 3, func(count int) func() {
			return b.planner(engine.Module, engine.Versions+fmt.Sprintf(`
				locals { keys = flatten([for i in range(%d) : [for j in range(1000) : "k${i}-${j}"]]) }
				resource "stablekeys_%s_allocation" "this" {
				  %s
				}`, count/1000, resource.name, resource.body), nil, "Plan: 1 to add")
		})
	}
}

// edit prepares two plans: one gives out some keys, and the next drops one, renames a tenth, and moves nearly half to the
// end of the list, which for subnets changes their sizes.
func edit[V comparable](request func(keys []string) allocate.Request[V]) func(count int) func() {
	return func(count int) func() {
		keys := names("key", count)
		// Sizes repeat every nine keys, so this cut resizes the same share of them at every count that is measured.
		cut := count*9/20 + 4
		edited, renamed := slices.Concat(keys[cut+1:], keys[:cut]), map[string]string{}
		for i, name := range names("renamed", count/10) {
			renamed[edited[i]], edited[i] = name, name
		}
		configs := []allocate.Config[V]{{Request: request(keys)}, {Request: request(edited), Renamed: renamed}}
		return func() {
			var ledger allocate.Ledger[V]
			for _, config := range configs {
				outcome, faults := allocate.Plan(ledger, config)
				if faults.Any() {
					check(errors.New(faults.String()))
				}
				ledger = outcome.Ledger
			}
		}
	}
}

// editSlots prepares two plans: one gives out some slots, and the next reverses the list and makes a tenth unknown.
func editSlots(count int) func() {
	texts := names("id", count)
	first := make([]allocate.SlotValue, count)
	edited := make([]allocate.SlotValue, count)
	for i, text := range texts {
		first[i] = allocate.SlotValue{Text: text}
		edited[count-1-i] = allocate.SlotValue{Text: text, Unknown: i%10 == 0}
	}
	return func() {
		var ledger allocate.SlotLedger
		for _, values := range [][]allocate.SlotValue{first, edited} {
			outcome, f := allocate.PlanSlots(ledger, values)
			if f != nil {
				check(errors.New(f.String()))
			}
			ledger = allocate.SlotLedger{Values: texts, Slots: outcome.Slots, Free: outcome.Free}
		}
	}
}

func names(prefix string, count int) []string {
	all := make([]string, count)
	for i := range all {
		all[i] = fmt.Sprintf("%s-%05d", prefix, i)
	}
	return all
}

// sized gives keys the lengths from 56 to 64 in turn.
func sized(request allocate.SubnetRequest, keys []string) allocate.SubnetRequest {
	request.AllowMove = true
	request.Readdress = allocate.ReaddressAllowed // A key that grows may need another range.
	request.Lengths = map[string]int{}
	for i, key := range keys {
		request.Lengths[key] = 56 + i%9
	}
	return request
}

// crowdedRanges asks for more headroom than its ranges have for every key, so that the last keys go through
// every step of the search. There are more ranges for more keys, so that both sizes are equally crowded.
func crowdedRanges(keys []string) allocate.Request[netip.Prefix] {
	ranges := make([]netip.Prefix, (len(keys)+1)/250)
	for i := range ranges {
		ranges[i] = netip.MustParsePrefix(fmt.Sprintf("fd00:%x::/48", i))
	}
	return sized(allocate.SubnetRequest{Base: ranges[0], Secondary: ranges[1:], Headroom: 3}, keys)
}

func hostsIn(network string) func(keys []string) allocate.Request[netip.Addr] {
	return func(keys []string) allocate.Request[netip.Addr] {
		return allocate.HostRequest{Network: netip.MustParsePrefix(network), Keys: keys, SkipFirst: 4, SkipLast: 2}
	}
}
