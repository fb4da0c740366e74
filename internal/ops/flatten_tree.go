package ops

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var flattenTree = &Operation{
	Name:    "flatten_tree",
	Summary: "One entry for every node of a tree, keyed by its names from the root down.",
	Description: "An entry has `name`, `path` (the names from the root down), `depth` (1 for a root), `parent_key` (null for a root) and `node`. " +
		"Without `children`, a map's elements are its children and its `node` is null; anything else, a list too, is a leaf.",
	Params: []Param{{"input", cty.DynamicPseudoType, "The roots of the tree."}},
	Options: []Param{
		{"separator", cty.String, "What joins the names in a key. The default is `/`."},
		{"children", cty.String, "The attribute that holds a node's children. It may be missing, and is left out of `node`."},
		nameOption,
	},
	Returns: cty.DynamicPseudoType,
	compile: compileTree,
}

type tree struct {
	siblings  walk.Level
	children  pattern.Attrs
	separator string

	nodes []treeNode // parents first
}

type treeNode struct {
	*walk.Binding
	parent int // its index in tree.nodes, or -1
	// The sizes of the key and the path, which grow with depth and so are known before either is built.
	keyBytes, pathBytes int
}

func compileTree(s *settings) job {
	t := &tree{children: s.attrs("children"), separator: "/"}
	t.siblings.NamedBy = s.attrs("name")
	for i := range t.children {
		t.children[i].Optional = true
	}
	if separator, ok := s.text("separator"); ok {
		t.separator = separator.Text
	}
	if _, named := s.setting("name"); named && !s.given("children") {
		s.Faults.Add(fault.At(fault.Root("name"), "needs the option children: without it every attribute of a node is a child, the name too. Add children = \"children\", or whichever attribute holds them."))
	}
	return func(r *walk.Report) cty.Value {
		root := &walk.Binding{Node: s.data("input")}
		t.grow(r, root, root.Node, -1)
		return t.collect(r, root)
	}
}

// grow adds the nodes of a collection, and all below them.
func (t *tree) grow(r *walk.Report, above *walk.Binding, collection walk.Node, parent int) {
	for _, b := range nameNodes(r, t.siblings.Bind(r, above, collection)) {
		node := treeNode{Binding: b, parent: parent, keyBytes: len(b.Name.AsString()), pathBytes: len(b.Name.AsString())}
		if parent >= 0 {
			node.keyBytes += t.nodes[parent].keyBytes + len(t.separator)
			node.pathBytes += t.nodes[parent].pathBytes
		}
		t.nodes = append(t.nodes, node)
		if children, ok := t.split(b); ok && !r.Faults.Full() {
			t.grow(r, b, children, len(t.nodes)-1)
		}
	}
}

// split takes a node's children out of it, if it may have any.
func (t *tree) split(b *walk.Binding) (walk.Node, bool) {
	if t.children != nil {
		children, _ := b.Read(t.children, false) // Optional steps cannot fail.
		b.Value = walk.Without(b.Value, t.children)
		return children, true
	}
	children := b.Node
	if ty := b.Value.Type(); !walk.IsMapping(ty) && ty != cty.DynamicPseudoType {
		return children, false
	}
	b.Value = cty.NullVal(cty.DynamicPseudoType)
	return children, true
}

// collect makes each node a row of one level, whose name is the node's whole key.
func (t *tree) collect(r *walk.Report, root *walk.Binding) cty.Value {
	bytes := 0.0
	for _, node := range t.nodes {
		bytes += float64(2*node.keyBytes + node.pathBytes)
		if node.parent >= 0 {
			bytes += float64(t.nodes[node.parent].keyBytes)
		}
	}
	if r.Faults.Add(limit.Entries("input", float64(len(t.nodes)))) || r.Faults.Add(limit.ResultSize("input", bytes)) {
		return cty.DynamicVal
	}

	rows, paths := make([]*walk.Binding, len(t.nodes)), make([][]cty.Value, len(t.nodes))
	for i, node := range t.nodes {
		name, parentKey := node.Name, cty.NullVal(cty.String)
		paths[i] = []cty.Value{name}
		if node.parent >= 0 {
			parentKey = rows[node.parent].Name
			paths[i] = slices.Concat(paths[node.parent], paths[i])
			node.Name = cty.StringVal(parentKey.AsString() + t.separator + name.AsString())
		}
		rows[i] = &walk.Binding{Node: node.Node, Name: node.Name, Added: []cty.Value{
			name, cty.ListVal(paths[i]), cty.NumberIntVal(int64(len(paths[i]))), parentKey,
		}}
	}
	root.Below = [][]*walk.Binding{rows}

	added := []string{"name", "path", "depth", "parent_key"}
	q := walk.NewQuery()
	q.Add(q.Top, &walk.Level{Level: pattern.Level{Name: "node"}, Added: added})
	q.Keep(append(added, "node")...)
	q.Collided = "Set the option separator to something that no name holds, or rename one."
	return q.Collect(r, root)
}
