package wire

import (
	"reflect"
	"strconv"
	"testing"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/workload"
)

// The engine is at the other end, with cty's codec.
func agreesWithCty(t *testing.T, v cty.Value, ty cty.Type) {
	t.Helper()
	theirs, err := msgpack.Marshal(v, ty)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Decode(theirs, ty); err != nil || !got.RawEquals(v) {
		t.Errorf("decoding %#v gave %#v, %v", v, got, err)
	}
	ours, err := Encode(v, ty)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := msgpack.Unmarshal(ours, ty); err != nil || !got.RawEquals(v) {
		t.Errorf("encoding %#v gave %#v, %v", v, got, err)
	}
}

func TestEveryKindOfValue(t *testing.T) {
	agreesWithCty(t, cty.NullVal(cty.Tuple(nil)), cty.DynamicPseudoType)
	for _, source := range []string{
		`"a"`, `1`, `true`, `null`, `unknown`, `id`, `{}`, `[]`, `tolist(["a", "b"])`, `null_like(tomap({ a = [1] }))`,
		`{ a = [null, unknown, toset([id, "b"])], b = tomap({ c = tolist([{}]) }), d = unknown_like({ e = [] }) }`,
		`[0, -1, 127, 128, -33, 65536, 9223372036854775807, -9223372036854775808, 9223372036854775808, 1e30, 0.5, 1 / 3]`,
		`{ a = null_like({ b = 1 }), c = unknown_like({ d = 1 }), e = tolist([{ f = false }, null]), g = toset([{ h = id }]) }`,
	} {
		v := hcltest.Value(t, source)
		agreesWithCty(t, v, cty.DynamicPseudoType)
		agreesWithCty(t, v, v.Type())
	}
}

func TestAnObjectOfManyAttributes(t *testing.T) {
	attributes := map[string]cty.Value{}
	for i := range manyAttributes {
		attributes[strconv.Itoa(i)] = cty.NumberIntVal(int64(i))
	}
	agreesWithCty(t, cty.ObjectVal(attributes), cty.DynamicPseudoType)
}

// Most of an argument's memory would otherwise go to copies of one type.
func TestObjectsThatAreAlikeShareTheirType(t *testing.T) {
	encoded, _ := Encode(hcltest.Value(t, `{ a = { zone = "x" }, b = { zone = "y" } }`), cty.DynamicPseudoType)
	v, err := Decode(encoded, cty.DynamicPseudoType)
	if err != nil {
		t.Fatal(err)
	}
	attributesOf := func(name string) uintptr {
		return reflect.ValueOf(v.GetAttr(name).Type().AttributeTypes()).Pointer()
	}
	if attributesOf("a") != attributesOf("b") {
		t.Error("each has a type of its own")
	}
}

func FuzzAttributeNames(f *testing.F) {
	for _, name := range []string{"", `"\`, "\n\x00\x7f", "é\u2028😀<", ","} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		agreesWithCty(t, cty.ObjectVal(map[string]cty.Value{string([]rune(name)): cty.True}), cty.DynamicPseudoType)
	})
}

// No text makes parseType panic, and it reads cty's spelling of each type that it gives as that type.
func FuzzTypes(f *testing.F) {
	for _, text := range []string{
		`["tuple",["bool","bool",["list","bool"],["list","bool"],["list","string"],["tuple",[]]]]`,
		` [ "object" , { "a\"\\" : "number" , "b" : ["object",{}] } , [ "b" ] ] `, `["set","dynamic"]`, `["object",{"a`,
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		ty, err := parseType(text)
		if err != nil || !utf8.Valid(text) {
			return
		}
		theirs, err := ctyjson.MarshalType(ty)
		if again, againErr := parseType(theirs); err != nil || againErr != nil || !again.Equals(ty) {
			t.Errorf("%s gave %#v, and %s gave %#v, %v", text, ty, theirs, again, againErr)
		}
	})
}

func TestTypesWithSpacesAndOptionalAttributes(t *testing.T) {
	got, err := parseType([]byte(` [ "object" , { "a\u0022" : "number" , "b" : [ "tuple" , [ "bool" , "bool" ] ] } , [ "b" ] ] `))
	if want := hcltest.Value(t, `{ "a\"" = 1, b = [true, true] }`).Type(); err != nil || !got.Equals(want) {
		t.Errorf("got %#v, %v", got, err)
	}
}

func TestMalformedTypes(t *testing.T) {
	for _, text := range []string{`"text"`, `["list"]`, `["bag","bool"]`, `["object",{"a":1}]`, `["tuple",[null]]`, `["set",`, `"bool"]`, `"\x"`, `["tuple",["bool""bool"]]`} {
		if ty, err := parseType([]byte(text)); err == nil {
			t.Errorf("%s gave %#v", text, ty)
		}
	}
}

// BenchmarkCodecs sets this package beside cty's own codec, on 1,000 networks of ten subnets.
func BenchmarkCodecs(b *testing.B) {
	v := workload.Networks(10_000)
	encoded, err := Encode(v, cty.DynamicPseudoType)
	for _, codec := range []struct {
		name   string
		decode func([]byte, cty.Type) (cty.Value, error)
		encode func(cty.Value, cty.Type) ([]byte, error)
	}{{"wire", Decode, Encode}, {"cty", msgpack.Unmarshal, msgpack.Marshal}} {
		b.Run("decode/"+codec.name, func(b *testing.B) {
			for b.Loop() && err == nil {
				_, err = codec.decode(encoded, cty.DynamicPseudoType)
			}
		})
		b.Run("encode/"+codec.name, func(b *testing.B) {
			for b.Loop() && err == nil {
				_, err = codec.encode(v, cty.DynamicPseudoType)
			}
		})
	}
	if err != nil {
		b.Fatal(err)
	}
}
