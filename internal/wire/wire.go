// Package wire encodes and decodes values as the plugin protocol carries them: MessagePack, with a value of
// no declared type preceded by its type in JSON.
//
// cty's own codec reads the content, and writes unknowns with their refinements. The rest is done here for speed: cty
// scans a type's JSON again at every level of nesting, and walks a value three times to write it. On 10,000 subnets,
// BenchmarkCodecs shows this package about three times as fast as cty alone, in either direction.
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

	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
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
func Decode(encoded []byte, declared cty.Type) (cty.Value, error) {
	rest, typed := bytes.CutPrefix(encoded, typedValue)
	if !typed || declared != cty.DynamicPseudoType {
		return decodeContent(encoded, declared)
	}
	reader := bytes.NewReader(rest)
	text, err := rawmsgpack.NewDecoder(reader).DecodeBytes()
	if err != nil {
		return cty.NilVal, err
	}
	ty, err := parseType(text)
	if err != nil {
		return cty.NilVal, err
	}
	v, err := decodeContent(rest[len(rest)-reader.Len():], ty)
	if err != nil {
		return cty.NilVal, err
	}
	// In the type that parseType gives, siblings that are alike share one.
	return value.WithType(v, ty), nil
}

func decodeContent(encoded []byte, ty cty.Type) (cty.Value, error) {
	v, err := msgpack.Unmarshal(encoded, ty)
	if err != nil {
		// The engine has written U+FFFD for each bad byte in the type, and the bytes themselves in the content.
		return v, cmp.Or(findName(ty, func(name string) bool { return strings.Contains(name, string(utf8.RuneError)) }), err)
	}
	return v, nil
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
