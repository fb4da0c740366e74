package value

import (
	"encoding/binary"
	"maps"
	"slices"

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
	case IsUnsettledSet(a), IsUnsettledSet(b):
		return true
	case IsSequence(ty) && IsSequence(b.Type()):
		return a.LengthInt() == b.LengthInt() && slices.EqualFunc(a.AsValueSlice(), b.AsValueSlice(), MayEqual)
	default:
		return a.RawEquals(b)
	}
}

// A Fingerprint is what two wholly known values share exactly if they are equal. A map equals an object with
// the same elements, a list equals such a tuple, and all nulls are equal.
type Fingerprint struct {
	Text []byte
	// Values counts the value itself and all that it holds.
	Values int
}

// Take makes it the fingerprint of a value. It reuses the room of Text.
func (f *Fingerprint) Take(v cty.Value) {
	f.Text, f.Values = f.Text[:0], 0
	f.add(v)
}

func (f *Fingerprint) add(v cty.Value) {
	f.Values++
	switch ty := v.Type(); {
	case v.IsNull():
		f.Text = append(f.Text, '~')
	case ty == cty.String:
		f.addText('"', v.AsString())
	case ty.IsPrimitiveType():
		name, _ := AsName(v)
		f.addText('#', name.AsString())
	case IsMapping(ty):
		f.Text = append(f.Text, '{')
		for key, element := range v.Elements() {
			f.addText('=', key.AsString())
			f.add(element)
		}
		f.Text = append(f.Text, '}')
	default:
		f.Text = append(f.Text, '[')
		for _, element := range v.Elements() {
			f.add(element)
		}
		f.Text = append(f.Text, ']')
	}
}

// addText puts a text's length before it, so that nothing in it needs an escape.
func (f *Fingerprint) addText(kind byte, text string) {
	f.Text = binary.AppendUvarint(append(f.Text, kind), uint64(len(text)))
	f.Text = append(f.Text, text...)
}
