// Package wire encodes and decodes values as the plugin protocol carries them: MessagePack, with a value of
// no declared type preceded by its type in JSON.
//
// The content goes through cty's own codec, which keeps an unknown's refinements. The type does not: cty
// scans its JSON again at every level of nesting, and an object's type names each of its attributes. On
// 10,000 subnets, BenchmarkCodecs shows this package decoding about three times as fast as cty alone, and
// encoding about twice as fast.
package wire

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	rawmsgpack "github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"
)

// typedValue starts the array of a type and a value.
var typedValue = []byte{msgpcode.FixedArrayLow | 2}

// A NameError is the name of an attribute that is not UTF-8. A type in JSON cannot hold one.
type NameError string

func (e NameError) Error() string { return fmt.Sprintf("the name %q is not UTF-8", string(e)) }

// MessagePack gives the MessagePack of a value that came either as that or as JSON, which the protocol allows too.
func MessagePack(packed, text []byte, ty cty.Type) ([]byte, error) {
	if len(packed) > 0 {
		return packed, nil
	}
	v, err := ctyjson.Unmarshal(text, ty)
	if err != nil {
		return nil, err
	}
	return msgpack.Marshal(v, ty)
}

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
	v, err := msgpack.Unmarshal(encoded, ty)
	if err != nil {
		// The engine has written U+FFFD for each bad byte in the type, and the bytes themselves in the content.
		return v, cmp.Or(findName(ty, func(name string) bool { return strings.Contains(name, string(utf8.RuneError)) }), err)
	}
	return v, nil
}

// Encode writes a value of a declared type.
func Encode(v cty.Value, ty cty.Type) ([]byte, error) {
	if ty != cty.DynamicPseudoType || v.Type() == cty.DynamicPseudoType {
		return msgpack.Marshal(v, ty)
	}
	text := appendType(nil, v.Type())
	if !utf8.Valid(text) {
		return nil, findName(v.Type(), func(name string) bool { return !utf8.ValidString(name) })
	}
	content, err := msgpack.Marshal(v, v.Type())
	if err != nil {
		return nil, err
	}
	return rawmsgpack.Marshal([]any{text, rawmsgpack.RawMessage(content)})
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
