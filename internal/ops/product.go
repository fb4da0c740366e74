package ops

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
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
	Options: []Param{valueOption, whereOption, omitOption},
	Returns: cty.DynamicPseudoType,
	compile: compileProduct,
}

func compileProduct(s *settings) job {
	const example = "{ table = var.tables, range = var.ranges }"
	q, sound := walk.NewQuery(), true
	var collections []walk.Node
	for name, n := range s.object("dimensions", example) {
		level := &walk.Level{
			Level:   pattern.Level{Name: name},
			Unnamed: fmt.Sprintf("Take one of its attributes into the key, such as {%s.name}.", name),
		}
		if !pattern.IsLevelName(name) {
			sound = !s.Faults.Add(fault.At(n.Place, "cannot be a level. %s", pattern.LevelNameRule))
		} else if clash := q.Add(q.Top, level); clash != "" {
			sound = !s.Faults.Add(fault.At(n.Place, "would give an entry two attributes called %q: each dimension has <name> and <name>_key. Rename it.", clash))
		}
		collections = append(collections, n)
	}
	if len(collections) == 0 && s.Clear() {
		s.Faults.Add(fault.At(fault.Root("dimensions"), "is empty. Name the collections to combine, such as %s.", example))
	}
	if !sound || len(collections) == 0 {
		q = nil
	}
	s.shape(q)

	return func(r *walk.Report) cty.Value {
		root := &walk.Binding{Node: s.data("dimensions")}
		for i, level := range q.Levels {
			root.Below = append(root.Below, level.Bind(r, root, collections[i]))
		}
		return q.Collect(r, root)
	}
}
