package cidrs

import (
	"iter"
	"net/netip"
)

// A Space gives every address a label, which starts as the zero L.
//
// It is a binary tree that splits a block only where labels differ inside it, so its cost follows the
// number of labelled blocks and never the number of addresses. The zero value is ready.
type Space[L comparable] struct {
	v4, v6 node[L]
}

type node[L comparable] struct {
	// label is nil for the zero L. Most nodes only lead to others, so a pointer keeps the tree small.
	label  *L
	halves *[2]node[L] // nil where the whole block has the label
}

// Set gives every address of a block a label.
func (s *Space[L]) Set(block netip.Prefix, label L) {
	n, address := s.root(block), block.Addr().AsSlice()
	for depth := range block.Bits() {
		if n.halves == nil {
			n.halves = &[2]node[L]{{label: n.label}, {label: n.label}}
		}
		n = &n.halves[bit(address, depth)]
	}
	*n = node[L]{label: &label}
}

// Blocks cuts a block into aligned pieces that each have one label, lowest first. A piece that has
// never been Set is as large as it can be.
func (s *Space[L]) Blocks(within netip.Prefix) iter.Seq2[netip.Prefix, L] {
	return s.BlocksExcept(within, func(netip.Prefix) bool { return false })
}

// BlocksExcept is Blocks without the parts that skip refuses. It asks about a block before its halves, and spends
// nothing on what is inside one that is refused.
func (s *Space[L]) BlocksExcept(within netip.Prefix, skip func(netip.Prefix) bool) iter.Seq2[netip.Prefix, L] {
	return func(yield func(netip.Prefix, L) bool) {
		n, address := s.root(within), within.Addr().AsSlice()
		for depth := 0; depth < within.Bits() && n.halves != nil; depth++ {
			n = &n.halves[bit(address, depth)]
		}
		n.each(within, skip, yield)
	}
}

// Find gives the lowest label in a block that passes a test.
func (s *Space[L]) Find(within netip.Prefix, test func(L) bool) (L, bool) {
	for _, label := range s.Blocks(within) {
		if test(label) {
			return label, true
		}
	}
	var none L
	return none, false
}

// Claim gives a block to an owner, unless a part of it has one already. It then gives the lowest such owner.
func (s *Space[L]) Claim(block netip.Prefix, owner L) (other L, taken bool) {
	var nobody L
	if other, taken = s.Find(block, func(label L) bool { return label != nobody }); !taken {
		s.Set(block, owner)
	}
	return other, taken
}

func (s *Space[L]) root(block netip.Prefix) *node[L] {
	if block.Addr().Is4() {
		return &s.v4
	}
	return &s.v6
}

func (n *node[L]) each(block netip.Prefix, skip func(netip.Prefix) bool, yield func(netip.Prefix, L) bool) bool {
	if skip(block) {
		return true
	}
	if n.halves == nil {
		var label L
		if n.label != nil {
			label = *n.label
		}
		return yield(block, label)
	}
	halves := Halves(block)
	return n.halves[0].each(halves[0], skip, yield) && n.halves[1].each(halves[1], skip, yield)
}

func bit(address []byte, i int) byte { return address[i/8] >> (7 - i%8) & 1 }
