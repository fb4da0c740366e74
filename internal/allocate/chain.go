package allocate

import "slices"

// longestChain picks the most wishes that are in order and leave a free number for every key between
// them, and the lowest numbers among equals. It picks none if no choice leaves room. The wishes are in
// list order, and each of their numbers is a hole.
//
// A post leaves room before a later one if the free numbers between them are at least the positions
// between them: that is, if the later one's slack (its rank less its position) is at least the earlier
// one's need. So the best way on from a post is the best over a range of slack, which a Fenwick tree
// gives in logarithmic time.
func longestChain(from post, wishes []post, to post, h holes) []post {
	posts := slices.Concat([]post{from}, wishes, []post{to})
	slack := func(p post) int64 { return h.rank(p.number) - int64(p.position) }
	need := func(p post) int64 { return h.rank(p.number+1) - int64(p.position) - 1 }

	// lengths[i] counts the posts of the best chain from i to the end, and is 0 if there is none.
	lengths, next := make([]int, len(posts)), make([]int, len(posts))
	const none = 0 // No chain goes on to the first post, and it gets its length last.
	better := func(a, b int) int {
		if lengths[b] > lengths[a] || lengths[b] == lengths[a] && posts[b].number < posts[a].number {
			return b
		}
		return a
	}

	slacks := make([]int64, len(posts))
	for i, p := range posts {
		slacks[i] = slack(p)
	}
	slices.Sort(slacks)
	atLeast := func(least int64) int { return len(slacks) - holes(slacks).below(least) }
	tree := make([]int, len(slacks)+1)

	last := len(posts) - 1
	lengths[last] = 1
	for i, unfiled := last-1, last; i >= 0; i-- {
		// Room implies order only where there is a key in between, so a direct neighbour is checked apart.
		for ; posts[unfiled].position > posts[i].position+1; unfiled-- {
			for node := atLeast(slack(posts[unfiled])); node < len(tree); node += node & -node {
				tree[node] = better(tree[node], unfiled)
			}
		}
		best := none
		for node := atLeast(need(posts[i])); node > 0; node -= node & -node {
			best = better(best, tree[node])
		}
		if unfiled > i && posts[unfiled].number > posts[i].number {
			best = better(best, unfiled)
		}
		if lengths[best] > 0 {
			lengths[i], next[i] = lengths[best]+1, best
		}
	}

	var chain []post
	for i := next[0]; i != none && i != last; i = next[i] {
		chain = append(chain, posts[i])
	}
	return chain
}
