package allocate

import (
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// noRoom is the fault of gaps that have more keys than free numbers. It gives pins that make room for all
// of them at once. kept has the pins, and the keys that keep their numbers.
func (run *numberRun) noRoom(kept []numberAt, crowded []gap) *fault.Fault {
	// A crowded gap may start at a key that has taken a number back, and so lie inside a gap of kept.
	keptBefore := func(g gap) int {
		return sort.Search(len(kept), func(i int) bool { return kept[i].position > g.from.position }) - 1
	}
	first := keptBefore(crowded[0])
	from, to := kept[first], kept[first+1]
	f := fault.In("keys", "there is no room for %s between %s and %s.",
		fault.Quoted(run.Keys[from.position+1:to.position]), run.describe(from), run.describe(to))

	// A pin may hand on any number but those of pinned keys that are not in the list.
	listed := newTakenNumbers(numbersOf(kept))
	unlisted := newTakenNumbers(slices.DeleteFunc(slices.Collect(maps.Values(run.Pinned)), listed.has))
	if room := unlisted.free(run.Min-1, run.Max+1); room < int64(len(run.Keys)) {
		return f.And("The range has %d numbers for %d keys: widen it.", room, len(run.Keys))
	}

	pins := run.renumbered()
	done := -1 // Gaps before this position have room by now.
	for _, g := range crowded {
		if g.from.position < done {
			continue
		}
		i, j := run.widen(kept, keptBefore(g), unlisted)
		wide := gap{kept[i], kept[j]}
		var inside []numberAt
		for k, number := range run.renumber(wide, unlisted) {
			position := wide.from.position + 1 + k
			pins[position] = number
			inside = append(inside, numberAt{position, number})
		}
		done = wide.to.position
		kept = slices.Replace(kept, i+1, j, inside...)
	}
	return run.offerPins(f, pins)
}

// renumbered gives, by position, the numbers of the existing keys that have been given another without a pin.
func (run *numberRun) renumbered() map[int]int64 {
	numbers := map[int]int64{}
	for position, key := range run.Keys {
		was, exists := run.existing(key)
		if !exists {
			continue
		}
		if number, numbered := run.assigned[key]; numbered && number != was {
			numbers[position] = number
		}
	}
	return numbers
}

// offerPins adds pins to a fault, by position, as lines that can be pasted into the configuration.
func (run *numberRun) offerPins(f *fault.Fault, pins map[int]int64) *fault.Fault {
	var lines strings.Builder
	for _, position := range slices.Sorted(maps.Keys(pins)) {
		key := run.Keys[position]
		fmt.Fprintf(&lines, "  %s = %d", fault.Literal(key), pins[position])
		if was, exists := run.prior.Assigned[key]; exists && was != pins[position] {
			fmt.Fprintf(&lines, " # renumbered from %d", was)
		}
		lines.WriteString("\n")
	}
	return f.And("These entries in pinned make room:\n%sThey can be taken out again after the apply.", lines.String())
}

// renumber spreads the keys of a gap out, by no more than a step each where that is enough. Otherwise two keys at the
// end of a list would be spread over all that is left of the range.
func (run *numberRun) renumber(g gap, unlisted takenNumbers) []int64 {
	above, below, count := g.from.number, g.to.number, int64(g.keyCount())
	if widerThanSteps := (below-above)/(count+1) > run.Step; widerThanSteps {
		afterSteps := above + (count+1)*run.Step
		if unlisted.free(above, afterSteps) >= count {
			below = afterSteps
		}
	}
	return unlisted.spread(above, below, int(count))
}

// widen takes neighbours into the gap that follows kept[start] until it has room for all its keys, and gives the
// indexes of its new ends. It goes the way that renumbers fewer keys, and passes a pin only if it must.
func (run *numberRun) widen(kept []numberAt, start int, unlisted takenNumbers) (int, int) {
	fits := func(i, j int) bool { return gap{kept[i], kept[j]}.hasRoom(unlisted) }
	last := len(kept) - 1
	for _, pastPins := range []bool{false, true} {
		movable := func(i int) bool {
			if i == 0 || i == last {
				return false
			}
			return pastPins || !has(run.Pinned, run.Keys[kept[i].position])
		}
		for i, j := start, start+1; ; {
			switch {
			case fits(start, j):
				return start, j
			case fits(i, start+1):
				return i, start + 1
			case fits(i, j):
				return i, j
			}
			if !movable(i) && !movable(j) {
				break
			}
			if movable(i) {
				i--
			}
			if movable(j) {
				j++
			}
		}
	}
	return 0, last
}

// describe words one end of a gap.
func (run *numberRun) describe(n numberAt) string {
	switch n.position {
	case -1:
		return fmt.Sprintf("min (%d)", run.Min)
	case len(run.Keys):
		return fmt.Sprintf("max (%d)", run.Max)
	default:
		return fmt.Sprintf("%q (%d)", run.Keys[n.position], n.number)
	}
}
