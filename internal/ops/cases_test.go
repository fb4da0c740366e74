package ops

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// A testCase is the arguments of a call in HCL, and one thing to expect of it.
type testCase struct {
	args string
	// want is the whole result, and keys only its keys with a space between them.
	want, keys string
	// says are texts that the call's faults must hold.
	says []string
	// never is a text that they must not hold.
	never string
}

type cases map[string]testCase

// secret stands wherever a test puts a value that no message may quote.
const secret = "s3cret"

func says(texts ...string) []string { return texts }

func (all cases) run(t *testing.T, op *Operation) {
	t.Helper()
	for name, c := range all {
		t.Run(name, func(t *testing.T) {
			got, faults := op.Call(hcltest.Value(t, "["+c.args+"]").AsValueSlice())
			if strings.Contains(faults.String(), secret) || faults.Any() != (c.says != nil) {
				t.Fatalf("got %s and the faults: %s", hcltest.Show(got), faults)
			}
			switch {
			case c.says != nil:
				if c.never != "" && strings.Contains(faults.String(), c.never) {
					t.Errorf("want a fault that does not say %s\ngot: %s", c.never, faults)
				}
				for _, text := range c.says {
					if !strings.Contains(faults.String(), text) {
						t.Errorf("want a fault that says %s\ngot: %s", text, faults)
					}
				}
			case c.keys != "":
				if !got.IsKnown() || !slices.Equal(slices.Sorted(maps.Keys(got.AsValueMap())), strings.Fields(c.keys)) {
					t.Errorf("want the keys %s\ngot %s", c.keys, hcltest.Show(got))
				}
			default:
				if want := hcltest.Value(t, c.want); !got.RawEquals(want) {
					t.Errorf("want %s\n got %s", hcltest.Show(want), hcltest.Show(got))
				}
			}
		})
	}
}
