package wire

import (
	"bytes"
	"math/big"
	"slices"
	"unicode/utf8"

	rawmsgpack "github.com/vmihailenco/msgpack/v5"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
)

// Encode writes a value of a declared type.
func Encode(v cty.Value, ty cty.Type) ([]byte, error) {
	if ty != cty.DynamicPseudoType || v.Type() == cty.DynamicPseudoType {
		return msgpack.Marshal(v, ty)
	}
	var e encoder
	e.packer = rawmsgpack.NewEncoder(&e.content)
	e.writeTyped(v)
	if e.err != nil {
		return nil, e.err
	}
	if !utf8.Valid(e.typeText.Bytes()) {
		return nil, findName(v.Type(), func(name string) bool { return !utf8.ValidString(name) })
	}
	var header bytes.Buffer
	header.Write(typedValue)
	err := rawmsgpack.NewEncoder(&header).EncodeBytesLen(e.typeText.Len())
	return slices.Concat(header.Bytes(), e.typeText.Bytes(), e.content.Bytes()), err
}

// An encoder writes a value's type and its content side by side. Every entry of a result has a type of its own in
// memory, so each further walk over them would cost as much again.
//
// The order in which it writes an object's attributes means nothing to the engine.
type encoder struct {
	typeText typeWriter
	content  bytes.Buffer
	packer   *rawmsgpack.Encoder // writes to content
	err      error
}

// check keeps the first error, so that the steps of a walk need not pass one on.
func (e *encoder) check(err error) {
	if e.err == nil {
		e.err = err
	}
}

// writeTyped writes a value's type and its content.
func (e *encoder) writeTyped(v cty.Value) {
	ty := v.Type()
	hasAttributes := ty.IsObjectType() && !v.IsNull()
	if !hasAttributes || !v.IsKnown() {
		e.typeText.writeType(ty)
		e.writeContent(v)
		return
	}
	e.check(e.packer.EncodeMapLen(len(ty.AttributeTypes())))
	e.typeText.writeObject(ty, func(name string) {
		e.check(e.packer.EncodeString(name))
		e.writeTyped(v.GetAttr(name))
	})
}

// writeContent writes a value whose type has been written. It leaves all but the everyday cases to cty.
func (e *encoder) writeContent(v cty.Value) {
	switch ty := v.Type(); {
	case !v.IsKnown():
		e.writeWithCty(v)
	case v.IsNull():
		e.check(e.packer.EncodeNil())
	case ty == cty.String:
		e.check(e.packer.EncodeString(v.AsString()))
	case ty == cty.Bool:
		e.check(e.packer.EncodeBool(v.True()))
	case ty == cty.Number:
		if whole, accuracy := v.AsBigFloat().Int64(); accuracy == big.Exact {
			e.check(e.packer.EncodeInt(whole))
		} else {
			e.writeWithCty(v)
		}
	case ty.IsObjectType():
		e.check(e.packer.EncodeMapLen(len(ty.AttributeTypes())))
		for name := range ty.AttributeTypes() {
			e.check(e.packer.EncodeString(name))
			e.writeContent(v.GetAttr(name))
		}
	case ty.IsMapType():
		e.check(e.packer.EncodeMapLen(v.LengthInt()))
		for key, element := range v.Elements() {
			e.writeContent(key)
			e.writeContent(element)
		}
	default: // a list, a set or a tuple
		e.check(e.packer.EncodeArrayLen(v.LengthInt()))
		for _, element := range v.Elements() {
			e.writeContent(element)
		}
	}
}

func (e *encoder) writeWithCty(v cty.Value) {
	encoded, err := msgpack.Marshal(v, v.Type())
	e.check(err)
	e.content.Write(encoded)
}
