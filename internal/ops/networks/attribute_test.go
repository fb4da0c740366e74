package networks

import (
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

func node(t *testing.T, source string) value.Node {
	return value.At(hcltest.Value(t, source), fault.Root("subnet"))
}

func TestNormalizeSubnet(t *testing.T) {
	itsDefault := node(t, `{ new_bits = 8, zone = "a" }`)
	for given, want := range map[string]string{
		`"10.0.0.0/24"`:                    `{ cidr_block = "10.0.0.0/24" }`,
		`id`:                               `{ cidr_block = id }`,
		`unknown`:                          `unknown`,
		`{ new_bits = " ", note = "" }`:    `{ new_bits = null_like(""), note = "" }`,
		`{ zone = id, name = id }`:         `{ zone = unknown_like(""), name = id }`,
		`tomap({ zone = "b", note = "" })`: `tomap({ zone = "b", note = "" })`,
	} {
		if got := NormalizeSubnet(node(t, given), itsDefault); !got.Value.RawEquals(hcltest.Value(t, want)) {
			t.Errorf("%s: want %s, got %s", given, want, hcltest.Show(got.Value))
		}
	}
}
