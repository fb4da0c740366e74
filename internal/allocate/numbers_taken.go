package allocate

import (
	"math/bits"
	"slices"
	"sort"
)

// takenNumbers lists the numbers that cannot be had, in order. Questions about the free numbers are answered
// from it, so a range of a billion costs no more than a small one. Every interval here leaves out its ends.
type takenNumbers []int64

func newTakenNumbers(numbers ...[]int64) takenNumbers {
	all := slices.Concat(numbers...)
	slices.Sort(all)
	return slices.Compact(all)
}

func (t takenNumbers) has(number int64) bool {
	_, found := slices.BinarySearch(t, number)
	return found
}

// countBelow counts the taken numbers that are less than a number.
func (t takenNumbers) countBelow(number int64) int {
	count, _ := slices.BinarySearch(t, number)
	return count
}

// between gives the taken numbers in an interval.
func (t takenNumbers) between(above, below int64) takenNumbers {
	return t[t.countBelow(above+1):t.countBelow(below)]
}

// rank counts the free numbers below a number, from an arbitrary origin. Only differences of ranks have a meaning.
func (t takenNumbers) rank(number int64) int64 { return number - int64(t.countBelow(number)) }

// free counts the free numbers in an interval.
func (t takenNumbers) free(above, below int64) int64 { return t.rank(below) - t.rank(above+1) }

// spread picks some of the free numbers in an interval that has enough. Of k picks over f numbers, the
// i-th is number ⌊i(f+1)/(k+1)⌋, counting from 1. So two picks between 110 and 120 are 113 and 116.
func (t takenNumbers) spread(above, below int64, count int) []int64 {
	inside := t.between(above, below)
	free := t.free(above, below)
	picks := make([]int64, count)
	for i := range picks {
		high, low := bits.Mul64(uint64(i+1), uint64(free+1))
		nth, _ := bits.Div64(high, low, uint64(count+1))
		number := above + int64(nth)
		// The pick lies one further on for each taken number that has fewer than nth free numbers before it.
		picks[i] = number + int64(sort.Search(len(inside), func(j int) bool { return inside[j]-int64(j) > number }))
	}
	return picks
}
