package value

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

func TestMayEqual(t *testing.T) {
	for pair, want := range map[string]bool{
		`id, "a"`:                               true,
		`"a", "b"`:                              false,
		`null_like(""), null_like("")`:          true,
		`null_like(""), "a"`:                    false,
		`{ a = 1 }, null_like({ a = 1 })`:       false,
		`{ a = id, b = 1 }, { a = "x", b = 1 }`: true,
		`{ a = id, b = 1 }, { a = "x", b = 2 }`: false,
		`tomap({ a = id }), tomap({ b = id })`:  false,
		`tolist([id, "a"]), tolist(["b", "a"])`: true,
		`tolist([id, "a"]), tolist(["a", "b"])`: false,
		`tolist([id, "a"]), tolist(["a"])`:      false,
		`toset([id, "a"]), toset(["a"])`:        true,
		`toset([id, "b"]), toset(["b", "c"])`:   true,
		`toset(["a", "b"]), toset(["b", "a"])`:  true,
		`toset(["a", "b"]), toset(["a", "c"])`:  false,
		`[toset([id]), 1], [toset(["a"]), 2]`:   false,
	} {
		values := hcltest.Value(t, "["+pair+"]").AsValueSlice()
		if MayEqual(values[0], values[1]) != want || MayEqual(values[1], values[0]) != want {
			t.Errorf("%s: want %v", pair, want)
		}
	}
}

func TestDifferentValuesHaveDifferentFingerprints(t *testing.T) {
	seen := map[string]cty.Value{}
	for _, v := range hcltest.Value(t, `[null, "null", 1, "1", true, "true", [], {}, ["a", "b"], ["a\",\"b"], [["a"], "b"], [1, 1], [11], { a = "b" }, { ab = "" }]`).AsValueSlice() {
		var f Fingerprint
		f.Take(v)
		if other, taken := seen[string(f.Text)]; taken {
			t.Errorf("%s and %s have one fingerprint", hcltest.Show(v), hcltest.Show(other))
		}
		seen[string(f.Text)] = v
	}
}
