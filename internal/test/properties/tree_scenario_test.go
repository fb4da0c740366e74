package properties

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

func (g gen) treeScenario() scenario {
	l, explicit, separator := &level{}, g.oneIn(2), pick(g, "/", "/", "")
	options := map[string]cty.Value{"separator": cty.StringVal(separator)}
	if explicit {
		options["children"] = cty.StringVal("kids")
		if g.oneIn(2) {
			l.naming, options["name"] = "name", cty.StringVal("name")
		}
	}
	var nodes func(depth int) cty.Value
	nodes = func(depth int) cty.Value {
		node := func() cty.Value {
			switch leaf := depth == 3 || g.oneIn(2); {
			case explicit && leaf:
				return g.item()
			case explicit:
				return g.item(pair{"kids", nodes(depth + 1)})
			case leaf:
				return g.payload()
			default:
				return nodes(depth + 1)
			}
		}
		if l.naming != "" {
			return g.collection(node)
		}
		return g.mapping(node)
	}

	var grow func(m *model, collection *cell, above []string)
	grow = func(m *model, collection *cell, above []string) {
		siblings := m.elements(l, collection)
		m.distinctNames(siblings)
		for _, e := range siblings {
			name, _ := e.name()
			path := append(slices.Clone(above), name)
			entry := map[string]cty.Value{
				"name": cty.StringVal(name), "path": cty.ListVal(stringsOf(path).AsValueSlice()), "depth": cty.NumberIntVal(int64(len(path))),
				"parent_key": cty.NullVal(cty.String), "node": e.value,
			}
			if above != nil {
				entry["parent_key"] = cty.StringVal(strings.Join(above, separator))
			}
			if explicit {
				entry["node"], _ = without(e.value, []string{"kids"})
				grow(m, m.follow(e.cell, true, "kids"), path)
			} else if mapLike(e.look()) {
				entry["node"] = cty.NullVal(cty.DynamicPseudoType)
				grow(m, e.cell, path)
			}
			m.add(strings.Join(path, separator), entry)
		}
	}
	return scenario{
		data:     []cty.Value{nodes(1)},
		settings: []cty.Value{cty.ObjectVal(options)},
		expect:   func(m *model, data []*cell) { grow(m, data[0], nil) },
	}
}
