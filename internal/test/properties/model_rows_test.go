package properties

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A row has an element for each level. One that ends early, at a collection that has no elements, gives no entry,
// but the faults in its conditions count.
type row map[*level]element

func (m *model) end(r row) row {
	m.ranOut = true
	return combine([]row{r}, []row{{nil: {}}})[0]
}

func (r row) deadEnd() bool {
	_, ended := r[nil]
	return ended
}

// combine gives every way to take one row of each list, the first varying slowest.
func combine(lists ...[]row) []row {
	rows := []row{{}}
	for _, list := range lists {
		var longer []row
		for _, start := range rows {
			for _, rest := range list {
				joined := maps.Clone(start)
				maps.Copy(joined, rest)
				longer = append(longer, joined)
			}
		}
		rows = longer
	}
	return rows
}

// rows gives the rows of a level in one element of its parent. They leave out the joins that have many.
func (m *model) rows(l *level, parent element, above row) (rows []row) {
	var members []element
	if l.union != nil {
		members = m.unionMembers(l, parent)
	} else {
		collection := m.descend(l.parent, parent, l.optional, l.ifAbsent, l.steps...)
		m.checkLone(l, collection, above)
		members = m.members(l, collection)
	}
	if members == nil {
		return []row{m.end(above)}
	}
	for _, e := range m.elements(l, members) {
		here := combine([]row{above}, []row{{l: e}})
		for _, joined := range l.joins {
			if !joined.join.many {
				here = m.join(joined, here)
			}
		}
		if here == nil {
			continue
		}
		lists := [][]row{here}
		for _, below := range l.below {
			lists = append(lists, m.rows(below, e, here[0]))
		}
		rows = append(rows, combine(lists...)...)
	}
	return rows
}

// checkLone refuses a lone value where another collection of the level, under the same attribute of each union, is a map.
func (m *model) checkLone(l *level, collection *cell, above row) {
	names := []string{l.name}
	for outer := l.parent; outer != nil; outer = outer.parent {
		if outer.union != nil {
			attr, _ := above[outer].name()
			names = append(names, attr)
		}
	}
	where := strings.Join(names, " ")
	m.lone[where] = m.lone[where] || collection.scalar()
	m.mapped[where] = m.mapped[where] || collection.mapping() && len(collection.cells) > 0
	m.failed = m.failed || m.lone[where] && m.mapped[where]
}

// checkOrder refuses rows of ordered_keys whose order a map or a set would decide.
func (m *model) checkOrder(levels []*level, rows []row) {
	rows = slices.DeleteFunc(slices.Clone(rows), row.deadEnd)
	for _, l := range levels {
		first := map[*cell]*cell{}
		for _, r := range rows {
			e := r[l]
			if l.join != nil || e.among == nil || e.index != cty.NilVal {
				continue
			}
			first[e.among] = cmp.Or(first[e.among], e.given)
			m.failed = m.failed || first[e.among] != e.given
		}
	}
}
