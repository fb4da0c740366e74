// Package merge is the one merge behind deep_merge, defaults and inherit.
//
// It merges layers at every depth, and the later wins. A null counts as left out, and a value that only
// one layer has is untouched. An unknown makes unknown only the place that it could change.
package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A Result is a merged value, and what it took.
type Result struct {
	value.Node
	// Faults has the first few places where a map met something else. The value means nothing if there are any.
	Faults []*fault.Fault
	// Made counts the attributes and list elements that were put together, and all that a union compared.
	Made int
}

// Rules say what becomes of lists. The zero value takes the last.
type Rules struct {
	Lists Lists
	// Match, if it is set, leads to the attribute by which the objects in lists are merged. Other lists follow Lists.
	Match pattern.Attrs
}

// Merge merges one or more layers.
func (r Rules) Merge(nodes ...value.Node) Result {
	m := merger{Rules: r}
	m.knownAttrs.Add(r.Match)
	layers := make([]layer, len(nodes))
	for i, n := range nodes {
		layers[i].Node = n
	}
	merged := m.merge(layers)
	m.checkOption(nodes)
	return Result{Node: value.Layered(merged, nodes), Faults: m.faults, Made: m.made}
}

// LeastMade counts the attributes that a merge of two values is sure to put together, whatever other layers it has.
// Its time grows only with the later value.
func LeastMade(earlier, later cty.Value) int {
	if !value.IsKnownMapping(earlier) || !value.IsKnownMapping(later) {
		return 0
	}
	least := max(earlier.LengthInt(), later.LengthInt())
	for name, own := range value.UnsortedEntries(later) {
		inherited, _ := value.Get(earlier, name)
		least += LeastMade(inherited, own)
	}
	return least
}

type merger struct {
	Rules
	// knownAttrs has the steps of Match.
	knownAttrs value.KnownAttrs
	// unmatched is the first object in lists of several layers, where none had the attribute to match.
	unmatched *fault.Place
	faults    []*fault.Fault
	made      int
}

// fail records a fault, unless it is nil or there are more than a call reports.
func (m *merger) fail(f *fault.Fault) {
	if f != nil && len(m.faults) <= fault.Most {
		m.faults = append(m.faults, f)
	}
}

// merge merges what the layers have at one place. Maps merge by name, lists as the rules say, and otherwise the last
// layer that is not null wins: { a = 1 }, null and { b = 2 } give { a = 1, b = 2 }.
func (m *merger) merge(all []layer) cty.Value {
	if len(all) == 1 {
		return all[0].Value
	}
	layers := slices.DeleteFunc(slices.Clone(all), func(l layer) bool { return l.Value.IsNull() })
	switch {
	case len(layers) == 0:
		return nullOf(all)
	case !slices.ContainsFunc(layers, layer.certain):
		return m.perhapsNull(all, layers)
	case len(layers) == 1:
		return layers[0].Value
	case m.clash(layers):
		return cty.DynamicVal
	}
	// Layers of different kinds fail, so one that is certain settles the kind for all.
	if layers[slices.IndexFunc(layers, layer.certain)].mapping() {
		return m.mappings(layers)
	}
	if m.Match != nil {
		if merged, matched := m.matched(layers); matched {
			return merged
		}
	}
	if m.Lists.Concatenates() && slices.ContainsFunc(layers, mayBeList) {
		return m.concatenate(layers)
	}
	return lastOf(layers)
}

// clash reports a known map beside a known value of another kind.
func (m *merger) clash(layers []layer) bool {
	i := slices.IndexFunc(layers, func(l layer) bool { return l.Value.IsKnown() && l.mapping() })
	j := slices.IndexFunc(layers, func(l layer) bool { return l.Value.IsKnown() && !l.mapping() })
	if i < 0 || j < 0 {
		return false
	}
	first, second := layers[min(i, j)], layers[max(i, j)]
	m.fail(fault.In(second.Place.Argument(),
		"a map cannot be merged with anything else:\n  %s is %s\n  %s is %s\nMake both of them maps, or make one null.",
		first.Place, value.Describe(first.Value), second.Place, value.Describe(second.Value)))
	return true
}
