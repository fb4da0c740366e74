package allocate

import (
	"slices"
	"testing"
)

// inList makes candidates of the numbers that the keys of a list have had. A key that has had none is 0.
func inList(numbers []int64) (candidates []numberAt) {
	for position, number := range numbers {
		if number != 0 {
			candidates = append(candidates, numberAt{position, number})
		}
	}
	return candidates
}

func TestLongestRising(t *testing.T) {
	for rule, c := range map[string]struct{ had, want []int64 }{
		"no candidates":                  {nil, nil},
		"all are in order":               {[]int64{10, 20, 30}, []int64{10, 20, 30}},
		"one has moved to the front":     {[]int64{30, 10, 20}, []int64{10, 20}},
		"one has moved to the back":      {[]int64{20, 30, 10}, []int64{20, 30}},
		"room for a new key is not kept": {[]int64{10, 0, 11}, []int64{10, 11}},
	} {
		if got := numbersOf(longestRising(inList(c.had))); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", rule, got, c.want)
		}
	}
}

func TestLongestRisingWithRoom(t *testing.T) {
	for rule, c := range map[string]struct{ had, alsoTaken, want []int64 }{
		"one free number is room for one key":  {had: []int64{10, 0, 12}, want: []int64{10, 12}},
		"but not if it is taken":               {had: []int64{10, 0, 12}, alsoTaken: []int64{11}, want: []int64{10}},
		"direct neighbours need no room":       {had: []int64{10, 11}, want: []int64{10, 11}},
		"of a swap, the lower number stays":    {had: []int64{20, 10}, want: []int64{10}},
		"unless that leaves no room before it": {had: []int64{20, 1}, want: []int64{20}},
		"the end of the range needs room too":  {had: []int64{99, 0}, want: nil},
	} {
		candidates := inList(c.had)
		from1To99 := gap{numberAt{-1, 0}, numberAt{len(c.had), 100}}
		got := longestRisingWithRoom(from1To99, candidates, newTakenNumbers(c.alsoTaken, numbersOf(candidates)))
		if !slices.Equal(numbersOf(got), c.want) {
			t.Errorf("%s: got %v, want %v", rule, numbersOf(got), c.want)
		}
	}
}
