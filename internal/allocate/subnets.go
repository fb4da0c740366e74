package allocate

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// Subnets reads the blocks of a subnet allocation.
var Subnets = ValueType[netip.Prefix]{`{"web":"10.0.0.0/24"}`, cidrs.Parse, disjoint}

// A SubnetRequest asks for blocks of some ranges, which are disjoint. None of its prefixes has host bits set.
type SubnetRequest struct {
	Base      netip.Prefix
	Secondary []netip.Prefix
	Lengths   map[string]int
	// Unsized are the other keys of prefix_lengths. The length of each is unknown, or is null and left to its pin.
	Unsized  []string
	Pinned   map[string]netip.Prefix
	Reserved []netip.Prefix
	Headroom int
	// AllowMove lets a key that cannot grow where it is move to another block of its range.
	AllowMove bool
	Readdress Readdress
}

// Listed implements Request.
func (req SubnetRequest) Listed() (string, []string) {
	return "prefix_lengths", append(slices.Sorted(maps.Keys(req.Lengths)), req.Unsized...)
}

// Pins implements Request.
func (req SubnetRequest) Pins() map[string]netip.Prefix { return req.Pinned }

// CheckPins implements Request.
func (req SubnetRequest) CheckPins(faults *fault.List) { checkPinsDisjoint(req.Pinned, faults) }

// MayMove implements Request.
func (req SubnetRequest) MayMove(prior Ledger[netip.Prefix], _ Unknown) (reasons []MoveReason) {
	for _, key := range slices.Sorted(maps.Keys(req.Lengths)) {
		if was, exists := prior.Assigned[key]; exists && was.Bits() != req.Lengths[key] {
			reasons = append(reasons, MoveReason{key, "is resized"})
		}
	}
	return reasons
}

// ReaddressArguments implements ranged.
func (req SubnetRequest) ReaddressArguments() (Readdress, []string) {
	return req.Readdress, []string{kinds.BaseCIDRBlock, kinds.SecondaryCIDRBlocks}
}

// KeysOutOfRange implements ranged.
func (req SubnetRequest) KeysOutOfRange(prior Ledger[netip.Prefix], _ Unknown) keySet {
	ranges := cidrs.NewSet(req.allRanges())
	outOfRange := keySet{}
	for key, was := range prior.Assigned {
		if !ranges.Holds(req.retained(key, was)) {
			outOfRange[key] = true
		}
	}
	return outOfRange
}

// OutOfRangeFault implements ranged.
func (req SubnetRequest) OutOfRangeFault(key string, was netip.Prefix) *fault.Fault {
	return fault.At(fault.Root(kinds.BaseCIDRBlock), "is %s, which does not hold %s, the block of %q%s. "+
		"Keep a range that does, move the key with a pin, or set allow_readdress = true to give it a new block.",
		req.Base, req.retained(key, was), key, req.orSecondary(", and nor does any secondary range"))
}

func (req SubnetRequest) allRanges() []netip.Prefix {
	return append([]netip.Prefix{req.Base}, req.Secondary...)
}

// retained gives the part of its block that an existing key still wants. One that shrinks keeps its first address:
// 10.0.4.0/22 as a /24 is 10.0.4.0/24.
func (req SubnetRequest) retained(key string, was netip.Prefix) netip.Prefix {
	if length := req.Lengths[key]; was.Bits() < length && length <= was.Addr().BitLen() {
		return cidrs.Resize(was, length)
	}
	return was
}

// subnetRun is one answer to a request, while it is being worked out.
type subnetRun struct {
	SubnetRequest
	*Report
	prior Ledger[netip.Prefix]
	// ranges are in the order in which they are tried, and inRange has the same blocks.
	ranges   []netip.Prefix
	inRange  cidrs.Set
	space    cidrs.Space[use]
	margins  margins
	assigned map[string]netip.Prefix
}

// Allocate implements Request.
func (req SubnetRequest) Allocate(prior Ledger[netip.Prefix], r *Report) Ledger[netip.Prefix] {
	ranges := req.allRanges()
	run := &subnetRun{
		SubnetRequest: req,
		Report:        r,
		prior:         prior,
		ranges:        ranges,
		inRange:       cidrs.NewSet(ranges),
		margins:       newMargins(ranges, req.Headroom),
		assigned:      map[string]netip.Prefix{},
	}
	keys := slices.Sorted(maps.Keys(req.Lengths))
	run.checkLengths(keys)
	run.markUses()
	waiting, readdressed := run.keep(keys)
	run.pin()
	if r.faults.Any() {
		return prior
	}

	// The largest blocks go first, so that small ones do not break up the space that they need.
	slices.SortStableFunc(waiting, func(a, b string) int { return cmp.Compare(req.Lengths[a], req.Lengths[b]) })
	waiting, obstaclesOf := run.growAndReturn(waiting)
	run.placeAll(waiting)
	run.warnMoved(obstaclesOf)
	warnReaddressed(r, readdressed, prior.Assigned, run.assigned)
	return Ledger[netip.Prefix]{Assigned: run.assigned, Released: prior.releasesAfter(run.assigned, run.untaken())}
}

// checkLengths requires that each key's length is that of its pin, or else fits some range.
func (run *subnetRun) checkLengths(keys []string) {
	largest := slices.MinFunc(run.ranges, func(a, b netip.Prefix) int { return cmp.Compare(a.Bits(), b.Bits()) })
	what := "the base"
	if len(run.ranges) > 1 {
		what = "the largest range"
	}
	longest := slices.MaxFunc(run.ranges, netip.Prefix.Compare).Addr().BitLen()
	for _, key := range keys {
		length := run.Lengths[key]
		place := fault.Root("prefix_lengths").Key(key)
		fits := largest.Bits() <= length && length <= longest
		switch pin, pinned := run.Pinned[key]; {
		case pinned && pin.Bits() != length:
			run.faults.Add(fault.At(place, "is %d, and the key is pinned to %s. Make the two agree.", length, pin))
		case !pinned && !fits:
			run.faults.Add(fault.At(place, "is %d, which does not fit %s, %s. Choose from %d to %d.",
				length, what, largest, largest.Bits(), longest))
		}
	}
}

// keep leaves existing keys where they are. It gives the unpinned keys that still need a block, and those of them
// that allow_readdress moves.
func (run *subnetRun) keep(keys []string) (waiting, readdressed []string) {
	for _, key := range keys {
		if has(run.Pinned, key) {
			continue
		}
		was, exists := run.prior.Assigned[key]
		if !exists {
			waiting = append(waiting, key)
			continue
		}
		block := run.retained(key, was)
		switch {
		case run.isReaddressed(key):
			waiting = append(waiting, key)
			readdressed = append(readdressed, key)
		case !run.inRange.Holds(block):
			run.faults.Add(run.OutOfRangeFault(key, was))
		case block.Bits() != run.Lengths[key]: // It grows.
			waiting = append(waiting, key)
		default:
			if other, clash := run.space.Find(block, use.isOccupied); clash {
				run.faults.Add(fault.At(fault.Root(kinds.Reserved), "has %s, which overlaps %s, the block of %q. "+
					"Reserve something else, or move the key with a pin.", other.block, block, key))
			}
			run.assign(key, block)
		}
	}
	return waiting, readdressed
}

// pin gives each pinned key its block. A pin never takes one from another key.
func (run *subnetRun) pin() {
	for _, key := range slices.Sorted(maps.Keys(run.Pinned)) {
		block := run.Pinned[key]
		place := PinPlace(key)
		switch other, clash := run.space.Find(block, use.isOccupied); {
		case !run.inRange.Holds(block):
			run.faults.Add(fault.At(place, "is %s, which is outside the base, %s%s. "+
				"Pin a block inside it, or widen the base.",
				block, run.Base, run.orSecondary(", and every secondary range")))
		case other.kind == reserved:
			run.faults.Add(fault.At(place, "is %s, which overlaps the reserved %s. "+
				"Pin another block, or drop the reservation.", block, other.block))
		case clash:
			run.faults.Add(fault.At(place, "is %s, which overlaps %s, the block of %q. "+
				"Pin another block, or move %[3]q with a pin of its own.", block, other.block, other.key))
		default:
			run.assign(key, block)
		}
	}
}

// orSecondary gives words about the secondary ranges, if there are any.
func (req SubnetRequest) orSecondary(words string) string {
	if len(req.Secondary) == 0 {
		return ""
	}
	return words
}
