package properties

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A tree is the generated settings of flatten_tree.
type tree struct {
	shape
	node *level
	// explicit: the nodes have attributes. They are flat and name their parents in boss, or else hold their children in kids.
	explicit, flat bool
	// templated: the call has a key. mayLackLinks: parent or children has a "?".
	templated, mayLackLinks bool
	inherit                 []string
	lists                   string
}

func (g gen) treeScenario() scenario {
	l := &level{name: "node"}
	t, s := tree{node: l, flat: g.oneIn(3), templated: g.oneIn(3), lists: "replace"}, scenario{data: make([]cty.Value, 1)}
	t.explicit = t.flat || g.oneIn(2)
	if t.flat {
		l.link, t.mayLackLinks = "boss", g.oneIn(2)
		s.put(cty.StringVal("boss"+map[bool]string{true: "?"}[t.mayLackLinks]), "parent")
	} else if t.explicit {
		t.mayLackLinks = !g.oneIn(3)
		s.put(cty.StringVal("kids"+map[bool]string{true: "?"}[t.mayLackLinks]), "children")
	}
	if t.explicit {
		if g.oneIn(2) {
			l.naming = "name"
			s.put(cty.StringVal("name"), "name")
		}
		g.declare(&s, l, append([]string{cmp.Or(l.link, "kids"), "marks"}, itemAttrs...), pair{"marks", g.marks()})
	}
	if t.explicit && g.oneIn(2) {
		t.inherit, t.lists = pick(g, []string{"labels"}, []string{"marks", "labels"}, []string{"on", "zone"}), pick(g, "replace", "append", "union")
		if g.oneIn(30) {
			t.inherit = append(t.inherit, t.inherit[0])
		}
		if t.lists != "replace" {
			l.joined = t.inherit
		}
		s.put(stringsOf(t.inherit), "inherit")
		s.put(cty.StringVal(t.lists), "lists")
	}
	l.scalars = !t.explicit
	depth := part{level: l, added: "depth"}
	g.filter(l, t.explicit, condition{part: depth, wanted: []cty.Value{cty.NumberIntVal(3)}, unless: true})
	t.shape = g.shape(&s, []*level{l}, !t.templated, depth, part{level: l, added: "parent_key"})
	if t.separator = pick(g, "/", "/", "", "X"); t.templated {
		s.put(t.template(), "key")
	} else {
		s.put(cty.StringVal(t.separator), "separator")
	}
	if t.flat {
		s.data[0] = g.linked(l, s.ignoreCase, func(other func() cty.Value) []pair {
			return []pair{{"marks", g.marks()}, {"boss", other()}}[:pick(g, 1, 2, 2, 2, 2)]
		})
	} else {
		s.data[0] = g.nodes(t, 1)
	}
	s.expect = func(m *model, data []*cell) {
		m.failed = len(slices.Compact(slices.Sorted(slices.Values(t.inherit)))) < len(t.inherit)
		if t.flat {
			m.growFlat(t, data[0])
		} else {
			roots := m.members(l, data[0])
			m.requireLink(t, roots, "kids")
			m.grow(t, roots, nil, func(e element) []element { return m.members(l, m.nested(t, e)) })
		}
	}
	return s
}

func (g gen) marks() cty.Value {
	return g.object(pair{pick(g, "team", "cost"), g.zone()}, pair{"labels", g.labels()})
}

func (g gen) nodes(t tree, depth int) cty.Value {
	node := func() cty.Value {
		switch leaf := depth == 3 || g.oneIn(2); {
		case t.explicit && leaf && g.oneIn(20):
			return g.scalar()
		case t.explicit && leaf:
			return g.item(pair{"marks", g.marks()})
		case t.explicit:
			return g.item(pair{"marks", g.marks()}, pair{"kids", g.nodes(t, depth+1)})
		case leaf:
			return g.payload()
		default:
			return g.nodes(t, depth+1)
		}
	}
	if t.node.naming != "" {
		return g.collection(node)
	}
	return g.mapping(node)
}

// An ancestor is what a node's children need of it.
type ancestor struct {
	given     *cell
	name, key string
}

// nested gives the collection of a node's children.
func (m *model) nested(t tree, e element) *cell {
	switch {
	case t.explicit:
		return m.descend(t.node, e, true, false, "kids")
	case mapLike(e.look()):
		return e.cell
	default:
		return nullCell()
	}
}

// requireLink refuses nodes of which none has the attribute that ties them together.
func (m *model) requireLink(t tree, nodes []element, link string) {
	hasIt := func(e element) bool { return slices.Contains(e.given.names, link) }
	if t.explicit && !t.mayLackLinks && nodes != nil && !slices.ContainsFunc(nodes, hasIt) {
		m.failed = true
	}
}

func (m *model) growFlat(t tree, collection *cell) {
	nodes := m.nodes(t.node, collection)
	links := m.links(t.node, nodes, true, false)
	m.requireLink(t, nodes, "boss")
	below := map[*cell][]element{}
	for i, node := range nodes {
		var parent *cell
		if links[i] != nil {
			parent = nodes[links[i][0]].given
		}
		below[parent] = append(below[parent], node)
		m.parents[node.given] = parent
	}
	m.grow(t, below[nil], nil, func(e element) []element { return below[e.given] })
}

func (m *model) grow(t tree, members []element, above []ancestor, childrenOf func(element) []element) {
	l := t.node
	for i := range members {
		members[i].cell = m.inherit(t, members[i], above)
	}
	siblings := m.admit(l, members)
	m.distinctNames(siblings)
	for _, e := range siblings {
		name, _ := e.name()
		var path []string
		parentKey := cty.NullVal(cty.String)
		for _, a := range above {
			path, parentKey = append(path, a.name), cty.StringVal(m.fold(a.key))
		}
		path = append(path, name)
		e.added = map[string]cty.Value{
			"name": cty.StringVal(name), "path": cty.ListVal(stringsOf(path).AsValueSlice()), "depth": cty.NumberIntVal(int64(len(path))), "parent_key": parentKey,
		}
		if !m.passes(l, &e, onAdded) {
			continue
		}
		key := strings.Join(path, t.separator)
		if t.templated {
			key = m.keyOf(t.shape, row{l: e})
		} else {
			m.forKey(name, e.keyed)
		}
		shown, _ := without(e.value, []string{"kids"})
		if !t.explicit && mapLike(e.value) {
			shown = cty.NullVal(cty.DynamicPseudoType)
		}
		m.grow(t, childrenOf(e), append(slices.Clone(above), ancestor{e.given, name, key}), childrenOf)
		e.cell = newCell(shown)
		m.add(key, m.entryOf(t.shape, row{l: e}))
	}
}

// inherit gives a node in which each inherited attribute is the merge of the default's, the ancestors' and its own.
func (m *model) inherit(t tree, e element, above []ancestor) *cell {
	var givers []*cell
	if t.node.defaults > 0 {
		givers = append(givers, m.data[t.node.defaults])
	}
	for _, a := range above {
		givers = append(givers, a.given)
	}
	givers = append(givers, e.given)
	inherited := map[string]*cell{}
	for _, name := range t.inherit {
		m.failed = m.failed || e.given.misspelt(name)
		var layers []*cell
		for _, giver := range givers {
			switch c := giver.attr(name); {
			case c == nil:
			case t.lists != "replace" && !c.value.IsNull() && c.value.Type().IsPrimitiveType():
				layers = append(layers, &cell{value: cty.TupleVal([]cty.Value{c.value}), cells: []*cell{c}, sources: []*cell{c}})
			default:
				layers = append(layers, c)
			}
		}
		if layers != nil {
			inherited[name] = m.merge(t.lists, layers...)
		}
	}
	if len(inherited) == 0 {
		return e.cell
	}
	m.failed = m.failed || !e.null() && !e.mapping()
	for i, name := range e.names {
		inherited[name] = cmp.Or(inherited[name], e.cells[i])
	}
	node, attrs := &cell{sources: []*cell{e.cell}}, map[string]cty.Value{}
	for name, c := range inherited {
		node.names, node.cells, attrs[name] = append(node.names, name), append(node.cells, c), c.value
	}
	node.value = cty.ObjectVal(attrs)
	return node
}
