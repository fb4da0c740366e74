package allocate

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

func (run *subnetRun) blocksOf(kind useKind) (blocks []netip.Prefix) {
	for _, within := range run.ranges {
		for block, u := range run.space.Blocks(within) {
			if u.kind == kind {
				blocks = append(blocks, block)
			}
		}
	}
	return blocks
}

// noRoom is the fault of keys that found no block in any range. It says what there is instead.
func (run *subnetRun) noRoom(keys []string, length int) *fault.Fault {
	verb := "has"
	if len(run.ranges) > 1 {
		verb = "have"
	}
	f := fault.In("prefix_lengths", "%s %s no room for a /%d for %s.",
		fault.Series(run.ranges, netip.Prefix.String), verb, length, fault.Quoted(keys))
	usable := append(run.blocksOf(free), run.blocksOf(released)...)
	slices.SortStableFunc(usable, func(a, b netip.Prefix) int { return cmp.Compare(a.Bits(), b.Bits()) })
	if len(usable) == 0 {
		f = f.And("Nothing is free.")
	} else {
		f = f.And("What is free: %s.", fault.Series(usable, netip.Prefix.String))
	}
	if givenUp := run.blocksOf(vacated); len(givenUp) > 0 {
		f = f.And("This change gives up %s, which may still be in use while it is applied: apply that first, "+
			"or hand it on with a pin.", fault.Series(givenUp, netip.Prefix.String))
	}
	return f.And("Ask for a smaller block, widen base_cidr_block, or add a range to secondary_cidr_blocks.")
}

// noRoomInOwnRange is the fault of keys that must move in order to grow, and found no block in their own range.
func noRoomInOwnRange(keys []string, length int, ownRange netip.Prefix) *fault.Fault {
	return fault.In("prefix_lengths", "%s has no room for a /%d for %s, and allow_move lets no key leave its range. "+
		"Keep the size, or move to another range with a pin or with allow_readdress = true.",
		ownRange, length, fault.Quoted(keys))
}
