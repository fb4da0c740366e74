package allocate

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// A post is a position in the list that has a number. The list's two ends are posts too, just outside
// the range, so that every key without a number is in a gap between two.
type post struct {
	position int
	number   int64
}

// posts gives the ends of the list, and between them the keys that have a number so far.
func (run *numberRun) posts() []post {
	posts := []post{{-1, run.Min - 1}}
	for position, key := range run.Keys {
		if number, has := run.assigned[key]; has {
			posts = append(posts, post{position, number})
		}
	}
	return append(posts, post{len(run.Keys), run.Max + 1})
}

// gaps gives each two neighbouring posts.
func gaps(posts []post) iter.Seq2[post, post] {
	return func(yield func(post, post) bool) {
		for i := 1; i < len(posts) && yield(posts[i-1], posts[i]); i++ {
		}
	}
}

// placeInOrder numbers the keys so that the numbers rise along the list.
func (run *numberRun) placeInOrder(reordered bool) {
	if run.checkOrder(); run.faults.Any() {
		return
	}
	if reordered {
		for from, to := range gaps(run.posts()) {
			run.keepMost(from, to, func(key string) (int64, bool) {
				number, exists := run.prior.Assigned[key]
				return number, exists && from.number < number && number < to.number
			})
		}
	}

	settled, own := run.posts(), run.prior.releasedBy()
	for from, to := range gaps(settled) {
		run.keepMost(from, to, func(key string) (int64, bool) { return run.takeBack(own[key], from.number, to.number) })
	}
	var crowded []post // the post before each gap that lacks room
	unfree := newHoles(run.barred, slices.Collect(maps.Keys(run.ages)))
	for from, to := range gaps(run.posts()) {
		numbers, fits := run.numberGap(from, to, unfree)
		if !fits {
			crowded = append(crowded, from)
		}
		for i, number := range numbers {
			run.assigned[run.Keys[from.position+1+i]] = number
		}
	}
	if len(crowded) > 0 {
		run.faults.Add(run.noGap(settled, crowded))
	}
}

// checkOrder requires that the numbers which cannot move rise along the list.
func (run *numberRun) checkOrder() {
	for from, to := range gaps(run.posts()) {
		if from.number < to.number {
			continue
		}
		first, second := run.Keys[from.position], run.Keys[to.position]
		argument := "keys"
		for _, key := range []string{first, second} {
			if _, pinned := run.Pinned[key]; pinned {
				argument = "pinned"
			}
		}
		run.faults.Add(fault.In(argument, "%q comes before %q in keys, but their numbers are %d and %d, and with ordered they must rise. "+
			"List the keys in the order of their numbers, or pin them to numbers that are in order.", first, second, from.number, to.number))
	}
}

// keepMost gives as many keys of a gap as it can the numbers that they would like.
func (run *numberRun) keepMost(from, to post, likes func(key string) (int64, bool)) {
	var wishes []post
	var numbers []int64
	for position := from.position + 1; position < to.position; position++ {
		if number, ok := likes(run.Keys[position]); ok {
			wishes, numbers = append(wishes, post{position, number}), append(numbers, number)
		}
	}
	if len(wishes) == 0 {
		return
	}
	for _, kept := range longestChain(from, wishes, to, newHoles(run.barred.between(from.number, to.number), numbers)) {
		run.assigned[run.Keys[kept.position]] = kept.number
	}
}

// numberGap finds rising numbers for the keys between two posts.
func (run *numberRun) numberGap(from, to post, unfree holes) ([]int64, bool) {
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
		slices.SortFunc(released, func(a, b int64) int { return cmp.Compare(run.ages[a], run.ages[b]) })
		unfree = newHoles(run.barred.between(from.number, to.number), released[lacking:])
	}
	return unfree.spread(from.number, to.number, count), true
}
