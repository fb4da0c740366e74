package allocate

import (
	"math/bits"
	"slices"
	"sort"
)

// holes are the numbers that cannot be had, in order. Questions about all the other numbers are answered
// from them, so a range of a billion costs no more than a small one. Every interval here leaves out its ends.
type holes []int64

func newHoles(numbers ...[]int64) holes {
	all := slices.Concat(numbers...)
	slices.Sort(all)
	return slices.Compact(all)
}

func (h holes) has(number int64) bool {
	_, found := slices.BinarySearch(h, number)
	return found
}

// below counts the holes that are less than a number.
func (h holes) below(number int64) int {
	count, _ := slices.BinarySearch(h, number)
	return count
}

// between gives the holes in an interval.
func (h holes) between(above, below int64) holes { return h[h.below(above+1):h.below(below)] }

// rank numbers what is not a hole: the rank rises by one past each free number.
func (h holes) rank(number int64) int64 { return number - int64(h.below(number)) }

// free counts the numbers in an interval that are not holes.
func (h holes) free(above, below int64) int64 { return h.rank(below) - h.rank(above+1) }

// spread picks some of the free numbers in an interval that has enough. Of k picks over f numbers, the
// i-th is number ⌊i(f+1)/(k+1)⌋, counting from 1.
func (h holes) spread(above, below int64, count int) []int64 {
	inside, free := h.between(above, below), h.free(above, below)
	picks := make([]int64, count)
	for i := range picks {
		high, low := bits.Mul64(uint64(i+1), uint64(free+1))
		nth, _ := bits.Div64(high, low, uint64(count+1))
		number := above + int64(nth)
		// The pick lies one further on for each hole that has fewer than nth free numbers before it.
		picks[i] = number + int64(sort.Search(len(inside), func(j int) bool { return inside[j]-int64(j) > number }))
	}
	return picks
}
