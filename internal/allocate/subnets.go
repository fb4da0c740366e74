package allocate

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// A SubnetRequest asks for blocks of some ranges, which are disjoint. None of its prefixes has host bits set.
type SubnetRequest struct {
	Base      netip.Prefix
	Secondary []netip.Prefix
	Lengths   map[string]int
	Pinned    map[string]netip.Prefix
	Reserved  []netip.Prefix
	Headroom  int
	// GrowInPlace forbids a key to move when it grows: allow_move is false.
	GrowInPlace    bool
	AllowReaddress bool
}

// Listed implements Request.
func (req SubnetRequest) Listed() (string, []string) {
	return "prefix_lengths", sortedKeys(req.Lengths)
}

// Pins implements Request.
func (req SubnetRequest) Pins() map[string]netip.Prefix { return req.Pinned }

// Unsettled implements Request.
func (req SubnetRequest) Unsettled(prior Ledger[netip.Prefix], _ Unknown) (changes []Change) {
	for _, key := range sortedKeys(req.Lengths) {
		if was, exists := prior.Assigned[key]; exists && was.Bits() != req.Lengths[key] {
			changes = append(changes, Change{key, "is resized"})
		}
	}
	return changes
}

// Readdressing gives the value of allow_readdress, and the arguments that hold the ranges.
func (req SubnetRequest) Readdressing() (bool, []string) {
	return req.AllowReaddress, []string{"base_cidr_block", "secondary_cidr_blocks"}
}

// Stranded gives the existing keys that no range holds any longer.
func (req SubnetRequest) Stranded(prior Ledger[netip.Prefix]) keySet {
	ranges, stranded := cidrs.NewSet(req.allRanges()), keySet{}
	for key, was := range prior.Assigned {
		if !ranges.Holds(req.retained(key, was)) {
			stranded[key] = true
		}
	}
	return stranded
}

func (req SubnetRequest) allRanges() []netip.Prefix {
	return append([]netip.Prefix{req.Base}, req.Secondary...)
}

// retained gives the part of its block that an existing key still wants. One that shrinks keeps its first address.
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
	reserves reserves
	assigned map[string]netip.Prefix
}

// Allocate implements Request.
func (req SubnetRequest) Allocate(prior Ledger[netip.Prefix], r *Report) Ledger[netip.Prefix] {
	run := &subnetRun{SubnetRequest: req, Report: r, prior: prior, ranges: req.allRanges(), assigned: map[string]netip.Prefix{}}
	run.inRange, run.reserves = cidrs.NewSet(run.ranges), newReserves(run.ranges, req.Headroom)
	keys := sortedKeys(req.Lengths)
	run.checkLengths(keys)
	run.survey()
	waiting, readdressed := run.keep(keys)
	if run.pin(); r.faults.Any() {
		return prior
	}

	slices.SortStableFunc(waiting, func(a, b string) int { return cmp.Compare(req.Lengths[a], req.Lengths[b]) })
	waiting, hemmedIn := run.growAndReturn(waiting)
	for len(waiting) > 0 && !r.faults.Full() {
		length := req.Lengths[waiting[0]]
		alike := 1
		for alike < len(waiting) && req.Lengths[waiting[alike]] == length {
			alike++
		}
		run.place(waiting[:alike], length)
		waiting = waiting[alike:]
	}
	run.warnMoved(hemmedIn)
	warnReaddressed(r, readdressed, prior.Assigned, run.assigned)
	return Ledger[netip.Prefix]{Assigned: run.assigned, Released: prior.releasesAfter(run.assigned, run.untaken())}
}

func (run *subnetRun) checkLengths(keys []string) {
	largest, what := slices.MinFunc(run.ranges, func(a, b netip.Prefix) int { return cmp.Compare(a.Bits(), b.Bits()) }), "the base"
	if len(run.ranges) > 1 {
		what = "the largest range"
	}
	longest := slices.MaxFunc(run.ranges, netip.Prefix.Compare).Addr().BitLen()
	for _, key := range keys {
		length, place := run.Lengths[key], fault.Root("prefix_lengths").Key(key)
		if pin, pinned := run.Pinned[key]; pinned && pin.Bits() != length {
			run.faults.Add(fault.At(place, "is %d, and the key is pinned to %s. Make the two agree.", length, pin))
		} else if !pinned && (length < largest.Bits() || length > longest) {
			run.faults.Add(fault.At(place, "is %d, which does not fit %s, %s. Choose from %d to %d.", length, what, largest, largest.Bits(), longest))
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
		block := run.retained(key, was)
		switch held, grows := run.inRange.Holds(block), block.Bits() != run.Lengths[key]; {
		case exists && !held && run.AllowReaddress:
			waiting, readdressed = append(waiting, key), append(readdressed, key)
		case !exists || grows && (held || !run.GrowInPlace):
			waiting = append(waiting, key)
		case !held:
			run.faults.Add(fault.At(fault.Root("base_cidr_block"), "is %s, which does not hold %s, the block of %q%s. "+
				"Keep a range that does, move the key with a pin, or set allow_readdress = true to give it a new block.", run.Base, block, key, run.orSecondary(", and nor does any secondary range")))
		default:
			if other, clash := run.space.Find(block, use.taken); clash {
				run.faults.Add(fault.At(fault.Root("reserved"), "has %s, which overlaps %s, the block of %q. Reserve something else, or move the key with a pin.", other.block, block, key))
			}
			run.assign(key, block)
		}
	}
	return waiting, readdressed
}

func (run *subnetRun) pin() {
	for _, key := range sortedKeys(run.Pinned) {
		block, place := run.Pinned[key], fault.Root("pinned").Key(key)
		switch other, clash := run.space.Find(block, use.taken); {
		case !run.inRange.Holds(block):
			run.faults.Add(fault.At(place, "is %s, which is outside the base, %s%s. Pin a block inside it, or widen the base.", block, run.Base, run.orSecondary(", and every secondary range")))
		case other.kind == reserved:
			run.faults.Add(fault.At(place, "is %s, which overlaps the reserved %s. Pin another block, or drop the reservation.", block, other.block))
		case clash:
			run.faults.Add(fault.At(place, "is %s, which overlaps %s, the block of %q. Pin another block, or move %[3]q with a pin of its own.", block, other.block, other.key))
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
