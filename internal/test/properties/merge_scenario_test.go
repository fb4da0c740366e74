package properties

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

func (g gen) safeMergeScenario() scenario {
	var list func(depth int) cty.Value
	list = func(depth int) cty.Value {
		return g.sequence(func() cty.Value {
			if depth < 2 && g.oneIn(4) {
				return list(depth + 1)
			}
			return g.mapping(g.payload)
		}, true)
	}
	var open func(m *model, c *cell)
	open = func(m *model, c *cell) {
		// In a set, a map that loses an entry may become the same as another, and an unknown may make it so.
		inSet := !c.null() && c.value.Type().IsSetType()
		m.failed, c.level = m.failed || c.scalar(), true
		for i, inner := range c.cells {
			if c.mapping() {
				m.add(c.names[i], inner.value)
			} else if open(m, inner); inSet {
				inner.level = false
			}
		}
	}
	s := scenario{data: []cty.Value{list(1)}}
	if g.oneIn(2) {
		s.data = nil
		for range 1 + g.upTo(2) {
			s.data = append(s.data, pick(g, list(2), g.mapping(g.payload), g.mapping(g.payload)))
		}
	}
	s.expect = func(m *model, data []*cell) {
		for _, argument := range data {
			open(m, argument)
		}
	}
	return s
}

func (g gen) deepMergeScenario() scenario {
	matching := g.oneIn(2)
	var layer func(depth int) cty.Value
	layer = func(depth int) cty.Value {
		pairs := []pair{{"text", g.scalar()}, {"on", g.flag()}, {"zone", g.zone()}, {"labels", g.labels()}, {"blank", cty.NullVal(pick(g, cty.String, cty.Number, cty.DynamicPseudoType))}}
		if depth < 3 {
			pairs = append(pairs, pair{"inner", layer(depth + 1)})
		}
		if matching && depth < 3 {
			pairs = append(pairs, pair{"teams", g.teams(depth)})
		}
		if matching && g.oneIn(6) {
			pairs = append(pairs, pair{"rules", g.sequence(func() cty.Value { return g.object(pair{"zone", g.zone()}) }, false)})
		}
		return g.object(slices.DeleteFunc(pairs, func(pair) bool { return g.oneIn(4) })...)
	}
	lists := pick(g, "replace", "append", "union")
	s := scenario{data: []cty.Value{g.sequence(func() cty.Value { return layer(1) }, false)}}
	s.put(cty.StringVal(lists), "lists")
	if matching {
		s.put(cty.StringVal("name"), "match")
	}
	s.expect = func(m *model, data []*cell) {
		if matching {
			m.startMatching(data[0])
		}
		data[0].look()
		layers := append([]*cell{newCell(cty.EmptyObjectVal)}, data[0].cells...)
		merged := m.merge(lists, layers...)
		merged.look()
		for i, name := range merged.names {
			m.add(name, merged.cells[i].value)
			// An attribute stands by its name where only one layer has it.
			for _, c := range layers {
				c.level = len(layers) == 2
			}
		}
	}
	return s
}

// teams draws a list of objects whose names mostly differ.
func (g gen) teams(depth int) cty.Value {
	names, first := []string{"a", "b", "c", "A"}, g.upTo(3)
	var teams []cty.Value
	for i := range g.upTo(2) {
		if g.oneIn(30) {
			i = 0
		}
		pairs := []pair{{"name", cty.StringVal(names[(first+i)%len(names)])}, {"labels", g.labels()}, {pick(g, "text", "data"), g.scalar()}}
		if depth == 1 && g.oneIn(3) {
			pairs = append(pairs, pair{"teams", g.teams(depth + 1)})
		}
		teams = append(teams, g.spoil(g.object(pairs...)))
	}
	return sequenceOf(teams, g.oneIn(3), g.oneIn(4))
}

func (g gen) safeNamesScenario() scenario {
	wanted := func() cty.Value {
		var text strings.Builder
		for range 1 + g.upTo(4) {
			text.WriteString(pick(g, "a", "B", "b", "7", "-", " ", "é/", "long", "_", "Xy"))
		}
		return cty.StringVal(text.String())
	}
	allowed, length := pick(g, "a-zA-Z0-9-", "a-z0-9", "-a-z0-9_"), 8+g.upTo(3)
	s := scenario{data: []cty.Value{g.collection(wanted)}, settings: []cty.Value{cty.NumberIntVal(int64(length))}}
	s.put(cty.StringVal(allowed), "allowed")
	separator := map[bool]string{true: "-"}[allowed != "a-z0-9"]
	if g.oneIn(4) {
		separator = pick(g, "", "0")
		s.put(cty.StringVal(separator), "separator")
	}
	s.expect = func(m *model, data []*cell) {
		var taken []string
		for _, e := range m.admit(&level{}, m.members(&level{}, data[0])) {
			key, _ := e.name()
			text, ok := e.unread().text()
			name := text
			if !strings.Contains(allowed, "A") {
				name = strings.ToLower(name)
			}
			name = strings.Trim(regexp.MustCompile("[^"+allowed+"]+").ReplaceAllString(name, separator), separator)
			if len(name) > length {
				name = strings.TrimRight(name[:length-6-len(separator)], separator) + separator + fmt.Sprintf("%x", sha256.Sum256([]byte(text)))[:6]
			}
			m.failed = m.failed || !ok || name == ""
			m.collided = m.collided || slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(other, name) })
			taken = append(taken, name)
			m.add(m.forKey(key, e.keyed), cty.StringVal(name))
		}
	}
	return s
}
