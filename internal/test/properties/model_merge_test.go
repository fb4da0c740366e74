package properties

import (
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
	switch {
	case len(layers) == 0:
		for _, c := range all {
			if c.value.Type() != cty.DynamicPseudoType {
				merged = *c
			}
		}
	case len(layers) > 1 && slices.ContainsFunc(layers, isMap):
		merged = m.mergeMaps(lists, layers)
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

func asJSON(v cty.Value) string {
	text, _ := ctyjson.SimpleJSONValue{Value: v}.MarshalJSON()
	return string(text)
}
