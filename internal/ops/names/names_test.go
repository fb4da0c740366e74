package names

import (
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

func alphabet(text string) (Alphabet, *fault.Fault) {
	return ParseAlphabet(pattern.Source{Text: text, Place: fault.Root("allowed")})
}

// A changed name replaces a live resource: add rows to this table, and never edit one. The digits are from sha256sum.
func TestNamesNeverChange(t *testing.T) {
	for _, c := range []struct {
		allowed, separator string
		length             int
		wanted, want       string
	}{
		{DefaultAllowed, "-", 32, "Acme Shop/live", "Acme-Shop-live"},
		{DefaultAllowed, "-", 32, " --a__b - c/ ", "a-b---c"},
		{DefaultAllowed, "-", 32, "café über", "caf-ber"},
		{DefaultAllowed, "-", 8, "abcdefgh", "abcdefgh"},
		{DefaultAllowed, "-", 8, "abcdefghi", "a-19cc02"},
		{DefaultAllowed, "-", 12, "live/web/servers", "live-cb1837"},
		{DefaultAllowed, "", 12, "live/web/servers", "livewecb1837"},
		{DefaultAllowed, "-", 32, "日本", ""},
		{"a-z0-9", "", 24, "Birch Mill/test/uploads", "birchmilltestuploads"},
		{"a-z0-9", "", 24, "Birch Mill/test/uploads-archive", "birchmilltestuploaa5fa87"},
		{"a-z0-9_", "_", 16, "İ Read-Only Users.EU", "read_only_0c3039"},
		{"-a-z0-9.", "-", 32, ".Web.Example_Test", ".web.example-test"},
		{"a-z0-9X", "", 32, "aXbYc", "aXbc"},
	} {
		allowed, f := alphabet(c.allowed)
		rules := Rules{Allowed: allowed, Separator: c.separator, MaxLength: c.length}
		if got := rules.Make(c.wanted); got != c.want || f != nil {
			t.Errorf("%+v: got %q, %v", c, got, f)
		}
	}
}

func TestAlphabetsThatAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"": "must hold", "a-z1-9": "must hold", "a-z0-9é": "not ASCII", "[a-z0-9]+": "regular expression", "a-z-0-9": "in no range", "a-z0-9_-.": "runs backwards",
	} {
		if _, f := alphabet(text); f == nil || !strings.Contains(f.String(), want) {
			t.Errorf("%q: want a fault that says %s, got %v", text, want, f)
		}
	}
}
