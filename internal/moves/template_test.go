package moves

import (
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

// An address that is accepted is spelt as HCL that names the same instance, and no text is a crash.
func FuzzAddress(f *testing.F) {
	for _, text := range []string{
		"a.b", " module . m ", `module.m["[{key}]\n\u0301"].a.b`, "module.m[{key}].module.n[1].a.b[0]", "a.b[{key}][0]", "[{key}]", `module.m[true].a.b`, "module.m[1e99999999].a.b",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		address, wrong := ParseTemplate(pattern.Source{Text: text, Place: fault.Root("address")})
		spelt := address.instance("{key}")
		if wrong != nil || len(spelt) > limit.MaxPatternSize {
			return
		}
		if again, wrong := ParseTemplate(pattern.Source{Text: spelt, Place: fault.Root("address")}); wrong != nil || again != address {
			t.Fatalf("%q is %+v, but %q is %+v, %v", text, address, spelt, again, wrong)
		}
	})
}
