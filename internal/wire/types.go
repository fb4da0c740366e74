package wire

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// A typeWriter writes types in JSON, such as ["object",{"ports":["list","number"]}].
type typeWriter struct{ bytes.Buffer }

func (w *typeWriter) writeType(ty cty.Type) {
	switch {
	case ty.IsObjectType():
		w.writeObject(ty, func(name string) { w.writeType(ty.AttributeType(name)) })
	case ty.IsTupleType():
		w.WriteString(`["tuple",[`)
		for i, element := range ty.TupleElementTypes() {
			if i > 0 {
				w.WriteByte(',')
			}
			w.writeType(element)
		}
		w.WriteString("]]")
	case ty.IsListType():
		w.writeCollection(`["list",`, ty)
	case ty.IsMapType():
		w.writeCollection(`["map",`, ty)
	case ty.IsSetType():
		w.writeCollection(`["set",`, ty)
	default:
		w.writeName(ty.FriendlyName())
	}
}

// manyAttributes is the size from which an object is written in the order of its names. The entries of a result were
// made in about that order, and lie so in memory: reading them in map order takes half as long again.
const manyAttributes = 100

// writeObject writes an object type, but for the type of each attribute, which it leaves to writeAttribute.
func (w *typeWriter) writeObject(ty cty.Type, writeAttribute func(name string)) {
	w.WriteString(`["object",{`)
	separator := ""
	write := func(name string) {
		w.WriteString(separator)
		w.writeName(name)
		w.WriteByte(':')
		writeAttribute(name)
		separator = ","
	}
	if attributes := ty.AttributeTypes(); len(attributes) < manyAttributes {
		for name := range attributes {
			write(name)
		}
	} else {
		for _, name := range slices.Sorted(maps.Keys(attributes)) {
			write(name)
		}
	}
	w.WriteString("}]")
}

func (w *typeWriter) writeCollection(opening string, ty cty.Type) {
	w.WriteString(opening)
	w.writeType(ty.ElementType())
	w.WriteByte(']')
}

// writeName writes a JSON string. Unlike encoding/json, it keeps bytes that are not UTF-8, so that Encode finds them.
func (w *typeWriter) writeName(name string) {
	text := append(w.AvailableBuffer(), '"')
	for _, c := range []byte(name) {
		if c < ' ' || c == '"' || c == '\\' {
			text = fmt.Appendf(text, `\u%04x`, c)
		} else {
			text = append(text, c)
		}
	}
	w.Write(append(text, '"'))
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
