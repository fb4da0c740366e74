package allocate

import (
	"slices"
	"sort"
)

// A candidate is a number that a key could keep, or take back after giving it up. Candidates come in list order, and
// their numbers may not. The functions here pick as many as they can whose numbers rise.

// longestRising picks the most candidates that rise, whether or not they leave room for the keys in between. Of
// 30, 10, 20, it picks 10 and 20. This is the usual search for a longest increasing subsequence.
func longestRising(candidates []numberAt) []numberAt {
	var ends []int // ends[n] is the lowest candidate that ends a rising sequence of n+1 so far.
	previous := make([]int, len(candidates))
	for i, candidate := range candidates {
		n := sort.Search(len(ends), func(n int) bool { return candidates[ends[n]].number >= candidate.number })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	if len(ends) == 0 {
		return nil
	}
	picked := make([]numberAt, len(ends))
	i := ends[len(ends)-1]
	for n := range slices.Backward(picked) {
		picked[n] = candidates[i]
		i = previous[i]
	}
	return picked
}

// longestRisingWithRoom picks the most candidates of a gap that rise and leave a free number for every other key
// there, and the lowest numbers among equals. It picks none if no choice leaves room. If a has 10 and c has 11, and
// b is new between them, it can pick a or c but not both. Every candidate's number must be among the taken ones.
//
// One pick leaves room before a later one if the free numbers between them are at least the positions
// between them: that is, if the later one's slack (its rank less its position) is at least the earlier
// one's need. So the best way on from a pick is the best over a range of slack, which a Fenwick tree
// gives in logarithmic time.
func longestRisingWithRoom(g gap, candidates []numberAt, taken takenNumbers) []numberAt {
	all := slices.Concat([]numberAt{g.from}, candidates, []numberAt{g.to})
	slack := func(n numberAt) int64 { return taken.rank(n.number) - int64(n.position) }
	need := func(n numberAt) int64 { return taken.rank(n.number+1) - int64(n.position) - 1 }

	// lengths[i] counts the picks of the best sequence from i to the end, and is 0 if there is none.
	lengths := make([]int, len(all))
	next := make([]int, len(all)) // next[i] is the pick that follows i in that sequence.
	const none = 0                // No sequence goes on to the start of the gap, and that gets its length last.
	better := func(a, b int) int {
		asLongAndLower := lengths[b] == lengths[a] && all[b].number < all[a].number
		if lengths[b] > lengths[a] || asLongAndLower {
			return b
		}
		return a
	}

	// The tree is in order of falling slack, so that all with enough slack are a prefix of it.
	slacks := make([]int64, len(all))
	for i, n := range all {
		slacks[i] = slack(n)
	}
	slices.Sort(slacks)
	countWithSlack := func(least int64) int {
		fewer, _ := slices.BinarySearch(slacks, least)
		return len(slacks) - fewer
	}
	tree := make([]int, len(slacks)+1)

	last := len(all) - 1
	lengths[last] = 1
	notInTree := last // All after this one are in the tree.
	for i := last - 1; i >= 0; i-- {
		// Room implies order only where there is a key in between, so a direct neighbour is checked apart.
		for ; all[notInTree].position > all[i].position+1; notInTree-- {
			for node := countWithSlack(slack(all[notInTree])); node < len(tree); node += node & -node {
				tree[node] = better(tree[node], notInTree)
			}
		}
		best := none
		for node := countWithSlack(need(all[i])); node > 0; node -= node & -node {
			best = better(best, tree[node])
		}
		if neighbour := notInTree; neighbour > i && all[neighbour].number > all[i].number {
			best = better(best, neighbour)
		}
		if lengths[best] > 0 {
			lengths[i] = lengths[best] + 1
			next[i] = best
		}
	}

	var picked []numberAt
	for i := next[0]; i != none && i != last; i = next[i] {
		picked = append(picked, all[i])
	}
	return picked
}
