// Package value reads the values that users pass: what kind each is, what it holds, and where in its
// argument it stands.
//
// Maps and objects are treated alike, and so are lists, tuples and sets. Only a known value can be at
// fault: whatever is read from an unknown is unknown.
package value

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Null is the null of no type.
var Null = cty.NullVal(cty.DynamicPseudoType)

// IsMapping reports whether a type is a map or an object.
func IsMapping(ty cty.Type) bool { return ty.IsObjectType() || ty.IsMapType() }

// IsSequence reports whether a type is a list, tuple or set.
func IsSequence(ty cty.Type) bool { return ty.IsTupleType() || ty.IsListType() || ty.IsSetType() }

// KnownNotNull reports whether a value is known and not null.
func KnownNotNull(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

// IsKnownMapping reports whether a value is a map or an object that is known and not null.
func IsKnownMapping(v cty.Value) bool { return KnownNotNull(v) && IsMapping(v.Type()) }

// IsKnownNonMapping reports whether a value is known to be a string, number, bool, list or set.
func IsKnownNonMapping(v cty.Value) bool { return KnownNotNull(v) && !IsMapping(v.Type()) }

// IsKnownCollection reports whether a value is a collection of any kind that is known and not null. It may be empty.
func IsKnownCollection(v cty.Value) bool { return KnownNotNull(v) && !v.Type().IsPrimitiveType() }

// IsUnsettledSet reports whether a value is a set that holds an unknown. It has no order or length yet: the set of
// "a" and an unknown has only one element if that turns out to be "a".
func IsUnsettledSet(v cty.Value) bool { return v.Type().IsSetType() && !v.IsWhollyKnown() }

// MayBeNull reports whether a value is unknown and could turn out null.
func MayBeNull(v cty.Value) bool { return !v.IsKnown() && !v.Range().DefinitelyNotNull() }

// MayBeScalar reports whether a value is, or could turn out to be, a string, number or bool.
func MayBeScalar(v cty.Value) bool {
	return v.Type().IsPrimitiveType() || v.Type() == cty.DynamicPseudoType
}

// ElementsUnknown reports whether a value is unknown, and its type does not say which elements it has.
// An object or tuple that cannot be null has those of its type.
func ElementsUnknown(v cty.Value) bool {
	if v.IsKnown() {
		return false
	}
	return MayBeNull(v) || v.Type().IsCollectionType()
}

// Blank reports whether a value is null, or text that holds only spaces, as an empty CSV cell does.
func Blank(v cty.Value) bool {
	if !KnownNotNull(v) {
		return v.IsNull()
	}
	return v.Type() == cty.String && strings.TrimSpace(v.AsString()) == ""
}

// Empty reports whether a value is a known list or map that has no elements.
func Empty(v cty.Value) bool {
	return IsKnownCollection(v) && v.LengthInt() == 0
}

// IsOneHeader reports whether a value is what csvdecode makes of a file whose lines end in a lone carriage return:
// a list of no rows, whose type has the whole file as the names of its attributes.
func IsOneHeader(v cty.Value) bool {
	isListOfObjects := v.Type().IsListType() && v.Type().ElementType().IsObjectType()
	if !isListOfObjects || !Empty(v) {
		return false
	}
	for name := range v.Type().ElementType().AttributeTypes() {
		if strings.Contains(name, "\r") {
			return true
		}
	}
	return false
}

// MayBeBlank reports whether a value is unknown and could turn out blank.
func MayBeBlank(v cty.Value) bool {
	if isUnknownText := !v.IsKnown() && v.Type() == cty.String; !isUnknownText {
		return MayBeNull(v)
	}
	return MayBeNull(v) || strings.TrimSpace(v.Range().StringPrefix()) == ""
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

// List makes a list of some elements of a type, which may be none.
func List(ty cty.Type, elements []cty.Value) cty.Value {
	if len(elements) == 0 {
		return cty.ListValEmpty(ty)
	}
	return cty.ListVal(elements)
}
