package limit

import "github.com/zclconf/go-cty/cty"

// Size estimates the bytes that a value takes on its way to the engine: its type as JSON, then its
// content as MessagePack.
func Size(v cty.Value) int { return typeSize(v.Type()) + contentSize(v) }

// AttrSize estimates what an attribute adds to an object, apart from its value. The name is written
// twice, in the type and in the content.
func AttrSize(name string) int { return 2*len(name) + len(`"":,`) + 1 }

// ObjectSize is what an object or tuple takes, apart from its attributes or elements.
const ObjectSize = len(`["object",{}]`) + 1

func typeSize(ty cty.Type) int {
	size := ObjectSize - 1
	switch {
	case ty.IsObjectType():
		for name, attr := range ty.AttributeTypes() {
			size += len(name) + len(`"":,`) + typeSize(attr)
		}
	case ty.IsTupleType():
		for _, element := range ty.TupleElementTypes() {
			size += 1 + typeSize(element)
		}
	case ty.IsCollectionType():
		size = len(`["list",]`) + typeSize(ty.ElementType())
	default:
		size = len(`"string"`)
	}
	return size
}

func contentSize(v cty.Value) int {
	size := 1
	switch ty := v.Type(); {
	case !v.IsKnown():
		size = 4
		if ty == cty.String {
			size += len(v.Range().StringPrefix())
		}
	case v.IsNull(), ty == cty.Bool:
	case ty == cty.String:
		size += len(v.AsString())
	case ty == cty.Number:
		size = numberSize(v)
	case ty.IsObjectType():
		for name := range ty.AttributeTypes() {
			size += 1 + len(name) + contentSize(v.GetAttr(name))
		}
	default:
		for key, element := range v.Elements() {
			if ty.IsMapType() {
				size += contentSize(key)
			}
			size += contentSize(element)
		}
	}
	return size
}

// numberSize follows the encoding: a small integer takes a byte or a few, and a number that no
// int64 or float64 holds exactly is written out as text.
func numberSize(v cty.Value) int {
	number := v.AsBigFloat()
	if bits := number.MantExp(nil); number.IsInt() && bits < 64 {
		return 1 + (bits+4)/8
	}
	return 2 + len(number.Text('f', -1))
}

// Nesting counts the collections that a value of this type can have inside one another.
func Nesting(ty cty.Type) int {
	deepest := 0
	switch {
	case ty.IsObjectType():
		for _, attr := range ty.AttributeTypes() {
			deepest = max(deepest, Nesting(attr))
		}
	case ty.IsTupleType():
		for _, element := range ty.TupleElementTypes() {
			deepest = max(deepest, Nesting(element))
		}
	case ty.IsCollectionType():
		deepest = Nesting(ty.ElementType())
	default:
		return 0
	}
	return 1 + deepest
}
