package allocate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// numbered gives the keys that have a number so far, in list order. Before and after them it has the ends of the
// list, with numbers just outside the range, so that every key without a number is in a gap.
func (run *numberRun) numbered() []numberAt {
	numbered := []numberAt{{-1, run.Min - 1}}
	for position, key := range run.Keys {
		if number, ok := run.assigned[key]; ok {
			numbered = append(numbered, numberAt{position, number})
		}
	}
	return append(numbered, numberAt{len(run.Keys), run.Max + 1})
}

// placeInOrder numbers the keys so that the numbers rise along the list. Existing keys keep their numbers, then
// keys that return take theirs back, and the rest fill the gaps.
func (run *numberRun) placeInOrder(reordered bool) {
	run.checkOrder()
	if run.faults.Any() {
		return
	}
	keptEnough := true
	if reordered {
		keptEnough = run.keepAfterReordering()
	}

	kept := run.numbered()
	for g := range gaps(kept) {
		released := func(key string) (int64, bool) { return run.pool.lastReleasedBy(key, g.holds) }
		run.assignAll(run.leavingRoom(g, run.candidates(g, released)))
	}

	var crowded []gap
	avoided := newTakenNumbers(run.unavailable, slices.Collect(maps.Keys(run.pool.releaseIndex)))
	for g := range gaps(run.numbered()) {
		if !g.hasRoom(run.unavailable) {
			crowded = append(crowded, g)
			continue
		}
		for i, number := range run.numbersFor(g, avoided) {
			run.assigned[run.Keys[g.from.position+1+i]] = number
		}
	}
	switch {
	case len(crowded) > 0:
		run.faults.Add(run.noRoom(kept, crowded))
	case !keptEnough:
		run.faults.Add(run.tooManyRenumbered())
	}
}

// checkOrder requires that the numbers which cannot move rise along the list.
func (run *numberRun) checkOrder() {
	for g := range gaps(run.numbered()) {
		if g.from.number < g.to.number {
			continue
		}
		first := run.Keys[g.from.position]
		second := run.Keys[g.to.position]
		argument := "keys"
		if has(run.Pinned, first) || has(run.Pinned, second) {
			argument = kinds.Pinned
		}
		run.faults.Add(fault.In(argument, "%q comes before %q in keys, but their numbers are %d and %d, "+
			"and with ordered they must rise. "+
			"List the keys in the order of their numbers, or pin them to numbers that are in order.",
			first, second, g.from.number, g.to.number))
	}
}

// candidates gives the numbers that the keys of a gap have had, where the gap holds them.
func (run *numberRun) candidates(g gap, formerNumber func(key string) (int64, bool)) (candidates []numberAt) {
	for position := g.from.position + 1; position < g.to.position; position++ {
		if number, ok := formerNumber(run.Keys[position]); ok && g.holds(number) {
			candidates = append(candidates, numberAt{position, number})
		}
	}
	return candidates
}

// leavingRoom picks the most candidates of a gap that are in order and leave room for its other keys.
func (run *numberRun) leavingRoom(g gap, candidates []numberAt) []numberAt {
	if len(candidates) == 0 {
		return nil
	}
	taken := newTakenNumbers(run.unavailable.between(g.from.number, g.to.number), numbersOf(candidates))
	return longestRisingWithRoom(g, candidates, taken)
}

func (run *numberRun) assignAll(numbers []numberAt) {
	for _, n := range numbers {
		run.assigned[run.Keys[n.position]] = n.number
	}
}

// numbersFor finds rising numbers for the keys of a gap that has room: in steps if they all fit, and otherwise spread
// evenly. With a step of 10, two keys after 110 get 120 and 130 if the next key has 140, and 113 and 116 if it has
// 120. avoided holds the unavailable numbers and the released ones.
func (run *numberRun) numbersFor(g gap, avoided takenNumbers) []int64 {
	above, below, count := g.from.number, g.to.number, g.keyCount()
	var numbers []int64
	for number := max(above, run.Min) + run.Step; number < below && len(numbers) < count; number += run.Step {
		if !avoided.has(number) {
			numbers = append(numbers, number)
		}
	}
	if len(numbers) == count {
		return numbers
	}
	if lacking := int64(count) - avoided.free(above, below); lacking > 0 {
		// Nothing else fits, so the numbers that were released longest ago count as free.
		released := slices.DeleteFunc(slices.Clone(avoided.between(above, below)), run.unavailable.has)
		slices.SortFunc(released, func(a, b int64) int {
			return cmp.Compare(run.pool.releaseIndex[a], run.pool.releaseIndex[b])
		})
		avoided = newTakenNumbers(run.unavailable.between(above, below), released[lacking:])
	}
	return avoided.spread(above, below, count)
}
