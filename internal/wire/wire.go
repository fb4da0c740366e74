// Package wire encodes and decodes values as the plugin protocol carries them: MessagePack, with a value of
// no declared type preceded by its type in JSON.
//
// The content goes through cty's own codec, which keeps an unknown's refinements. The type does not: cty
// scans its JSON again at every level of nesting, and since an object's type names each of its attributes,
// that would be half the cost of a large call.
package wire

import (
	"bytes"

	rawmsgpack "github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
)

// typedValue starts the array of a type and a value.
var typedValue = []byte{msgpcode.FixedArrayLow | 2}

// Decode reads a value of a declared type.
func Decode(encoded []byte, ty cty.Type) (cty.Value, error) {
	if rest, typed := bytes.CutPrefix(encoded, typedValue); typed && ty == cty.DynamicPseudoType {
		reader := bytes.NewReader(rest)
		text, err := rawmsgpack.NewDecoder(reader).DecodeBytes()
		if err != nil {
			return cty.NilVal, err
		}
		if ty, err = parseType(text); err != nil {
			return cty.NilVal, err
		}
		encoded = rest[len(rest)-reader.Len():]
	}
	return msgpack.Unmarshal(encoded, ty)
}

// Encode writes a value of a declared type.
func Encode(v cty.Value, ty cty.Type) ([]byte, error) {
	if ty != cty.DynamicPseudoType || v.Type() == cty.DynamicPseudoType {
		return msgpack.Marshal(v, ty)
	}
	content, err := msgpack.Marshal(v, v.Type())
	if err != nil {
		return nil, err
	}
	return rawmsgpack.Marshal([]any{appendType(nil, v.Type()), rawmsgpack.RawMessage(content)})
}

// A Block is the attributes of a configuration or state, each still encoded.
type Block map[string]rawmsgpack.RawMessage

// Split takes a block apart, without copying it.
func Split(encoded []byte) (Block, error) {
	reader := bytes.NewReader(encoded)
	decoder := rawmsgpack.NewDecoder(reader)
	count, err := decoder.DecodeMapLen()
	block := Block{}
	for i := 0; i < count && err == nil; i++ {
		var name string
		if name, err = decoder.DecodeString(); err == nil {
			start := len(encoded) - reader.Len()
			err = decoder.Skip()
			block[name] = encoded[start : len(encoded)-reader.Len()]
		}
	}
	return block, err
}

// Join puts a block together.
func (b Block) Join() ([]byte, error) { return rawmsgpack.Marshal(b) }
