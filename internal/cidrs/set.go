package cidrs

import (
	"cmp"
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
	for _, block := range slices.SortedFunc(slices.Values(blocks), func(a, b netip.Prefix) int {
		return cmp.Or(a.Addr().Compare(b.Addr()), cmp.Compare(a.Bits(), b.Bits()))
	}) {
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
	_, held := s.Holder(inner)
	return held
}
