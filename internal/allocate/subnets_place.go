package allocate

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
)

// placeAll finds blocks for keys that are sorted by length, largest block first. Among those of one length, keys
// that are confined to a range go before those that can use any.
func (run *subnetRun) placeAll(keys []string) {
	for len(keys) > 0 && !run.faults.Full() {
		length := run.Lengths[keys[0]]
		byRange := map[netip.Prefix][]string{}
		for len(keys) > 0 && run.Lengths[keys[0]] == length {
			ownRange := run.confinedTo(keys[0])
			byRange[ownRange] = append(byRange[ownRange], keys[0])
			keys = keys[1:]
		}
		for _, ownRange := range run.ranges {
			if left := run.place(byRange[ownRange], length, []netip.Prefix{ownRange}); len(left) > 0 {
				run.faults.Add(noRoomInOwnRange(left, length, ownRange))
			}
		}
		if left := run.place(byRange[netip.Prefix{}], length, run.ranges); len(left) > 0 {
			run.faults.Add(run.noRoom(left, length))
		}
	}
}

// place finds blocks in some ranges for keys of one length: free ones with as much headroom as there is, and then
// those released longest ago. It gives the keys that are left over.
//
// Placing a key only ever takes space away, so a step that fails for one key fails for the rest too. Taking all
// the keys through one step before the next is therefore the same as taking each key through all the steps.
func (run *subnetRun) place(keys []string, length int, ranges []netip.Prefix) []string {
	for headroom := run.margins.most; headroom >= 0 && len(keys) > 0; headroom-- {
		keys = run.placeFree(keys, length, headroom, ranges)
	}
	keys = unserved(keys, func(key string) bool { return run.grow(key, released) })
	for _, within := range ranges {
		if len(keys) == 0 {
			break
		}
		for _, block := range run.releasedBlocks(within, length) {
			keys = run.cut(block, length, keys, length)
		}
	}
	return keys
}

// placeFree puts keys in free space that is outside every margin of some headroom: first where a whole margin
// of their own fits, and then wherever they do. It gives the keys that are left over.
//
// What remains of a block after a cut is smaller than any other block that fits. So using up the smallest
// block before the next is the same as giving each key in turn the start of the smallest that fits.
func (run *subnetRun) placeFree(keys []string, length, headroom int, ranges []netip.Prefix) []string {
	var tight []netip.Prefix // free blocks that hold a key, but not its margin
	for _, within := range ranges {
		margin := max(length-headroom, within.Bits())
		for _, block := range run.freeBlocks(within, length, headroom) {
			switch {
			case len(keys) == 0:
				return nil
			case block.Bits() > margin:
				tight = append(tight, block)
			default:
				keys = run.cut(block, margin, keys, length)
			}
		}
	}
	for _, block := range tight {
		// The key's margin covers the rest of its block, and may cover some of the blocks that follow.
		if len(keys) > 0 && !run.margins.cover(block, headroom) {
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

// freeBlocks gives the free blocks of a range that can hold a length and are outside every margin of some
// headroom, smallest first and then lowest first.
func (run *subnetRun) freeBlocks(within netip.Prefix, length, headroom int) (blocks []netip.Prefix) {
	useless := func(block netip.Prefix) bool { return block.Bits() > length || run.margins.has(block, headroom) }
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
		last.kind = max(last.kind, u.kind)
		last.releaseIndex = max(last.releaseIndex, u.releaseIndex)
	}
	slices.SortStableFunc(candidates, func(a, b use) int { return cmp.Compare(a.releaseIndex, b.releaseIndex) })
	var blocks []netip.Prefix
	for _, candidate := range candidates {
		if candidate.kind == released {
			blocks = append(blocks, candidate.block)
		}
	}
	return blocks
}
