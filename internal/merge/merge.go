// Package merge is the one merge behind deep_merge, defaults and inherit.
//
// It merges layers at every depth, and the later wins. A null counts as left out, and a value that only
// one layer has is untouched. An unknown makes unknown only the place that it could change.
package merge

import (
	"maps"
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

type layer struct {
	value.Node
	// mayVanish says that it is in an unknown object that may turn out null, and so may not even be a null.
	mayVanish bool
}

func (l layer) certain() bool { return !l.Value.IsNull() && !value.MayBeNull(l.Value) }

func (l layer) mapping() bool { return value.IsMapping(l.Value.Type()) }

// attr gives what a layer has under one of its names.
func (l layer) attr(name string) layer {
	n, _ := l.Step(pattern.Attr{Name: name})
	return layer{Node: n, mayVanish: !l.certain()}
}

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

// mappings merges maps, of which at least one is certain.
func (m *merger) mappings(layers []layer) cty.Value {
	if !namesKnown(layers) {
		return cty.DynamicVal
	}
	if sole, found := soleObject(layers); found {
		m.made += sizeOf(sole)
		return sole.Value
	}
	// Most attributes are in one layer only, and need no place of their own.
	size := sizeOf(layers[0])
	attrs := make(map[string]cty.Value, size)
	first := make(map[string]int, size)
	shared := map[string][]layer{}
	for i, l := range layers {
		for name, v := range value.UnsortedEntries(l.Value) {
			j, seen := first[name]
			switch {
			case !seen:
				attrs[name], first[name] = v, i
			case shared[name] == nil:
				shared[name] = []layer{layers[j].attr(name), l.attr(name)}
			default:
				shared[name] = append(shared[name], l.attr(name))
			}
		}
	}
	for name, i := range first {
		if !layers[i].certain() && !slices.ContainsFunc(shared[name], func(l layer) bool { return !l.mayVanish }) {
			return cty.DynamicVal // Only an object that may turn out null has this attribute.
		}
	}
	for _, name := range slices.Sorted(maps.Keys(shared)) {
		attrs[name] = m.merge(shared[name])
	}
	m.made += len(attrs)
	return cty.ObjectVal(attrs)
}

// soleObject finds a known object beside which every layer is empty. It is their merge already, and needs no copy.
func soleObject(layers []layer) (sole layer, found bool) {
	for _, l := range layers {
		if value.Empty(l.Value) {
			continue
		}
		if found {
			return sole, false
		}
		sole, found = l, true
	}
	if !found || !sole.Value.IsKnown() {
		return sole, false
	}
	return sole, sole.Value.Type().IsObjectType()
}

// sizeOf counts the attributes of a layer whose names are known.
func sizeOf(l layer) int {
	if ty := l.Value.Type(); ty.IsObjectType() {
		return len(ty.AttributeTypes())
	}
	return l.Value.LengthInt()
}

// namesKnown reports whether every layer is a map whose attributes can be told, and their merge an object.
func namesKnown(layers []layer) bool {
	certain, anyObject := 0, false
	for _, l := range layers {
		isUnknownMap := !l.Value.IsKnown() && l.Value.Type().IsMapType()
		if !l.mapping() || isUnknownMap {
			return false
		}
		if l.certain() {
			certain++
			anyObject = anyObject || l.Value.Type().IsObjectType()
		}
	}
	// A lone map stays a map if the others turn out null, and otherwise becomes an object.
	return certain > 1 || anyObject
}

// lastOf gives the last layer that is not null, where at least one is certain.
func lastOf(layers []layer) cty.Value {
	last := len(layers) - 1
	from := last
	for !layers[from].certain() {
		from--
	}
	if from == last {
		return layers[last].Value
	}
	return unknownLike(layers[from:]).RefineNotNull()
}

// perhapsNull merges unknowns that may each turn out null. all has the known nulls too.
func (m *merger) perhapsNull(all, unknowns []layer) cty.Value {
	// A null of no type gives way to one that has a type, if that one is sure to be there.
	if !slices.ContainsFunc(unknowns, func(l layer) bool { return l.mayVanish }) {
		all = slices.DeleteFunc(slices.Clone(all), func(l layer) bool { return l.Value.RawEquals(value.Null) })
	}
	combinesLists := m.Lists.Concatenates() || m.Match != nil
	switch merged := unknownLike(all); {
	case merged.Type() == cty.DynamicPseudoType:
		return merged
	case len(unknowns) == 1:
		return unknowns[0].Value
	case unknowns[0].mapping(), combinesLists && mayBeList(unknowns[0]):
		return cty.DynamicVal // Merging them would give a value of another type.
	default:
		return merged
	}
}

// unknownLike is an unknown of the layers' type, or of no type if they differ.
func unknownLike(layers []layer) cty.Value {
	ty := layers[0].Value.Type()
	if slices.ContainsFunc(layers, func(l layer) bool { return !l.Value.Type().Equals(ty) }) {
		return cty.DynamicVal
	}
	return cty.UnknownVal(ty)
}

// nullOf gives the last of some nulls that has a type.
func nullOf(nulls []layer) cty.Value {
	for _, l := range slices.Backward(nulls) {
		if l.Value.Type() != cty.DynamicPseudoType {
			return l.Value
		}
	}
	return value.Null
}
