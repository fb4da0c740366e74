package allocate

import (
	"slices"
	"sort"
)

// A wish is a number that a key would like: the one that it has, or one that it gave up. Wishes are given as
// anchors, in list order, and a chain is a choice of them whose numbers rise.

// longestRise picks a longest chain, whether or not it leaves room for the keys in between.
func longestRise(wishes []anchor) []anchor {
	var ends []int // ends[n] is the lowest wish that ends a chain of n+1 so far.
	previous := make([]int, len(wishes))
	for i, wish := range wishes {
		n := sort.Search(len(ends), func(n int) bool { return wishes[ends[n]].number >= wish.number })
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
	chain := make([]anchor, len(ends))
	i := ends[len(ends)-1]
	for n := range slices.Backward(chain) {
		chain[n] = wishes[i]
		i = previous[i]
	}
	return chain
}

// longestChain picks the longest chain between two anchors that leaves a free number for every other key
// there, and the lowest numbers among equals. It picks none if no choice leaves room. Every wish's number must
// be among the taken ones.
//
// An anchor leaves room before a later one if the free numbers between them are at least the positions
// between them: that is, if the later one's slack (its rank less its position) is at least the earlier
// one's need. So the best way on from an anchor is the best over a range of slack, which a Fenwick tree
// gives in logarithmic time.
func longestChain(from anchor, wishes []anchor, to anchor, t taken) []anchor {
	anchors := slices.Concat([]anchor{from}, wishes, []anchor{to})
	slack := func(a anchor) int64 { return t.rank(a.number) - int64(a.position) }
	need := func(a anchor) int64 { return t.rank(a.number+1) - int64(a.position) - 1 }

	// lengths[i] counts the anchors of the best chain from i to the end, and is 0 if there is none.
	lengths := make([]int, len(anchors))
	next := make([]int, len(anchors)) // next[i] is the anchor that follows i in that chain.
	const none = 0                    // No chain goes on to the first anchor, and it gets its length last.
	better := func(a, b int) int {
		asLongAndLower := lengths[b] == lengths[a] && anchors[b].number < anchors[a].number
		if lengths[b] > lengths[a] || asLongAndLower {
			return b
		}
		return a
	}

	slacks := make([]int64, len(anchors))
	for i, a := range anchors {
		slacks[i] = slack(a)
	}
	slices.Sort(slacks)
	atLeast := func(least int64) int {
		return len(slacks) - sort.Search(len(slacks), func(i int) bool { return slacks[i] >= least })
	}
	tree := make([]int, len(slacks)+1)

	last := len(anchors) - 1
	lengths[last] = 1
	unfiled := last // The anchors after this one are in the tree.
	for i := last - 1; i >= 0; i-- {
		// Room implies order only where there is a key in between, so a direct neighbour is checked apart.
		for ; anchors[unfiled].position > anchors[i].position+1; unfiled-- {
			for node := atLeast(slack(anchors[unfiled])); node < len(tree); node += node & -node {
				tree[node] = better(tree[node], unfiled)
			}
		}
		best := none
		for node := atLeast(need(anchors[i])); node > 0; node -= node & -node {
			best = better(best, tree[node])
		}
		if unfiled > i && anchors[unfiled].number > anchors[i].number {
			best = better(best, unfiled)
		}
		if lengths[best] > 0 {
			lengths[i] = lengths[best] + 1
			next[i] = best
		}
	}

	var chain []anchor
	for i := next[0]; i != none && i != last; i = next[i] {
		chain = append(chain, anchors[i])
	}
	return chain
}
