package walk

import (
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

type attrs = map[string]cty.Value

func copies(count int, element cty.Value) cty.Value {
	elements := attrs{}
	for i := range count {
		elements["n"+strconv.Itoa(i)] = element
	}
	return cty.ObjectVal(elements)
}

func TestWhatIsInheritedIsCountedBeforeItIsMerged(t *testing.T) {
	leaf := cty.ObjectVal(attrs{"tags": copies(1, cty.True), "on": cty.True})
	parentOf := func(children cty.Value, on bool) cty.Value {
		return cty.ObjectVal(attrs{"sub": children, "on": cty.BoolVal(on)})
	}
	// Each of 6,000 leaves would get its own copy of the root's 1,000 tags.
	for name, c := range map[string]struct {
		children          cty.Value
		filtered, refused bool
	}{
		"one family":                     {children: copies(6000, leaf), refused: true},
		"many small families":            {children: copies(100, parentOf(copies(60, leaf), true)), refused: true},
		"one family under a condition":   {children: copies(6000, leaf), filtered: true, refused: true},
		"a family that a condition cuts": {children: copies(1, parentOf(copies(6000, leaf), false)), filtered: true},
	} {
		t.Run(name, func(t *testing.T) {
			q := NewQuery()
			node, _ := q.Add(nil, Spec{Level: pattern.Level{Name: "node"}, Nesting: &Nesting{Children: pattern.Attrs{{Name: "sub"}}, Separator: "/"}})
			node.Inherit(pattern.Attrs{{Name: "tags"}}, source("tags"))
			if c.filtered {
				q.Filter(Condition{Part: pattern.Part{Head: "node", Attrs: pattern.Attrs{{Name: "on"}}}})
			}
			root := cty.ObjectVal(attrs{"tags": copies(1000, cty.True), "sub": c.children, "on": cty.True})
			got, r := runOn(q, copies(1, root))
			if refused := strings.Contains(r.Faults.String(), "the limit is 5,000,000"); refused != c.refused || value.KnownNotNull(got) == refused {
				t.Errorf("want a refusal: %v, got the faults: %s", c.refused, &r.Faults)
			}
			if q.filled > 100 {
				t.Errorf("%d values were merged", q.filled)
			}
		})
	}
}
