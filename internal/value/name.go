package value

import (
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
)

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

// Name reads the node as a name: see AsName.
func (n Node) Name() (cty.Value, *fault.Fault) {
	name, ok := AsName(n.Value)
	if !ok {
		return name, fault.At(n.Place, "is %s, which cannot be a name. Use a string, number or bool.", Describe(n.Value))
	}
	return name, nil
}

// CheckKey refuses a name that the engine could not take as a key.
func CheckKey(place *fault.Place, name string) *fault.Fault {
	if utf8.ValidString(name) {
		return nil
	}
	return fault.At(place, "gives the name %q, which is not UTF-8. %s", name, SaveAsUTF8)
}

// CheckKeyValue is CheckKey for a name that was a value, and not a map's key. White space around such a one is
// nearly always a slip, which would give its entry another key once it is corrected.
func CheckKeyValue(place *fault.Place, name string) *fault.Fault {
	if spelling.Trim(name) == name {
		return CheckKey(place, name)
	}
	return fault.At(place, "has white space at one end, and goes into a key. Take that out, as trimspace() does. "+
		"To keep a key that has it, make the name the key of a map.")
}

// SaveAsUTF8 is the remedy for text in another encoding.
const SaveAsUTF8 = `Save its source as UTF-8, or convert it: textdecodebase64(filebase64("names.txt"), "windows-1252").`

// Whole reads a whole number, which may be written as text. It is nil while the node is unknown.
func (n Node) Whole() (*big.Int, *fault.Fault) {
	v := n.Value
	if !v.IsKnown() {
		return nil, nil
	}
	if KnownNotNull(v) && v.Type() == cty.String {
		if number, err := cty.ParseNumberVal(strings.TrimSpace(v.AsString())); err == nil {
			v = number
		}
	}
	// Nothing here needs more bits than an address has, and "1e999999999" would take all memory.
	const mostBits = 256
	isNumber := !v.IsNull() && v.Type() == cty.Number
	isWhole := isNumber && v.AsBigFloat().IsInt()
	if !isWhole || v.AsBigFloat().MantExp(nil) > mostBits {
		return nil, fault.At(n.Place, "is not a whole number. Write one, such as 24 or \"24\".")
	}
	whole, _ := v.AsBigFloat().Int(nil)
	return whole, nil
}
