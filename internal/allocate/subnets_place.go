package allocate

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// place finds blocks for new keys of one length: free ones, and then those released longest ago.
func (run *subnetRun) place(keys []string, length int) {
	keys = run.fill(keys, length, run.freeBlocks())
	keys = slices.DeleteFunc(keys, func(key string) bool { return run.grow(key, released) })
	if len(keys) > 0 {
		keys = run.fill(keys, length, run.releasedBlocks(length))
	}
	if len(keys) > 0 {
		run.faults.Add(run.noRoom(keys, length))
	}
}

// fill cuts blocks up for keys, both in order, and gives the keys that are left over.
//
// What remains of a block after a cut is smaller than any other block that fits. So filling the smallest
// block before the next is the same as giving each key in turn the start of the smallest that fits.
func (run *subnetRun) fill(keys []string, length int, blocks []netip.Prefix) []string {
	for _, block := range blocks {
		switch {
		case len(keys) == 0:
			return nil
		case block.Bits() == length:
			run.assign(keys[0], block)
			keys = keys[1:]
		case block.Bits() < length:
			halves := cidrs.Halves(block)
			keys = run.fill(keys, length, halves[:])
		}
	}
	return keys
}

// freeBlocks gives the free space as aligned blocks, smallest first and then lowest first.
func (run *subnetRun) freeBlocks() []netip.Prefix {
	blocks := run.blocksOf(free)
	slices.SortStableFunc(blocks, func(a, b netip.Prefix) int { return cmp.Compare(b.Bits(), a.Bits()) })
	return blocks
}

func (run *subnetRun) blocksOf(kind useKind) (blocks []netip.Prefix) {
	for block, u := range run.space.Blocks(run.Base) {
		if u.kind == kind {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// releasedBlocks gives the blocks of at least a length's size that are only released or free, in the
// order in which their last part was released.
func (run *subnetRun) releasedBlocks(length int) []netip.Prefix {
	var candidates []use
	for piece, u := range run.space.Blocks(run.Base) {
		block := cidrs.Resize(piece, min(length, piece.Bits()))
		if len(candidates) == 0 || candidates[len(candidates)-1].block != block {
			candidates = append(candidates, use{block: block})
		}
		last := &candidates[len(candidates)-1]
		last.kind, last.age = max(last.kind, u.kind), max(last.age, u.age)
	}
	slices.SortStableFunc(candidates, func(a, b use) int { return cmp.Compare(a.age, b.age) })
	var blocks []netip.Prefix
	for _, candidate := range candidates {
		if candidate.kind == released {
			blocks = append(blocks, candidate.block)
		}
	}
	return blocks
}

func (run *subnetRun) noRoom(keys []string, length int) *fault.Fault {
	f := fault.In("prefix_lengths", "%s has no room for a /%d for %s.", run.Base, length, fault.Quoted(keys))
	usable := append(run.blocksOf(free), run.blocksOf(released)...)
	slices.SortStableFunc(usable, func(a, b netip.Prefix) int { return cmp.Compare(a.Bits(), b.Bits()) })
	if len(usable) == 0 {
		f = f.And("Nothing is free.")
	} else {
		f = f.And("What is free: %s.", fault.Series(usable, netip.Prefix.String))
	}
	if held := run.blocksOf(vacated); len(held) > 0 {
		f = f.And("This change gives up %s, which may still be in use while it is applied: apply that first, or hand it on with a pin.", fault.Series(held, netip.Prefix.String))
	}
	return f.And("Ask for a smaller block, or widen base_cidr_block.")
}
