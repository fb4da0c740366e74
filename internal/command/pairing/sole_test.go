package pairing

import (
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
)

func TestSole(t *testing.T) {
	a, b := &facts.Object{ID: 1}, &facts.Object{ID: 2}
	for name, test := range map[string]struct {
		sole Sole
		want *facts.Object
	}{
		"none":                  {SoleOf(), nil},
		"one":                   {SoleOf(a), a},
		"one, twice":            {SoleOf(a).And(SoleOf(a, a)), a},
		"two":                   {SoleOf(a, b), nil},
		"two, and then one":     {SoleOf(a, b).And(SoleOf(a)), nil},
		"one that is contested": {SoleOf(a).And(Contested), nil},
		"contested before it":   {Contested.And(SoleOf(a)), nil},
	} {
		if got := test.sole.Get(); got != test.want {
			t.Errorf("%s gives %v", name, got)
		}
	}
}
