package wire

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// appendType writes an object's attributes in map order, which means nothing to the engine.
func appendType(text []byte, ty cty.Type) []byte {
	switch {
	case ty.IsObjectType():
		text = append(text, `["object",{`...)
		for name, attr := range ty.AttributeTypes() {
			text = append(appendType(append(appendName(text, name), ':'), attr), ',')
		}
		return append(bytes.TrimSuffix(text, []byte(",")), "}]"...)
	case ty.IsTupleType():
		text = append(text, `["tuple",[`...)
		for _, element := range ty.TupleElementTypes() {
			text = append(appendType(text, element), ',')
		}
		return append(bytes.TrimSuffix(text, []byte(",")), "]]"...)
	case ty.IsListType():
		return append(appendType(append(text, `["list",`...), ty.ElementType()), ']')
	case ty.IsMapType():
		return append(appendType(append(text, `["map",`...), ty.ElementType()), ']')
	case ty.IsSetType():
		return append(appendType(append(text, `["set",`...), ty.ElementType()), ']')
	default:
		return appendName(text, ty.FriendlyName())
	}
}

func appendName(text []byte, name string) []byte {
	text = append(text, '"')
	for _, c := range []byte(name) {
		if c < ' ' || c == '"' || c == '\\' {
			text = fmt.Appendf(text, `\u%04x`, c)
		} else {
			text = append(text, c)
		}
	}
	return append(text, '"')
}

// findName gives the NameError of the first attribute in a type whose name is bad, or nil.
func findName(ty cty.Type, bad func(string) bool) (err error) {
	switch {
	case ty.IsObjectType():
		for _, name := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
			if bad(name) {
				return NameError(name)
			}
			if err = findName(ty.AttributeType(name), bad); err != nil {
				return err
			}
		}
	case ty.IsTupleType():
		for i := 0; i < ty.Length() && err == nil; i++ {
			err = findName(ty.TupleElementType(i), bad)
		}
	case ty.IsCollectionType():
		err = findName(ty.ElementType(), bad)
	}
	return err
}
