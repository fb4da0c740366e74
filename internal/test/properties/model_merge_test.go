package properties

import (
	"iter"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// merge merges layers as deep_merge does. It reads none of them: what reads the result reads its sources.
func (m *model) merge(lists string, all ...*cell) *cell {
	layers := slices.DeleteFunc(slices.Clone(all), func(c *cell) bool { return c.value.IsNull() })
	isMap := func(c *cell) bool { return mapLike(c.value) }
	isList := func(c *cell) bool { return !isMap(c) && !c.value.Type().IsPrimitiveType() }
	merged := *nullCell()
	if m.matching && !slices.ContainsFunc(layers, isMap) {
		m.checkMeeting(layers)
	}
	switch {
	case len(layers) == 0:
		for _, c := range all {
			if c.value.Type() != cty.DynamicPseudoType {
				merged = *c
			}
		}
	case len(layers) > 1 && slices.ContainsFunc(layers, isMap):
		merged = m.mergeMaps(lists, layers)
	case len(layers) > 1 && m.matching && slices.ContainsFunc(layers, (*cell).hasNamedObjects):
		merged = m.mergeByName(lists, layers)
	case len(layers) > 1 && lists != "replace" && slices.ContainsFunc(layers, isList):
		var values []cty.Value
		for _, layer := range layers {
			items := layer.cells
			if !isList(layer) {
				items = []*cell{layer}
			}
			for _, item := range items {
				if lists == "append" || !slices.ContainsFunc(values, func(v cty.Value) bool { return asJSON(v) == asJSON(item.value) }) {
					values = append(values, item.value)
				}
				all = append(slices.Clip(all), item)
			}
		}
		merged = *newCell(cty.TupleVal(values))
	default:
		merged = *layers[len(layers)-1]
	}
	merged.sources = all
	return &merged
}

func (m *model) mergeMaps(lists string, layers []*cell) (merged cell) {
	byName := map[string][]*cell{}
	for _, layer := range layers {
		m.failed = m.failed || !mapLike(layer.value)
		for i, name := range layer.names {
			byName[name] = append(byName[name], layer.cells[i])
		}
	}
	attrs := map[string]cty.Value{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		c := m.merge(lists, byName[name]...)
		merged.names, merged.cells, attrs[name] = append(merged.names, name), append(merged.cells, c), c.value
	}
	merged.value = cty.ObjectVal(attrs)
	return merged
}

func (c *cell) hasNamedObjects() bool {
	return !mapLike(c.value) && slices.ContainsFunc(c.cells, func(item *cell) bool { return slices.Contains(item.names, "name") })
}

// mergeByName merges the objects of some lists that have one name, in the order of first appearance.
func (m *model) mergeByName(lists string, layers []*cell) cell {
	m.failed = m.failed || slices.ContainsFunc(layers, func(c *cell) bool { return c.value.Type().IsPrimitiveType() })
	if withItems := listsWithItems(layers); len(withItems) == 1 {
		var items []cty.Value
		for _, item := range withItems[0].items() {
			items = append(items, item.value)
		}
		return *newCell(cty.TupleVal(items))
	}
	var names []string
	byName := map[string][]*cell{}
	together := map[[2]string]bool{}
	for _, layer := range layers {
		for name, item := range m.namedObjects(layer) {
			for other := range m.namedObjects(layer) {
				together[[2]string{name, other}] = true
			}
			if byName[name] == nil {
				names = append(names, name)
			}
			byName[name] = append(byName[name], item)
		}
	}
	var merged []cty.Value
	for _, name := range names {
		m.failed = m.failed || slices.ContainsFunc(names, func(other string) bool { return word(name) == word(other) && !together[[2]string{name, other}] })
		merged = append(merged, m.merge(lists, byName[name]...).value)
	}
	return *newCell(cty.TupleVal(merged))
}

// namedObjects gives the elements of a list, each of which must have a name of its own.
func (m *model) namedObjects(list *cell) iter.Seq2[string, *cell] {
	return func(yield func(string, *cell) bool) {
		seen := map[string]bool{}
		for _, item := range list.items() {
			name, ok := m.follow(nil, item.unread(), false, "name").text()
			m.failed = m.failed || !ok || seen[name]
			seen[name] = true
			if !yield(name, item) {
				return
			}
		}
	}
}

// items gives the elements of a list that are not null.
func (c *cell) items() []*cell {
	return slices.DeleteFunc(slices.Clone(c.cells), func(item *cell) bool { return item.value.IsNull() })
}

func listsWithItems(layers []*cell) []*cell {
	return slices.DeleteFunc(slices.Clone(layers), func(c *cell) bool { return len(c.items()) == 0 })
}

// checkMeeting checks the objects of the lists at one place, if more than one layer has any items there.
func (m *model) checkMeeting(layers []*cell) {
	lists := listsWithItems(layers)
	if len(lists) < 2 {
		return
	}
	for _, list := range lists {
		for _, item := range list.items() {
			m.failed = m.failed || item.misspelt("name")
			m.failed = m.failed || mapLike(item.value) && !m.anyNamed
		}
	}
}

// startMatching turns the option match on.
func (m *model) startMatching(layers *cell) {
	m.matching = true
	for _, layer := range layers.cells {
		layer.each(func(_ *cell, _ string, c *cell) bool {
			m.anyNamed = m.anyNamed || c.hasNamedObjects()
			return true
		})
	}
}

func asJSON(v cty.Value) string {
	text, _ := ctyjson.SimpleJSONValue{Value: v}.MarshalJSON()
	return string(text)
}
