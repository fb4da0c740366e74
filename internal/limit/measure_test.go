package limit

import (
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

func TestSizeIsWithinAFactorOfTwo(t *testing.T) {
	for _, source := range []string{
		`"some text that is longer than its type"`,
		`{ name = "a", tags = tomap({ team = "x", owner = "y" }), on = true, none = null }`,
		`tolist([for i in [1, 2, 3, 4, 5, 6, 7, 8] : { n = i, big = i * 1000000, third = i / 3 }])`,
		`toset([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26])`,
		`[id, unknown, unknown_like({ a = "", b = [1] }), [], {}]`,
	} {
		v := hcltest.Value(t, source)
		encoded, err := msgpack.Marshal(v, cty.DynamicPseudoType)
		if got := Size(v); err != nil || 2*got < len(encoded) || got > 2*len(encoded) {
			t.Errorf("%s: estimated %d bytes of %d, %v", source, got, len(encoded), err)
		}
	}
}

func TestFigure(t *testing.T) {
	for count, want := range map[float64]string{0: "0", 999: "999", 100_001: "100,001", 1e9: "1,000,000,000", 1e300: "more than 1,000,000,000,000,000"} {
		if got := Figure(count); got != want {
			t.Errorf("%g: got %s", count, got)
		}
	}
}
