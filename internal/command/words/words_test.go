package words

import (
	"slices"
	"testing"
)

func TestOnlySeparatorsSplitWords(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"hub-web", "hub/web", true},
		{"Hub.web", "hub -> web", true},
		{"hub-2-web", "hub2/web", false},
		{"c++", "c#", false},
		{"*.example.com", "example.com", false},
	} {
		if same := slices.Equal(Of(test.a), Of(test.b)); same != test.same {
			t.Errorf("%q has %q, and %q has %q", test.a, Of(test.a), test.b, Of(test.b))
		}
	}
}

func TestFindTakesWholeWords(t *testing.T) {
	if got := Find("shop/workshop/shops/é-shop", "shop"); !slices.Equal(got, []int{0, 23}) {
		t.Errorf("got %v", got)
	}
}
