package ops

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var product = &Operation{
	Name:    "product",
	Summary: "One entry for every combination of the elements of several collections.",
	Description: "Each dimension is a level: an entry has `<dimension>_key`, the element's name, and `<dimension>`, the element. " +
		"A null or empty dimension gives no entries.",
	Params: []Param{
		{"dimensions", cty.DynamicPseudoType, "The collections to combine, by name: `{ table = var.tables, range = var.ranges }`."},
		{"key", cty.String, "The template that builds each key, such as `\"{table}|{range}\"`."},
	},
	Options: walkOptions(""),
	Returns: cty.DynamicPseudoType,
	compile: func(s *settings) job {
		q := walk.NewQuery()
		if !s.readsCleanly(func() { s.addDimensions(q) }) || !s.given("dimensions") {
			q = nil
		}
		return s.walk(q, "dimensions")
	},
}

// addDimensions makes each dimension a level at the top.
func (s *settings) addDimensions(q *walk.Query) {
	const example = "{ table = var.tables, range = var.ranges }"
	empty := s.given("dimensions")
	for name, n := range s.object("dimensions", example) {
		empty = false
		_, clash := q.Add(nil, walk.Spec{
			Level:        pattern.Level{Name: name},
			Find:         func(*walk.Binding) (value.Node, *fault.Fault) { return n, nil },
			NoNameRemedy: fmt.Sprintf("Take one of its attributes into the key, such as {%s.name}.", name),
		})
		if !pattern.IsLevelName(name) {
			s.Faults.Add(fault.At(n.Place, "cannot be a level. %s", pattern.LevelNameRule))
		} else if clash != "" {
			s.Faults.Add(fault.At(n.Place, "would give an entry two attributes called %q: each dimension has <name> and <name>_key. Rename it.", clash))
		}
	}
	if empty && s.Clear() {
		s.Faults.Add(fault.At(fault.Root("dimensions"), "is empty. Name the collections to combine, such as %s.", example))
	}
}
