package value

import (
	"maps"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

// MayEqual reports whether two values of one type could be equal once their unknowns resolve.
// Value.Equals gives up at the first unknown that it meets, in map order.
func MayEqual(a, b cty.Value) bool {
	switch ty := a.Type(); {
	case !a.IsKnown() || !b.IsKnown():
		return true
	case a.IsNull() || b.IsNull():
		return a.IsNull() == b.IsNull()
	case IsMapping(ty) && IsMapping(b.Type()):
		return a.LengthInt() == b.LengthInt() && maps.EqualFunc(a.AsValueMap(), b.AsValueMap(), MayEqual)
	case ty.IsSetType() && (!a.IsWhollyKnown() || !b.IsWhollyKnown()):
		return true
	case IsSequence(ty) && IsSequence(b.Type()):
		return a.LengthInt() == b.LengthInt() && slices.EqualFunc(a.AsValueSlice(), b.AsValueSlice(), MayEqual)
	default:
		return a.RawEquals(b)
	}
}

// Fingerprint gives text that two wholly known values share exactly if they are equal. A map equals an
// object with the same elements, a list equals such a tuple, and all nulls are equal.
func Fingerprint(v cty.Value) string { return string(appendFingerprint(nil, v)) }

func appendFingerprint(text []byte, v cty.Value) []byte {
	switch ty := v.Type(); {
	case v.IsNull():
		return append(text, "null"...)
	case ty == cty.String:
		return strconv.AppendQuote(text, v.AsString())
	case ty.IsPrimitiveType():
		name, _ := AsName(v)
		return append(text, name.AsString()...)
	case IsMapping(ty):
		text = append(text, '{')
		for key, element := range v.Elements() {
			text = append(appendFingerprint(appendFingerprint(text, key), element), ',')
		}
		return append(text, '}')
	default:
		text = append(text, '[')
		for _, element := range v.Elements() {
			text = append(appendFingerprint(text, element), ',')
		}
		return append(text, ']')
	}
}
