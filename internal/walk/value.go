package walk

import (
	"iter"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// IsMapping reports whether values of a type have named elements. Maps and objects are treated alike.
func IsMapping(ty cty.Type) bool { return ty.IsObjectType() || ty.IsMapType() }

// IsSequence reports whether a type is a list, tuple or set, which are treated alike.
func IsSequence(ty cty.Type) bool { return ty.IsTupleType() || ty.IsListType() || ty.IsSetType() }

// MayBeNull reports whether a value is unknown and could turn out null.
func MayBeNull(v cty.Value) bool { return !v.IsKnown() && !v.Range().DefinitelyNotNull() }

// mayBeScalar reports whether a value is, or could turn out to be, a string, number or bool.
func mayBeScalar(v cty.Value) bool {
	return v.Type().IsPrimitiveType() || v.Type() == cty.DynamicPseudoType
}

// Describe says what kind of value this is, without giving the value away.
func Describe(v cty.Value) string {
	switch ty := v.Type(); {
	case v.IsNull():
		return "null"
	case ty.IsObjectType():
		return "an object"
	case ty.IsMapType():
		return "a map"
	case ty.IsSetType():
		return "a set"
	case IsSequence(ty):
		return "a list"
	default:
		return "a " + ty.FriendlyName()
	}
}

// AsName spells a string, number or bool as tostring does. Null stays null and an unknown stays
// unknown. It reports false for a known value of any other type.
func AsName(v cty.Value) (cty.Value, bool) {
	switch {
	case v.Type() == cty.String:
		return v, true
	case v.IsNull():
		return cty.NullVal(cty.String), true
	case MayBeNull(v):
		return cty.UnknownVal(cty.String), true
	case !v.IsKnown():
		return cty.UnknownVal(cty.String).RefineNotNull(), true
	}
	name, err := convert.Convert(v, cty.String)
	return name, err == nil
}

// Names gives the attribute names of an object, or the keys of a known map, in no order.
func Names(v cty.Value) iter.Seq[string] {
	if v.Type().IsObjectType() {
		return maps.Keys(v.Type().AttributeTypes())
	}
	return func(yield func(string) bool) { maps.Keys(v.AsValueMap())(yield) }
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

// mayEqual reports whether two values of one type could be equal once their unknowns resolve.
// Value.Equals gives up at the first unknown that it meets, in map order.
func mayEqual(a, b cty.Value) bool {
	switch ty := a.Type(); {
	case !a.IsKnown() || !b.IsKnown():
		return true
	case a.IsNull() || b.IsNull():
		return a.IsNull() == b.IsNull()
	case IsMapping(ty) && IsMapping(b.Type()):
		return maps.EqualFunc(a.AsValueMap(), b.AsValueMap(), mayEqual)
	case ty.IsSetType() && (!a.IsWhollyKnown() || !b.IsWhollyKnown()):
		return true
	case IsSequence(ty) && IsSequence(b.Type()):
		return slices.EqualFunc(a.AsValueSlice(), b.AsValueSlice(), mayEqual)
	default:
		return a.RawEquals(b)
	}
}
