package allocate

import (
	"slices"
	"testing"
)

func TestSpreadingOverFreeNumbers(t *testing.T) {
	for rule, c := range map[string]struct {
		taken              takenNumbers
		above, below, free int64
		want               []int64
	}{
		"one pick is in the middle":   {nil, 110, 120, 9, []int64{115}},
		"two divide it in three":      {nil, 110, 120, 9, []int64{113, 116}},
		"the ends do not count":       {takenNumbers{110, 120}, 110, 120, 9, []int64{115}},
		"taken numbers are passed":    {takenNumbers{2, 3}, 0, 6, 3, []int64{1, 4, 5}},
		"numbers may be negative":     {takenNumbers{-1}, -3, 2, 3, []int64{0}},
		"a vast range costs no space": {nil, -MaxNumber, MaxNumber, 2*MaxNumber - 1, []int64{-MaxNumber / 2, 0, MaxNumber / 2}},
	} {
		free, picks := c.taken.free(c.above, c.below), c.taken.spread(c.above, c.below, len(c.want))
		if free != c.free || !slices.Equal(picks, c.want) {
			t.Errorf("%s: got %v of %d free, want %v of %d", rule, picks, free, c.want, c.free)
		}
	}
}
