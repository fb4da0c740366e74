package properties

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// ends draws the two levels of mesh or reachable. more are conditions for the second.
func (g gen) ends(s *scenario, link string, more func(to *level) []condition) (from, to *level) {
	from = &level{name: "from", naming: pick(g, "", "name"), link: link}
	from.scalars = link == "" && from.naming == "" && g.oneIn(2)
	to = &level{name: "to", naming: from.naming, scalars: from.scalars, link: link}
	g.filter(from, !from.scalars)
	g.filter(to, !to.scalars, more(to)...)
	if !from.scalars && g.oneIn(6) {
		from.attributes = append([]string{"groups"}, itemAttrs...)
		to.attributes = from.attributes
	}
	if from.naming != "" {
		s.put(cty.StringVal(from.naming), "name")
	}
	return from, to
}

// pairShape is shape for two levels that have one collection.
func (g gen) pairShape(s *scenario, from, to *level, added ...part) shape {
	levels, byDefault := []*level{from, to}, g.oneIn(2)
	markWaiting(levels)
	k := g.shape(s, levels, byDefault, added...)
	from.indexed = from.indexed || to.indexed
	to.indexed = from.indexed
	if !byDefault {
		s.put(k.template(), "key")
	}
	return k
}

func (g gen) meshScenario() scenario {
	s, directed := scenario{data: make([]cty.Value, 1)}, g.oneIn(2)
	from, to := g.ends(&s, "", func(*level) []condition { return nil })
	if !directed && !g.oneIn(6) {
		to.conditions = from.conditionsFor(to)
	}
	k := g.pairShape(&s, from, to)
	s.namesTurnPairs = !directed && !slices.Equal(k.uses, []string{"name", "name"})
	s.data[0] = g.collectionFor(from)
	s.put(cty.BoolVal(directed), "directed")
	s.expect = func(m *model, data []*cell) {
		m.failed = !directed && !maps.Equal(spelt(from.conditionsFor(to)), spelt(to.conditions))
		sources, targets := m.elements(from, m.members(from, data[0])), m.elements(to, m.members(to, data[0]))
		m.distinctNames(slices.Concat(sources, targets))
		var rows []row
		for _, source := range sources {
			for _, target := range targets {
				a, _ := source.name()
				b, _ := target.name()
				if m.fold(a) < m.fold(b) || directed && !m.same(a, b) {
					rows = append(rows, row{from: source, to: target})
				}
			}
		}
		m.mayFail = anyFaulty(sources) || anyFaulty(targets) // It may be in no pair.
		m.collect(k, rows)
	}
	return s
}

func anyFaulty(elements []element) bool {
	return slices.ContainsFunc(elements, func(e element) bool { return e.faulty })
}

// conditionsFor gives a level's conditions as they would be written for another.
func (l *level) conditionsFor(other *level) []condition {
	conditions := slices.Clone(l.conditions)
	for i := range conditions {
		conditions[i].level = other
	}
	return conditions
}

func spelt(conditions []condition) map[string]bool {
	texts := map[string]bool{}
	for _, c := range conditions {
		texts[c.option()+hcltest.Show(c.written())] = true
	}
	return texts
}

func (g gen) reachableScenario() scenario {
	s, self, optional := scenario{data: make([]cty.Value, 1)}, g.oneIn(3), g.oneIn(2)
	from, to := g.ends(&s, "groups", func(to *level) []condition {
		return []condition{{part: part{level: to, added: "distance"}, wanted: []cty.Value{cty.NumberIntVal(2)}, unless: !g.oneIn(4)}}
	})
	k := g.pairShape(&s, from, to, part{level: to, added: "distance"})
	s.settings = []cty.Value{cty.StringVal("groups" + map[bool]string{true: "?"}[optional])}
	s.put(cty.BoolVal(self), "self")
	s.data[0] = g.linked(from, s.ignoreCase, func(other func() cty.Value) []pair {
		switch {
		case optional && g.oneIn(5):
			return nil
		case g.oneIn(3):
			return []pair{{"groups", other()}}
		default:
			return []pair{{"groups", sequenceOf([]cty.Value{other(), other()}[g.upTo(1):], g.oneIn(2), g.oneIn(2))}}
		}
	})
	s.expect = func(m *model, data []*cell) {
		nodes := m.nodes(from, data[0])
		links := m.links(from, nodes, optional, true)
		sources, targets := m.ends(from, nodes), m.ends(to, nodes)
		var rows []row
		for i := range nodes {
			distances := distancesFrom(i, links)
			for j := range nodes {
				source, isSource := sources[i]
				target, isTarget := targets[j]
				distance, reached := distances[j]
				target.added = map[string]cty.Value{"distance": cty.NumberIntVal(int64(distance))}
				if isSource && isTarget && reached && (self || i != j) && m.passes(to, &target, onAdded) {
					rows = append(rows, row{from: source, to: target})
				}
			}
		}
		m.collect(k, rows)
	}
	return s
}

// ends gives the nodes that a level's conditions let through, by their indexes.
func (m *model) ends(l *level, nodes []element) map[int]element {
	ends := map[int]element{}
	for i, e := range nodes {
		if m.passes(l, &e, onElement) && m.passes(l, &e, onName) {
			ends[i] = e
			m.mayFail = m.mayFail || e.faulty // It may be in no pair.
		}
	}
	return ends
}
