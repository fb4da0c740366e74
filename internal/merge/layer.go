package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A layer is one of the values that are merged at a place.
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
