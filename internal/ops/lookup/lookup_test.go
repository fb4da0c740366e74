package lookup

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// resolve looks some references up for one request.
func resolve(t *testing.T, request, roles string, references ...string) (cty.Value, string) {
	t.Helper()
	want := Want{Tuple: true}
	for _, text := range references {
		reference, f := pattern.ParseReference(pattern.Source{Text: text, Place: fault.Root("references")})
		if f != nil {
			t.Fatal(f)
		}
		want.References = append(want.References, reference)
	}
	resolver, q, r := NewResolver(value.At(hcltest.Value(t, roles), fault.Root("roles"))), walk.NewQuery(), &fault.Report{}
	q.Add(nil, walk.Spec{Level: pattern.Level{Name: "request"}, Precount: resolver.Precount, Adds: []walk.Added{resolver.Add("found", want)}})
	result := q.Run(r, value.At(hcltest.Value(t, "{ r = "+request+" }"), fault.Root("requests")), value.At(cty.True, nil))
	return result.GetAttr("r").GetAttr("found"), r.Faults.String()
}

// The engine takes "e" and a combining accent as "é", so both spellings are one place, which counts once.
func TestANameIsNormalisedOnceItIsPutTogether(t *testing.T) {
	got, faults := resolve(t, `{ letter = "e", accent = "\u0301" }`, `{ "é" = 1 }`, "{letter}{accent}", "é")
	if !got.RawEquals(hcltest.Value(t, `[1]`)) {
		t.Errorf("got %s, %s", hcltest.Show(got), faults)
	}
}

func TestTheLeftmostListVariesSlowest(t *testing.T) {
	got, faults := resolve(t, `{ a = ["y", "x"], b = [1, 2] }`, `{ x1 = "x1", x2 = "x2", y1 = "y1", y2 = "y2" }`, "{a}{b}")
	if !got.RawEquals(hcltest.Value(t, `["y1", "y2", "x1", "x2"]`)) {
		t.Errorf("got %s, %s", hcltest.Show(got), faults)
	}
}

func TestAnAbsentPlaceholderSettlesAnUnknownOne(t *testing.T) {
	if got, faults := resolve(t, `{ a = id }`, `{}`, "{a}.{b?}"); !got.RawEquals(cty.EmptyTupleVal) {
		t.Errorf("got %s, %s", hcltest.Show(got), faults)
	}
}

func TestListsAreCountedBeforeAnyIsFollowed(t *testing.T) {
	_, faults := resolve(t, `{ a = range(100), b = range(100), c = range(11) }`, `{}`, "missing", "{a}.{b}.{c}")
	if !strings.HasPrefix(faults, `requests["r"] has lists that multiply to 110,000`) {
		t.Errorf("got %s", faults)
	}
}
