package properties

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

func (g gen) lookupScenario() scenario {
	roleNames := []string{"p", "q", "r"}
	roleName := func() cty.Value { return cty.StringVal(pick(g, append(slices.Repeat(roleNames, 12), "", "s")...)) }
	roles := map[string]cty.Value{}
	for _, outer := range roleNames {
		var inner []pair
		for _, name := range roleNames {
			inner = append(inner, pair{name, cty.ObjectVal(map[string]cty.Value{"id": g.payload()})})
		}
		roles[outer] = g.object(inner...)
	}
	requests := g.mapping(func() cty.Value {
		return g.object(pair{"one", roleName()}, pair{"two", roleName()}, pair{"many", g.sequence(roleName, true)},
			pair{"maybe", pick(g, roleName(), cty.StringVal(""), cty.NullVal(cty.String))}, pair{"data", g.payload()})
	})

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

	return scenario{
		data:     []cty.Value{requests, cty.ObjectVal(roles)},
		settings: []cty.Value{cty.ObjectVal(references)},
		expect: func(m *model, data []*cell) {
			for _, e := range m.elements(&level{}, data[0]) {
				// Only the name of a request decides a key, so the rest is read from copies.
				request, roles := newCell(e.value), newCell(data[1].value)
				entry := map[string]cty.Value{"request": e.value, "single": cty.NullVal(cty.DynamicPseudoType)}
				for _, v := range m.lookUp(request, roles, wants["single"], false) {
					entry["single"] = v
				}
				entry["tuple"] = cty.TupleVal(m.lookUp(request, roles, wants["tuple"], true))
				name, _ := e.name()
				m.add(name, entry)
			}
		},
	}
}

func (m *model) lookUp(request, roles *cell, references [][]string, lists bool) (values []cty.Value) {
	var seen []*cell
	for _, steps := range references {
		choices := []map[string]string{{}}
		for i, step := range steps {
			if slices.Contains(steps[:i], step) {
				continue
			}
			names := m.namesFor(request, step, lists)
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
				if at = at.attr(choice[step]); at == nil {
					m.failed = true
					return nil
				}
			}
			if !slices.Contains(seen, at) {
				seen, values = append(seen, at), append(values, at.value)
			}
		}
	}
	return values
}

func (m *model) namesFor(request *cell, step string, lists bool) (names []string) {
	if !strings.HasPrefix(step, "{") {
		return []string{step}
	}
	optional := strings.Contains(step, "?")
	c := m.follow(request, optional, strings.Trim(step, "{?}"))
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
