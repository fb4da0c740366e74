package allocate

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// An anchor is a position in the list that has a number. The list's two ends are anchors too, just outside
// the range, so that every key without a number is in a gap between two.
type anchor struct {
	position int
	number   int64
}

// anchors gives the ends of the list, and between them the keys that have a number so far.
func (run *numberRun) anchors() []anchor {
	anchors := []anchor{{-1, run.Min - 1}}
	for position, key := range run.Keys {
		if number, numbered := run.assigned[key]; numbered {
			anchors = append(anchors, anchor{position, number})
		}
	}
	return append(anchors, anchor{len(run.Keys), run.Max + 1})
}

// gaps gives each two neighbouring anchors.
func gaps(anchors []anchor) iter.Seq2[anchor, anchor] {
	return func(yield func(anchor, anchor) bool) {
		for i := 1; i < len(anchors); i++ {
			if !yield(anchors[i-1], anchors[i]) {
				return
			}
		}
	}
}

// placeInOrder numbers the keys so that the numbers rise along the list.
func (run *numberRun) placeInOrder(reordered bool) {
	run.checkOrder()
	if run.faults.Any() {
		return
	}
	sparesOthers := true
	if reordered {
		sparesOthers = run.keepAfterReordering()
	}

	settled := run.anchors()
	for from, to := range gaps(settled) {
		wishes := run.wishes(from, to, func(key string) (int64, bool) {
			return run.pool.latestOf(key, func(number int64) bool { return from.number < number && number < to.number })
		})
		run.grant(run.leavingRoom(from, wishes, to))
	}
	var crowded []anchor // the anchor before each gap that lacks room
	unfree := newTaken(run.barred, slices.Collect(maps.Keys(run.pool.ages)))
	for from, to := range gaps(run.anchors()) {
		numbers, fits := run.numberGap(from, to, unfree)
		if !fits {
			crowded = append(crowded, from)
		}
		for i, number := range numbers {
			run.assigned[run.Keys[from.position+1+i]] = number
		}
	}
	switch {
	case len(crowded) > 0:
		run.faults.Add(run.noGap(settled, crowded))
	case !sparesOthers:
		run.faults.Add(run.displaced())
	}
}

// checkOrder requires that the numbers which cannot move rise along the list.
func (run *numberRun) checkOrder() {
	for from, to := range gaps(run.anchors()) {
		if from.number < to.number {
			continue
		}
		first := run.Keys[from.position]
		second := run.Keys[to.position]
		argument := "keys"
		if has(run.Pinned, first) || has(run.Pinned, second) {
			argument = "pinned"
		}
		run.faults.Add(fault.In(argument, "%q comes before %q in keys, but their numbers are %d and %d, "+
			"and with ordered they must rise. "+
			"List the keys in the order of their numbers, or pin them to numbers that are in order.",
			first, second, from.number, to.number))
	}
}

// wishes gives the numbers that the keys between two anchors would like, where those lie between the two.
func (run *numberRun) wishes(from, to anchor, likes func(key string) (int64, bool)) (wishes []anchor) {
	for position := from.position + 1; position < to.position; position++ {
		if number, ok := likes(run.Keys[position]); ok && from.number < number && number < to.number {
			wishes = append(wishes, anchor{position, number})
		}
	}
	return wishes
}

// leavingRoom picks the most wishes of a gap that leave room for its other keys.
func (run *numberRun) leavingRoom(from anchor, wishes []anchor, to anchor) []anchor {
	if len(wishes) == 0 {
		return nil
	}
	return longestChain(from, wishes, to, newTaken(run.barred.between(from.number, to.number), numbersOf(wishes)))
}

func (run *numberRun) grant(wishes []anchor) {
	for _, wish := range wishes {
		run.assigned[run.Keys[wish.position]] = wish.number
	}
}

// numberGap finds rising numbers for the keys between two anchors: in steps if they all fit, and otherwise spread
// evenly. unfree holds the barred numbers and the released ones.
func (run *numberRun) numberGap(from, to anchor, unfree taken) ([]int64, bool) {
	count := to.position - from.position - 1
	var numbers []int64
	for number := max(from.number, run.Min) + run.Step; number < to.number && len(numbers) < count; number += run.Step {
		if !unfree.has(number) {
			numbers = append(numbers, number)
		}
	}
	if len(numbers) == count {
		return numbers, true
	}
	if run.barred.free(from.number, to.number) < int64(count) {
		return nil, false
	}
	if lacking := int64(count) - unfree.free(from.number, to.number); lacking > 0 {
		// Nothing else fits, so the numbers that were released longest ago count as free.
		released := slices.DeleteFunc(slices.Clone(unfree.between(from.number, to.number)), run.barred.has)
		slices.SortFunc(released, func(a, b int64) int { return cmp.Compare(run.pool.ages[a], run.pool.ages[b]) })
		unfree = newTaken(run.barred.between(from.number, to.number), released[lacking:])
	}
	return unfree.spread(from.number, to.number, count), true
}
