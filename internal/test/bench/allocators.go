package main

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
)

// allocators times each allocator as it gives out its keys and then answers an edit of half of them, and
// each resource in a first plan through the engine.
func (b *bench) allocators() {
	keysOf := func(count int) (keys, edited []string) {
		for i := range count {
			keys = append(keys, fmt.Sprintf("k%05d", i))
		}
		return keys, slices.Concat(keys[1+count/2:], keys[:count/2])
	}
	tenfold("Subnet allocator, keys", 21, func(count int) func() {
		request := func(keys []string) allocate.SubnetRequest {
			lengths := map[string]int{}
			for i, key := range keys {
				lengths[key] = 56 + i%9
			}
			return allocate.SubnetRequest{Base: netip.MustParsePrefix("2001:db8::/32"), Lengths: lengths}
		}
		keys, edited := keysOf(count)
		return edit(request(keys), request(edited))
	})
	tenfold("Number allocator, keys", 21, func(count int) func() {
		request := func(keys []string) allocate.NumberRequest {
			return allocate.NumberRequest{Keys: keys, Max: 1e9, Step: 10, Ordered: true}
		}
		keys, edited := keysOf(count)
		return edit(request(keys), request(edited))
	})

	for _, resource := range []struct{ name, body string }{
		{"subnet", "base_cidr_block = \"10.0.0.0/8\"\nprefix_lengths = { for key in local.keys : key => 24 }"},
		{"number", "keys = local.keys\nmin = 1\nmax = 1000000000\nordered = true"},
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

func edit[V comparable, R allocate.Request[V]](first, second R) func() {
	return func() {
		outcome, _ := allocate.Plan(allocate.Ledger[V]{}, first, allocate.Unknown{})
		if _, faults := allocate.Plan(outcome.Ledger, second, allocate.Unknown{}); faults.Any() {
			check(errors.New(faults.String()))
		}
	}
}
