package allocate

import (
	"net/netip"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
)

// reserves knows the room that keys have to grow, for every amount of headroom at once. With h bits of headroom, a
// key's reserve is the block h bits larger that holds its own, or its whole range if that is smaller.
//
// A reserve holds an assignment and a free block holds none. So a free block is either wholly inside a reserve or
// wholly outside it, and it is enough to ask of the blocks that enclose it.
type reserves struct {
	ranges cidrs.Set
	// most is the headroom that was asked for, or less if no range could tell the two apart.
	most int
	// headroom gives, for a block, the least headroom with which it is the reserve of a key inside it.
	headroom map[netip.Prefix]int
}

func newReserves(ranges []netip.Prefix, headroom int) reserves {
	widest := 0
	for _, r := range ranges {
		widest = max(widest, r.Addr().BitLen()-r.Bits())
	}
	return reserves{cidrs.NewSet(ranges), min(headroom, widest), map[netip.Prefix]int{}}
}

// add records the reserves around a key's block.
func (r reserves) add(block netip.Prefix) {
	within, _ := r.ranges.Holder(block)
	for bits := 1; bits <= min(r.most, block.Bits()-within.Bits()); bits++ {
		reserve := cidrs.Resize(block, block.Bits()-bits)
		if r.has(reserve, bits) {
			return // A key at least as large has been here, and so in all the blocks further out.
		}
		r.headroom[reserve] = bits
	}
}

// has reports whether a block holds a key and is all part of its reserve, when every key has this much headroom.
func (r reserves) has(block netip.Prefix, headroom int) bool {
	least, known := r.headroom[block]
	return known && least <= headroom
}

// cover reports whether a free block lies in a key's reserve, when every key has this much headroom.
func (r reserves) cover(block netip.Prefix, headroom int) bool {
	within, _ := r.ranges.Holder(block)
	for length := block.Bits() - 1; headroom > 0 && length >= within.Bits(); length-- {
		if r.has(cidrs.Resize(block, length), headroom) {
			return true
		}
	}
	return false
}
