package allocate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// noGap is the fault of gaps that have more keys than free numbers. It gives pins that make room for all
// of them at once. Settled are the posts that the next plan will have too.
func (run *numberRun) noGap(settled, crowded []post) *fault.Fault {
	gapAfter := func(p post) int {
		i, _ := slices.BinarySearchFunc(settled, p.position+1, func(p post, position int) int { return p.position - position })
		return i - 1
	}
	first := gapAfter(crowded[0])
	from, to := settled[first], settled[first+1]
	f := fault.In("keys", "there is no room for %s between %s and %s.", fault.Quoted(run.Keys[from.position+1:to.position]), run.describe(from), run.describe(to))

	var unlisted []int64
	listed := newHoles(numbersOf(settled))
	for _, number := range run.Pinned {
		if !listed.has(number) {
			unlisted = append(unlisted, number)
		}
	}
	apart := newHoles(unlisted)
	if room := apart.free(run.Min-1, run.Max+1); room < int64(len(run.Keys)) {
		return f.And("The range has %d numbers for %d keys: widen it.", room, len(run.Keys))
	}

	pins, done := map[int]int64{}, -1
	for _, p := range crowded {
		if p.position < done {
			continue
		}
		i, j := run.widen(settled, gapAfter(p), apart)
		from, to := settled[i], settled[j]
		var window []post
		for k, number := range run.renumber(from, to, apart) {
			pins[from.position+1+k], window = number, append(window, post{from.position + 1 + k, number})
		}
		settled, done = slices.Replace(settled, i+1, j, window...), to.position
	}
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

// renumber spreads the keys between two posts out, by no more than a step each where that is enough.
func (run *numberRun) renumber(from, to post, apart holes) []int64 {
	count, below := int64(to.position-from.position-1), to.number
	if (to.number-from.number)/(count+1) > run.Step && apart.free(from.number, from.number+(count+1)*run.Step) >= count {
		below = from.number + (count+1)*run.Step
	}
	return apart.spread(from.number, below, int(count))
}

// widen gives the indexes of two posts, around the gap that follows one, with enough numbers between them
// for all their keys. It goes the way that renumbers fewer keys, and passes a pin only if it must.
func (run *numberRun) widen(posts []post, gap int, apart holes) (int, int) {
	fits := func(i, j int) bool {
		return apart.free(posts[i].number, posts[j].number) >= int64(posts[j].position-posts[i].position-1)
	}
	last := len(posts) - 1
	for _, pastPins := range []bool{false, true} {
		movable := func(i int) bool {
			if i == 0 || i == last {
				return false
			}
			_, pinned := run.Pinned[run.Keys[posts[i].position]]
			return pastPins || !pinned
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
			left, right := movable(i), movable(j)
			if !left && !right {
				break
			}
			if left {
				i--
			}
			if right {
				j++
			}
		}
	}
	return 0, last
}

func (run *numberRun) describe(p post) string {
	switch p.position {
	case -1:
		return fmt.Sprintf("min (%d)", run.Min)
	case len(run.Keys):
		return fmt.Sprintf("max (%d)", run.Max)
	default:
		return fmt.Sprintf("%q (%d)", run.Keys[p.position], p.number)
	}
}

func numbersOf(posts []post) []int64 {
	numbers := make([]int64, len(posts))
	for i, p := range posts {
		numbers[i] = p.number
	}
	return numbers
}
