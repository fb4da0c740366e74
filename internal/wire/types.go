package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

var (
	namedTypes      = map[string]cty.Type{"string": cty.String, "number": cty.Number, "bool": cty.Bool, "dynamic": cty.DynamicPseudoType}
	collectionTypes = map[string]func(cty.Type) cty.Type{"list": cty.List, "map": cty.Map, "set": cty.Set}
	errNoType       = errors.New("not a type")
)

func parseType(text []byte) (cty.Type, error) {
	var tree any
	if err := json.Unmarshal(text, &tree); err != nil {
		return cty.NilType, err
	}
	return typeOf(tree)
}

// typeOf reads a name, or a kind and what it holds. An object's third item lists its optional attributes,
// which mean nothing in the type of a value.
func typeOf(tree any) (ty cty.Type, err error) {
	if name, ok := tree.(string); ok && namedTypes[name] != cty.NilType {
		return namedTypes[name], nil
	}
	items, _ := tree.([]any)
	if len(items) < 2 {
		return ty, errNoType
	}
	switch kind, _ := items[0].(string); kind {
	case "object":
		trees, _ := items[1].(map[string]any)
		attrs := make(map[string]cty.Type, len(trees))
		for name, attr := range trees {
			if attrs[name], err = typeOf(attr); err != nil {
				return ty, err
			}
		}
		return cty.Object(attrs), nil
	case "tuple":
		trees, _ := items[1].([]any)
		elements := make([]cty.Type, len(trees))
		for i, element := range trees {
			if elements[i], err = typeOf(element); err != nil {
				return ty, err
			}
		}
		return cty.Tuple(elements), nil
	case "list", "map", "set":
		ty, err = typeOf(items[1])
		return collectionTypes[kind](ty), err
	default:
		return ty, errNoType
	}
}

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
