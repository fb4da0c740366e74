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
	// explicit: the children are in the attribute kids. templated: the call has a key.
	explicit, templated bool
	inherit             []string
	lists               string
}

func (g gen) treeScenario() scenario {
	l := &level{name: "node"}
	t, s := tree{node: l, explicit: g.oneIn(2), templated: g.adds(3), lists: "replace"}, scenario{data: make([]cty.Value, 1)}
	if t.explicit {
		s.put(cty.StringVal("kids"), "children")
		if g.oneIn(2) {
			l.naming = "name"
			s.put(cty.StringVal("name"), "name")
		}
		g.declare(&s, l, append([]string{"kids", "tags"}, itemAttrs...), pair{"tags", g.tags()})
	}
	if t.explicit && g.adds(2) {
		t.inherit, t.lists = pick(g, []string{"labels"}, []string{"tags", "labels"}, []string{"on", "zone"}), pick(g, "replace", "append", "union")
		s.put(stringsOf(t.inherit), "inherit")
		s.put(cty.StringVal(t.lists), "lists")
	}
	l.scalars = !t.explicit
	t.shape = shape{levels: []*level{l}, uses: []string{"name"}}
	if !g.released {
		depth := part{level: l, added: "depth"}
		g.filter(l, t.explicit, condition{part: depth, wanted: []cty.Value{cty.NumberIntVal(3)}, unless: true})
		t.shape = g.shape(&s, t.levels, !t.templated, depth, part{level: l, added: "parent_key"})
	}
	if t.separator = pick(g, "/", "/", ""); t.templated {
		s.put(t.template(), "key")
	} else {
		s.put(cty.StringVal(t.separator), "separator")
	}
	s.data[0] = g.nodes(t, 1)
	s.expect = func(m *model, data []*cell) { m.grow(t, data[0], nil) }
	return s
}

func (g gen) tags() cty.Value {
	return g.object(pair{pick(g, "team", "cost"), g.zone()}, pair{"labels", g.labels()})
}

func (g gen) nodes(t tree, depth int) cty.Value {
	node := func() cty.Value {
		switch leaf := depth == 3 || g.oneIn(2); {
		case t.explicit && leaf:
			return g.item(pair{"tags", g.tags()})
		case t.explicit:
			return g.item(pair{"tags", g.tags()}, pair{"kids", g.nodes(t, depth+1)})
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

func (m *model) grow(t tree, collection *cell, above []ancestor) {
	l := t.node
	members := m.members(l, collection)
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
			path, parentKey = append(path, a.name), cty.StringVal(a.key)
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
		}
		children, shown := nullCell(), e.value
		if t.explicit {
			children = m.follow(l, e.cell, true, "kids")
			shown, _ = without(shown, []string{"kids"})
		} else if mapLike(e.look()) {
			children, shown = e.cell, cty.NullVal(cty.DynamicPseudoType)
		}
		m.grow(t, children, append(slices.Clone(above), ancestor{e.given, name, key}))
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
