package ops

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var flattenTree = &Operation{
	Name:    "flatten_tree",
	Summary: "One entry for every node of a tree, keyed by its names from the root down.",
	Description: "The one level is `node`. An entry has `name`, `path` (the names from the root down), `depth` (1 for a root), `parent_key` (null for a root) and `node`. " +
		"Without `children` or `parent`, a map's elements are its children and its `node` is null; anything else, a list too, is a leaf.\n\n" +
		"The tree may be nested, with `children`, or flat, with `parent`. In a flat tree, names are unique in the whole input, and the keys are known only if every node's parent is. " +
		"A parent that is no node is an error, and so are a circle and more than 100 levels.\n\n" +
		"A node that `where` or `unless` leaves out takes its descendants with it. `name`, `inherit`, `attributes` and `defaults` need `children` or `parent`.",
	Params: []Param{{"input", cty.DynamicPseudoType, "The roots of the tree."}},
	Options: walkOptions("The default joins the names from the root down. With `\"{node}\"`, a node keeps its key when it moves to another parent. `parent_key` follows the key.",
		Param{"separator", cty.String, "What joins the names in the default key, in place of `/`. It cannot go with `key`."},
		Param{"children", cty.String, "The attribute that holds a node's children. A leaf may lack it. Add a `?` if it may be missing from every node. It is left out of `node`."},
		Param{"parent", cty.String, "In place of `children`, the attribute in which each node of a flat map or list names its parent. " +
			"A node where it is null, missing or `\"\"` is a root. Add a `?` if it may be missing from every node. It is left out of `node`."},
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
	children, childrenSource := s.steps("children")
	parent, parentSource := s.steps("parent")
	nesting := &walk.Nesting{Children: children, Parent: parent, Separator: "/", Lists: s.lists()}
	if separator, ok := s.text("separator"); ok {
		nesting.Separator = separator.Text
	}
	s.checkTreeOptions()

	q := walk.NewQuery()
	node, _ := q.Add(nil, walk.Spec{
		Level:     pattern.Level{Name: "node", NamedBy: namedBy},
		Nesting:   nesting,
		NeedsName: true, Distinct: true, NoNameRemedy: unnamedNode,
		Adds: []walk.Added{
			{Name: "name", Of: (*walk.Binding).Name},
			ofNode("path", func(b *walk.Binding) cty.Value { return cty.ListVal(namesDownTo(b)) }),
			ofNode("depth", func(b *walk.Binding) cty.Value { return cty.NumberIntVal(int64(b.Depth())) }),
			ofNode("parent_key", (*walk.Binding).ParentKey),
		},
	})
	q.DefaultEntry = []string{"name", "path", "depth", "parent_key", "node"}
	q.CollisionRemedy = "Set the option separator to something that no name holds, or rename one."
	node.Reads(namedBy, nameSource)
	node.Reads(children, childrenSource)
	node.Reads(parent, parentSource)
	for _, n := range s.list("inherit") {
		source, ok := s.source(n)
		if !ok {
			continue
		}
		if steps, f := pattern.ParseAttrs(source); !s.Faults.Add(f) {
			s.Faults.Add(node.Inherit(steps, source))
		}
	}
	return s.walk(q, "input")
}

// checkTreeOptions refuses options that mean nothing without another, or beside another.
func (s *settings) checkTreeOptions() {
	if _, keyed := s.setting("key"); keyed {
		s.refuse("joins the names in the default key, so it has no meaning beside the option key. Keep one.", "separator")
	}
	if _, nested := s.setting("children"); nested {
		s.refuse("is for a flat input, and children for a nested one. Keep one.", "parent")
	}
	if !s.given("children") && !s.given("parent") {
		s.refuse("needs the option children: without it every attribute of a node is a child. "+
			"Add children = \"children\", or whichever attribute holds them. If each node names its parent, add the option parent.",
			"name", "inherit", "attributes", "defaults")
	}
	if !s.given("inherit") {
		s.refuse("says how inherit merges lists, and there is no inherit. Add that, or take this out.", "lists")
	}
}

func ofNode(name string, of func(*walk.Binding) cty.Value) walk.Added {
	return walk.Added{Name: name, Of: func(b *walk.Binding) value.Node { return value.At(of(b), b.Original().Place) }}
}

func namesDownTo(b *walk.Binding) []cty.Value {
	names := make([]cty.Value, b.Depth())
	for i := range slices.Backward(names) {
		names[i], b = b.Name().Value, b.Parent()
	}
	return names
}
