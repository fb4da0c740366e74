package properties

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

func (g gen) lookupScenario() scenario {
	roleNames := []string{"p", "q", "r"}
	roleName := func() cty.Value { return cty.StringVal(pick(g, append(slices.Repeat(roleNames, 12), "", "s", "P")...)) }
	roles := map[string]cty.Value{}
	for _, outer := range roleNames {
		inner := map[string]cty.Value{}
		for _, name := range roleNames {
			if !g.oneIn(80) {
				inner[name] = g.spoil(cty.ObjectVal(map[string]cty.Value{"id": g.payload()}))
			}
		}
		roles[outer] = mappingOf(inner, g.oneIn(4))
	}
	request := func() cty.Value {
		return g.item(pair{"one", roleName()}, pair{"two", roleName()}, pair{"many", g.sequence(roleName, true)},
			pair{"maybe", pick(g, roleName(), cty.StringVal(""), cty.NullVal(cty.String))})
	}
	l, templated, requests := &level{name: "request"}, g.oneIn(3), g.mapping
	if templated {
		requests = g.collection
	}
	s := scenario{data: []cty.Value{requests(request), cty.ObjectVal(roles)}}
	single := part{level: l, added: "single"}
	g.declare(&s, l, append([]string{"one", "two", "many", "maybe"}, itemAttrs...), pair{"one", roleName()})
	g.filter(l, true, condition{part: single})
	k := g.shape(&s, []*level{l}, !templated, single)
	if templated {
		k.uses[0] = pick(g, "name", "tag", "tag")
		s.put(k.template(), "key")
	}

	steps := func(slots ...string) []string { return []string{pick(g, slots...), pick(g, slots...), "id"} }
	wants := map[string][][]string{"single": {steps("p", "{one}", "{two}", "{maybe?}")}}
	for range 1 + g.upTo(1) {
		wants["tuple"] = append(wants["tuple"], steps("p", "{one}", "{many}", "{many}", "{maybe?}"))
	}
	var tuple []string
	for _, reference := range wants["tuple"] {
		tuple = append(tuple, strings.Join(reference, "."))
	}
	references := map[string]cty.Value{"single": cty.StringVal(strings.Join(wants["single"][0], ".")), "tuple": stringsOf(tuple)}

	s.settings = []cty.Value{cty.ObjectVal(references)}
	s.expect = func(m *model, data []*cell) {
		var rows []row
		for _, e := range m.admit(l, m.members(l, data[0])) {
			// What is looked up decides a key only through a condition.
			request, roles := e.cell, data[1]
			if !slices.ContainsFunc(l.conditions, func(c condition) bool { return c.added != "" }) {
				request, roles = request.unread(), roles.unread()
			}
			e.added = map[string]cty.Value{"single": cty.NullVal(cty.DynamicPseudoType)}
			for _, found := range m.lookUp(l, request, roles, wants["single"], false) {
				e.added["single"] = found.look()
			}
			var tuple []cty.Value
			for _, found := range m.lookUp(l, request.unread(), roles.unread(), wants["tuple"], true) {
				tuple = append(tuple, found.value)
			}
			e.added["tuple"] = cty.TupleVal(tuple)
			if !templated {
				e.name() // Every request then needs a name, even one that a later condition leaves out.
			}
			if m.passes(l, &e, onAdded) {
				rows = append(rows, row{l: e})
			}
		}
		m.collect(k, rows)
	}
	return s
}

func (m *model) lookUp(l *level, request, roles *cell, references [][]string, lists bool) (found []*cell) {
	for _, steps := range references {
		choices := []map[string]string{{}}
		for i, step := range steps {
			if slices.Contains(steps[:i], step) {
				continue
			}
			names := m.namesFor(l, request, step, lists)
			var longer []map[string]string
			for _, choice := range choices {
				for _, name := range names {
					longer = append(longer, maps.Clone(choice))
					longer[len(longer)-1][step] = name
				}
			}
			choices = longer
		}
		for _, choice := range choices {
			at := roles
			for _, step := range steps {
				if at = at.attr(m.fold(choice[step])); at == nil {
					m.failed = true
					return nil
				}
			}
			if !slices.Contains(found, at) {
				found = append(found, at)
			}
		}
	}
	return found
}

func (m *model) namesFor(l *level, request *cell, step string, lists bool) (names []string) {
	if !strings.HasPrefix(step, "{") {
		return []string{step}
	}
	optional := strings.Contains(step, "?")
	c := m.follow(l, request, optional, strings.Trim(step, "{?}"))
	cells := []*cell{c}
	if c.null() {
		m.failed = m.failed || !optional
	} else if !c.scalar() {
		m.failed, cells = m.failed || !lists || c.mapping(), c.cells
	}
	for _, c := range cells {
		name, ok := c.text()
		m.failed = m.failed || !ok && !c.null()
		if ok && (name != "" || !optional) {
			names = append(names, name)
		}
	}
	return names
}
