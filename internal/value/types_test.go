package value

import (
	"reflect"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

func TestManyObjectsThatAreAlikeShareAType(t *testing.T) {
	sharer := TypeSharer{seen: fewObjects - 2}
	var lastType uintptr
	for _, c := range []struct {
		object string
		shares bool
	}{
		{`{ zone = "a" }`, false},
		{`{ zone = "b" }`, false},
		{`{ zone = "c" }`, true},
		{`{ zone = 1 }`, false},
		{`{ zone = unknown }`, false},
		{`{ zone = null }`, true},
	} {
		object := hcltest.Value(t, c.object)
		got := sharer.Share(object)
		if !got.RawEquals(object) {
			t.Errorf("%s became %s", c.object, hcltest.Show(got))
		}
		ownType := reflect.ValueOf(got.Type().AttributeTypes()).Pointer()
		if shares := ownType == lastType; shares != c.shares {
			t.Errorf("%s shares the type before it: %t, want %t", c.object, shares, c.shares)
		}
		lastType = ownType
	}
}
