package merge

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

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
