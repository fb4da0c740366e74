package allocate

import (
	"net/netip"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
)

// margins knows the room that keys have to grow, for every amount of headroom at once. With h bits of headroom, a
// key's margin is the block h bits larger that holds its own, or its whole range if that is smaller. With 2 bits,
// the margin of 10.0.1.0/24 is 10.0.0.0/22. Other keys are placed outside it for as long as they fit elsewhere.
//
// A margin holds an assignment and a free block holds none. So a free block is either wholly inside a margin or
// wholly outside it, and it is enough to ask of the blocks that enclose it.
type margins struct {
	ranges cidrs.Set
	// most is the headroom that was asked for, or less if no range could tell the two apart.
	most int
	// headroom gives, for a block, the least headroom with which it is the margin of a key inside it.
	headroom map[netip.Prefix]int
}

func newMargins(ranges []netip.Prefix, headroom int) margins {
	widest := 0
	for _, r := range ranges {
		widest = max(widest, r.Addr().BitLen()-r.Bits())
	}
	return margins{cidrs.NewSet(ranges), min(headroom, widest), map[netip.Prefix]int{}}
}

// add records the margins around a key's block.
func (m margins) add(block netip.Prefix) {
	within, _ := m.ranges.Holder(block)
	for bits := 1; bits <= min(m.most, block.Bits()-within.Bits()); bits++ {
		margin := cidrs.Resize(block, block.Bits()-bits)
		if m.has(margin, bits) {
			return // A key at least as large has been here, and so in all the blocks further out.
		}
		m.headroom[margin] = bits
	}
}

// has reports whether a block holds a key and is all part of its margin, when every key has this much headroom.
func (m margins) has(block netip.Prefix, headroom int) bool {
	least, known := m.headroom[block]
	return known && least <= headroom
}

// cover reports whether a free block lies in a key's margin, when every key has this much headroom.
func (m margins) cover(block netip.Prefix, headroom int) bool {
	within, _ := m.ranges.Holder(block)
	for length := block.Bits() - 1; headroom > 0 && length >= within.Bits(); length-- {
		if m.has(cidrs.Resize(block, length), headroom) {
			return true
		}
	}
	return false
}
