package properties

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"
)

// linked draws a flat collection of nodes that name one another. attrs gives what a node has beyond an item's
// attributes. What it is given mostly names an earlier node, so that there is no circle.
func (g gen) linked(l *level, anyCase bool, attrs func(other func() cty.Value) []pair) cty.Value {
	names := []string{"a", "b", "C", "a/b", "é", "1"}
	count := g.size() + g.upTo(2)
	for len(names) < count {
		names = append(names, "n"+strconv.Itoa(len(names)))
	}
	names = rapid.Permutation(names).Draw(g.T, "names")[:count]
	if count > 1 && g.oneIn(12) {
		names[0] = g.name()
	}
	byName, list := map[string]cty.Value{}, []cty.Value{}
	for i, name := range names {
		other := func() cty.Value {
			switch {
			case g.oneIn(50):
				return cty.StringVal(pick(g, pick(g, names...), g.name()))
			case i == 0 || g.oneIn(6):
				return pick(g, cty.NullVal(cty.String), cty.StringVal(""))
			case anyCase && g.oneIn(2):
				return cty.StringVal(strings.ToUpper(pick(g, names[:i]...)))
			default:
				return cty.StringVal(pick(g, names[:i]...))
			}
		}
		byName[name] = g.spoil(g.item(append(attrs(other), pair{"name", cty.StringVal(name)})...))
		list = slices.Insert(list, g.upTo(i), byName[name])
	}
	if l.naming == "" || g.oneIn(4) {
		return mappingOf(byName, g.oneIn(2))
	}
	return sequenceOf(list, g.oneIn(3), g.oneIn(2))
}

// nodes names every element of a flat collection, before any condition is tried.
func (m *model) nodes(l *level, collection *cell) []element {
	nodes := m.members(l, collection)
	for i := range nodes {
		m.christen(l, &nodes[i])
	}
	m.distinctNames(nodes)
	return nodes
}

// links gives the indexes of the nodes that each one names. Each name must be a node's, and there must be no circle.
func (m *model) links(l *level, nodes []element, optional, mayBeList bool) [][]int {
	links := make([][]int, len(nodes))
	for i, node := range nodes {
		link := m.descend(l, node, optional, false, l.link)
		names := []*cell{link}
		if mayBeList && link.sequence() {
			names = link.cells
		}
		for _, c := range names {
			name, ok := c.text()
			if c.null() || ok && name == "" {
				continue
			}
			target := slices.IndexFunc(nodes, func(e element) bool {
				own, _ := e.name()
				return ok && m.same(own, name)
			})
			if target < 0 {
				m.failed = true
			} else {
				links[i] = append(links[i], target)
			}
		}
	}
	for i := range nodes {
		for _, next := range links[i] {
			_, circle := distancesFrom(next, links)[i]
			m.failed = m.failed || circle
		}
	}
	return links
}

// distancesFrom gives the fewest steps to each node that one reaches. It tries every link until none is a shorter way.
func distancesFrom(start int, links [][]int) map[int]int {
	distances := map[int]int{start: 0}
	for shortened := true; shortened; {
		shortened = false
		for from, targets := range links {
			soFar, reached := distances[from]
			for _, to := range targets {
				if known, seen := distances[to]; reached && (!seen || soFar+1 < known) {
					distances[to] = soFar + 1
					shortened = true
				}
			}
		}
	}
	return distances
}
