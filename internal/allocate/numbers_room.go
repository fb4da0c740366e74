package allocate

import (
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// noGap is the fault of gaps that have more keys than free numbers. It gives pins that make room for all
// of them at once. settled are the anchors of pins and of keys that keep their numbers.
func (run *numberRun) noGap(settled, crowded []anchor) *fault.Fault {
	gapAfter := func(a anchor) int {
		return sort.Search(len(settled), func(i int) bool { return settled[i].position > a.position }) - 1
	}
	first := gapAfter(crowded[0])
	from := settled[first]
	to := settled[first+1]
	f := fault.In("keys", "there is no room for %s between %s and %s.",
		fault.Quoted(run.Keys[from.position+1:to.position]), run.describe(from), run.describe(to))

	// A pin may hand on any number but those of pinned keys that are not in the list.
	listed := newTaken(numbersOf(settled))
	unlisted := newTaken(slices.DeleteFunc(slices.Collect(maps.Values(run.Pinned)), listed.has))
	if room := unlisted.free(run.Min-1, run.Max+1); room < int64(len(run.Keys)) {
		return f.And("The range has %d numbers for %d keys: widen it.", room, len(run.Keys))
	}

	pins := run.renumbered()
	done := -1 // Gaps before this position have room by now.
	for _, start := range crowded {
		if start.position < done {
			continue
		}
		i, j := run.widen(settled, gapAfter(start), unlisted)
		var window []anchor
		for k, number := range run.renumber(settled[i], settled[j], unlisted) {
			position := settled[i].position + 1 + k
			pins[position] = number
			window = append(window, anchor{position, number})
		}
		done = settled[j].position
		settled = slices.Replace(settled, i+1, j, window...)
	}
	return run.offer(f, pins)
}

// renumbered gives, by position, the numbers of the existing keys that have been given another without a pin.
func (run *numberRun) renumbered() map[int]int64 {
	numbers := map[int]int64{}
	for position, key := range run.Keys {
		was, exists := run.existing(key)
		if number, numbered := run.assigned[key]; exists && numbered && number != was {
			numbers[position] = number
		}
	}
	return numbers
}

// offer adds pins to a fault, by position, as lines that can be pasted into the configuration.
func (run *numberRun) offer(f *fault.Fault, pins map[int]int64) *fault.Fault {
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

// renumber spreads the keys between two anchors out, by no more than a step each where that is enough.
func (run *numberRun) renumber(from, to anchor, unlisted taken) []int64 {
	count := int64(to.position - from.position - 1)
	below := to.number
	if widerThanSteps := (to.number-from.number)/(count+1) > run.Step; widerThanSteps {
		afterSteps := from.number + (count+1)*run.Step
		if unlisted.free(from.number, afterSteps) >= count {
			below = afterSteps
		}
	}
	return unlisted.spread(from.number, below, int(count))
}

// widen gives the indexes of two anchors, around the gap that follows one, with enough numbers between them
// for all their keys. It goes the way that renumbers fewer keys, and passes a pin only if it must.
func (run *numberRun) widen(anchors []anchor, gap int, unlisted taken) (int, int) {
	fits := func(i, j int) bool {
		return unlisted.free(anchors[i].number, anchors[j].number) >= int64(anchors[j].position-anchors[i].position-1)
	}
	last := len(anchors) - 1
	for _, pastPins := range []bool{false, true} {
		movable := func(i int) bool {
			if i == 0 || i == last {
				return false
			}
			return pastPins || !has(run.Pinned, run.Keys[anchors[i].position])
		}
		for i, j := gap, gap+1; ; {
			switch {
			case fits(gap, j):
				return gap, j
			case fits(i, gap+1):
				return i, gap + 1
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

func (run *numberRun) describe(a anchor) string {
	switch a.position {
	case -1:
		return fmt.Sprintf("min (%d)", run.Min)
	case len(run.Keys):
		return fmt.Sprintf("max (%d)", run.Max)
	default:
		return fmt.Sprintf("%q (%d)", run.Keys[a.position], a.number)
	}
}

func numbersOf(anchors []anchor) []int64 {
	numbers := make([]int64, len(anchors))
	for i, a := range anchors {
		numbers[i] = a.number
	}
	return numbers
}
