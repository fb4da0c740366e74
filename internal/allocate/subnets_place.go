package allocate

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// place finds blocks for keys of one length: free ones with as much headroom as there is, and then those
// released longest ago.
//
// Placing a key only ever takes space away, so a step that fails for one key fails for the rest too. Taking all
// the keys through one step before the next is therefore the same as taking each key through all the steps.
func (run *subnetRun) place(keys []string, length int) {
	for headroom := run.reserves.most; headroom >= 0 && len(keys) > 0; headroom-- {
		keys = run.placeFree(keys, length, headroom)
	}
	keys = slices.DeleteFunc(keys, func(key string) bool { return run.grow(key, released) })
	for _, within := range run.ranges {
		if len(keys) == 0 {
			return
		}
		for _, block := range run.releasedBlocks(within, length) {
			keys = run.cut(block, length, keys, length)
		}
	}
	if len(keys) > 0 {
		run.faults.Add(run.noRoom(keys, length))
	}
}

// placeFree puts keys in free space that is outside every reserve of some headroom: first where a whole reserve
// of their own fits, and then wherever they do. It gives the keys that are left over.
//
// What remains of a block after a cut is smaller than any other block that fits. So using up the smallest
// block before the next is the same as giving each key in turn the start of the smallest that fits.
func (run *subnetRun) placeFree(keys []string, length, headroom int) []string {
	var tight []netip.Prefix // free blocks that hold a key, but not its reserve
	for _, within := range run.ranges {
		reserve := max(length-headroom, within.Bits())
		for _, block := range run.freeBlocks(within, length, headroom) {
			switch {
			case len(keys) == 0:
				return nil
			case block.Bits() > reserve:
				tight = append(tight, block)
			default:
				keys = run.cut(block, reserve, keys, length)
			}
		}
	}
	for _, block := range tight {
		// The key's reserve covers the rest of its block, and may cover some of the blocks that follow.
		if len(keys) > 0 && !run.reserves.cover(block, headroom) {
			keys = run.cut(block, block.Bits(), keys, length)
		}
	}
	return keys
}

// cut divides a block into pieces, and gives each key in turn a block of its length at the start of one. It gives
// the keys that are left over.
func (run *subnetRun) cut(block netip.Prefix, pieceLength int, keys []string, length int) []string {
	switch {
	case len(keys) == 0 || block.Bits() > pieceLength:
		return keys
	case block.Bits() == pieceLength:
		run.assign(keys[0], cidrs.Resize(block, length))
		return keys[1:]
	default:
		halves := cidrs.Halves(block)
		return run.cut(halves[1], pieceLength, run.cut(halves[0], pieceLength, keys, length), length)
	}
}

// freeBlocks gives the free blocks of a range that can hold a length and are outside every reserve of some
// headroom, smallest first and then lowest first.
func (run *subnetRun) freeBlocks(within netip.Prefix, length, headroom int) (blocks []netip.Prefix) {
	useless := func(block netip.Prefix) bool { return block.Bits() > length || run.reserves.has(block, headroom) }
	for block, u := range run.space.BlocksExcept(within, useless) {
		if u.kind == free {
			blocks = append(blocks, block)
		}
	}
	slices.SortStableFunc(blocks, func(a, b netip.Prefix) int { return cmp.Compare(b.Bits(), a.Bits()) })
	return blocks
}

// releasedBlocks gives a range's blocks of at least a length's size that are only released or free, in the
// order in which their last part was released.
func (run *subnetRun) releasedBlocks(within netip.Prefix, length int) []netip.Prefix {
	if within.Bits() > length {
		return nil
	}
	var candidates []use
	for piece, u := range run.space.Blocks(within) {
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

func (run *subnetRun) noRoom(keys []string, length int) *fault.Fault {
	verb := "has"
	if len(run.ranges) > 1 {
		verb = "have"
	}
	f := fault.In("prefix_lengths", "%s %s no room for a /%d for %s.", fault.Series(run.ranges, netip.Prefix.String), verb, length, fault.Quoted(keys))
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
	return f.And("Ask for a smaller block, widen base_cidr_block, or add a range to secondary_cidr_blocks.")
}
