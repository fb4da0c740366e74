package value

import (
	"iter"
	"maps"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

// Names gives the attribute names of an object, or the keys of a known map, in no order.
func Names(v cty.Value) iter.Seq[string] {
	if v.Type().IsObjectType() {
		return maps.Keys(v.Type().AttributeTypes())
	}
	return func(yield func(string) bool) { maps.Keys(v.AsValueMap())(yield) }
}

// UnsortedEntries gives the elements of an object or a known map, in no order.
func UnsortedEntries(v cty.Value) iter.Seq2[string, cty.Value] {
	if v.Type().IsMapType() {
		return maps.All(v.AsValueMap())
	}
	return func(yield func(string, cty.Value) bool) {
		for name := range v.Type().AttributeTypes() {
			if !yield(name, v.GetAttr(name)) {
				return
			}
		}
	}
}

// Get gives what a value holds under a name, and whether it can hold anything there. What comes out
// of a null is null and what comes out of an unknown is unknown, of the type that a known value would
// give: so the type in a plan still holds at apply.
func Get(v cty.Value, name string) (cty.Value, bool) {
	ty, inner, possible := v.Type(), cty.DynamicPseudoType, false
	switch {
	case ty.IsMapType():
		inner, possible = ty.ElementType(), true
	case ty.IsObjectType() && ty.HasAttribute(name):
		inner, possible = ty.AttributeType(name), true
	}
	switch {
	case !v.IsKnown():
		return cty.UnknownVal(inner), possible || ty == cty.DynamicPseudoType
	case v.IsNull() || !possible:
	case ty.IsObjectType():
		return v.GetAttr(name), true
	case v.HasIndex(cty.StringVal(name)).True():
		return v.Index(cty.StringVal(name)), true
	}
	return cty.NullVal(inner), false
}

// HasAttrAt reports whether a value is known to have something at the end of some steps.
func HasAttrAt(v cty.Value, steps pattern.Attrs) bool {
	for _, step := range steps {
		inner, found := Get(v, step.Name)
		if !found || !v.IsKnown() {
			return false
		}
		v = inner
	}
	return true
}

// Without returns a value less the attribute that the steps lead to. If it has none, it is returned as it is.
func Without(v cty.Value, steps pattern.Attrs) cty.Value {
	if !HasAttrAt(v, steps) {
		return v
	}
	attrs, name := v.AsValueMap(), cty.NormalizeString(steps[0].Name)
	if len(steps) == 1 {
		delete(attrs, name)
	} else {
		attrs[name] = Without(attrs[name], steps[1:])
	}
	return cty.ObjectVal(attrs)
}
