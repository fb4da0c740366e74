package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var flattenTree = &Operation{
	Name:    "flatten_tree",
	Summary: "One entry for every node of a tree, keyed by its names from the root down.",
	Description: "The one level is `node`. An entry has `name`, `path` (the names from the root down), `depth` (1 for a root), `parent_key` (null for a root) and `node`. " +
		"Without `children`, a map's elements are its children and its `node` is null; anything else, a list too, is a leaf.\n\n" +
		"A node that `where` or `unless` leaves out takes its descendants with it. " +
		"`inherit`, `attributes` and `defaults` need `children`. List that attribute in `attributes`, which then catches a misspelling of it in the call or in the data.",
	Params: []Param{{"input", cty.DynamicPseudoType, "The roots of the tree."}},
	Options: walkOptions(example{
		level: "node", attr: "owner", flag: "archived",
		key: "{node}", defaultKey: "That one keys each node by its own name, so that a node can move to another parent. `parent_key` follows the key. The default joins the names from the root down.",
	},
		Param{"separator", cty.String, "What joins the names in the default key, in place of `/`. It cannot go with `key`."},
		Param{"children", cty.String, "The attribute that holds a node's children. It may be missing, and is left out of `node`."},
		nameOption,
		Param{"inherit", cty.DynamicPseudoType, "Attributes that pass down the tree, such as `[\"tags\", \"roles\"]`. " +
			"Each is the merge of the default, the ancestors' values and the node's own, in that order, before `where` sees it."},
		Param{listsOption.Name, listsOption.Type, "How `inherit` merges lists. " + listsChoices + " Under the last two, an inherited attribute that holds a lone value is always a list of one."},
	),
	Returns: cty.DynamicPseudoType,
	compile: compileTree,
}

func compileTree(s *settings) job {
	namedBy, nameSource := s.attrs("name")
	children, childrenSource := s.attrs("children")
	nesting := &walk.Nesting{Children: children, Separator: "/", Lists: s.lists()}
	if separator, ok := s.text("separator"); ok {
		nesting.Separator = separator.Text
		if _, keyed := s.setting("key"); keyed {
			s.Faults.Add(fault.At(separator.Place, "joins the names in the default key, so it has no meaning beside the option key. Keep one."))
		}
	}
	s.needs("children", "needs the option children: without it every attribute of a node is a child. Add children = \"children\", or whichever attribute holds them.",
		"name", "inherit", "attributes", "defaults")
	s.needs("inherit", "says how inherit merges lists, and there is no inherit. Add that, or take this out.", "lists")

	q := walk.NewQuery()
	node, _ := q.Add(nil, walk.Spec{
		Level:     pattern.Level{Name: "node", NamedBy: namedBy},
		Nesting:   nesting,
		NeedsName: true, Distinct: true, Unnamed: unnamedNode,
		Adds: []walk.Added{
			{Name: "name", Of: (*walk.Binding).Name},
			ofNode("path", func(b *walk.Binding) cty.Value { return cty.ListVal(namesDownTo(b)) }),
			ofNode("depth", func(b *walk.Binding) cty.Value { return cty.NumberIntVal(int64(len(namesDownTo(b)))) }),
			ofNode("parent_key", (*walk.Binding).ParentKey),
		},
	})
	q.DefaultEntry = []string{"name", "path", "depth", "parent_key", "node"}
	q.Collided = "Set the option separator to something that no name holds, or rename one."
	node.Reads(namedBy, nameSource)
	node.Reads(children, childrenSource)
	for _, n := range s.list("inherit") {
		source, ok := s.source(n)
		if !ok {
			continue
		}
		steps, f := pattern.ParseAttrs(source)
		if f == nil && children != nil && (steps.StartsWith(children) || children.StartsWith(steps)) {
			f = source.Fault("holds a node's children, so the tree would have no end. Take it out.")
		}
		if !s.Faults.Add(f) {
			nesting.Inherit = append(nesting.Inherit, steps)
			node.Reads(steps, source)
		}
	}
	return s.walk(q, "input")
}

func ofNode(name string, of func(*walk.Binding) cty.Value) walk.Added {
	return walk.Added{Name: name, Of: func(b *walk.Binding) value.Node { return value.At(of(b), b.Given().Place) }}
}

func namesDownTo(b *walk.Binding) []cty.Value {
	if b == nil {
		return nil
	}
	return append(namesDownTo(b.Parent()), b.Name().Value)
}
