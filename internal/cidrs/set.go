package cidrs

import (
	"net/netip"
	"slices"
	"sort"
)

// A Set is a fixed collection of blocks, which can say which of them holds another. The zero value is empty.
type Set struct {
	outermost []netip.Prefix // disjoint, and lowest first
}

// NewSet makes a set of blocks, which may overlap.
func NewSet(blocks []netip.Prefix) Set {
	var s Set
	// In this order a block comes just before those that it holds: 10.0.0.0/8, 10.0.0.0/16, 10.1.0.0/16, 11.0.0.0/8.
	for _, block := range slices.SortedFunc(slices.Values(blocks), netip.Prefix.Compare) {
		if len(s.outermost) == 0 || !Holds(s.outermost[len(s.outermost)-1], block) {
			s.outermost = append(s.outermost, block)
		}
	}
	return s
}

// Holder gives the largest block of the set that holds all of another.
func (s Set) Holder(inner netip.Prefix) (netip.Prefix, bool) {
	after := sort.Search(len(s.outermost), func(i int) bool { return inner.Addr().Less(s.outermost[i].Addr()) })
	if after == 0 || !Holds(s.outermost[after-1], inner) {
		return netip.Prefix{}, false
	}
	return s.outermost[after-1], true
}

// Holds reports whether one block of the set holds all of another.
func (s Set) Holds(inner netip.Prefix) bool {
	_, found := s.Holder(inner)
	return found
}
