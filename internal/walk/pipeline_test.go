package walk

import (
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// The hooks see each element in the order that the manual gives, and nothing of one that is left out.
func TestAnElementPassesThroughTheStepsInOrder(t *testing.T) {
	for filterLast, want := range map[bool]string{
		false: "normalize a, name a, derive a, add a, find in a, normalize b",
		true:  "normalize a, name a, derive a, add a, find in a, normalize b, name b, derive b, add b, find in b",
	} {
		var steps []string
		saw := func(step string, n value.Node) value.Node {
			steps = append(steps, step+" "+n.Value.GetAttr("name").AsString())
			return n
		}
		q := NewQuery()
		outer, _ := q.Add(nil, Spec{
			Level:     pattern.Level{Name: "outer"},
			Normalize: func(element, _ value.Node) value.Node { return saw("normalize", element) },
			NameListed: func(b *Binding) (value.Node, bool) {
				n, f := saw("name", b.Node()).Require("name")
				return n, f == nil
			},
			Derive: func(b *Binding) *fault.Fault {
				_, f := saw("derive", b.Node()).Require("on")
				return f
			},
			Adds:       []Added{{Name: "added", Of: func(b *Binding) value.Node { return saw("add", b.Node()) }}},
			FilterLast: filterLast,
		})
		q.Add(outer, Spec{Level: pattern.Level{Name: "inner"}, Find: func(b *Binding) (value.Node, *fault.Fault) { return saw("find in", b.Node()).Require("name") }})
		q.Default(source("outer"), value.At(object("on", cty.True), fault.Root("defaults")))
		q.Filter(Condition{Part: pattern.Part{Head: "outer", Attrs: pattern.Attrs{{Name: "on"}}}})

		got, r := runOn(q, hcltest.Value(t, `[{ name = "a" }, null, { name = "b", on = false }]`))
		if !r.Clear() || !slices.Equal(slices.Collect(value.Names(got)), []string{"a/a"}) || strings.Join(steps, ", ") != want {
			t.Errorf("with FilterLast %v, got %s, %s after: %s", filterLast, hcltest.Show(got), &r.Faults, strings.Join(steps, ", "))
		}
	}
}
