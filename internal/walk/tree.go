package walk

import (
	"iter"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/merge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A Nesting makes a level a tree: each element has children of the same level, and every one is a row.
// The level must be its query's only one.
type Nesting struct {
	// Children leads to the attribute that holds an element's children, or else Parent to the one that names its
	// parent in a flat input. Without either, a map's elements are its children, and an entry has null in its place.
	Children, Parent pattern.Attrs
	// Separator joins the names from the root down, in the default key.
	Separator string
	// Lists says how inherited attributes are merged.
	Lists merge.Lists
}

// WhyNotFilledIn words why neither a default nor an ancestor may supply the attribute that ties the nodes together.
func (n *Nesting) WhyNotFilledIn() string {
	if n.Parent != nil {
		return "names a node's parent, so the tree would have no root"
	}
	return "holds a node's children, so the tree would have no end"
}

// A parentState is what the children of a node need of it, while they are being bound.
type parentState struct {
	key cty.Value
	// passedDown is the merge of the inherited attributes from the default down to the node, if there are any.
	passedDown *value.Node
}

// Parent gives the node of a tree that holds this one, or nil for a root.
func (b *Binding) Parent() *Binding {
	if b.parent.level != b.level {
		return nil
	}
	return b.parent
}

// Depth counts the nodes from the root down to this one, both included.
func (b *Binding) Depth() (depth int) {
	for ; b != nil; b = b.Parent() {
		depth++
	}
	return depth
}

// ParentKey gives the key of the node that holds this one, which is null for a root.
func (b *Binding) ParentKey() cty.Value {
	if parent := b.Parent(); parent != nil {
		return parent.asParent.key
	}
	return cty.NullVal(cty.String)
}

// descend gives a node its key, and binds its children into the same branch.
func (l *Level) descend(br *branch, b *Binding) {
	q := l.query
	if !b.Certain() {
		return
	}
	l.readKey(b)
	if !b.readable() {
		return
	}
	if parent := b.Parent(); parent != nil && !q.templated {
		b.keyTexts[0] = parent.asParent.key.AsString() + l.spec.Nesting.Separator + b.keyTexts[0]
	}
	// Keys grow with depth, so they are counted as they are made.
	b.asParent.key = cty.StringVal(q.keyOf(row{b}))
	q.treeKeyBytes += float64(q.keyCopies() * len(b.asParent.key.AsString()))
	if b.Refuse(limit.SizeSoFar(q.argument, q.treeKeyBytes)) {
		return
	}
	if children := l.childrenOf(b); children != nil && !l.refuseInheritance(b) {
		l.bind(br, children)
	}
	// What a node inherits can be far larger than the input, so it is measured before the next is made.
	if b.asParent.passedDown != nil {
		q.readRow(b)
		q.compact(b)
	}
	b.asParent = nil
}

// compact frees what only the merging needed, once a node's entry has been read: the layers that it was merged from,
// and its own copy of a type that its siblings have too.
func (q *Query) compact(b *Binding) {
	b.node = b.Original()
	for i, v := range b.values {
		if value.IsKnownMapping(v) {
			b.values[i] = q.nodeTypes.Share(v)
		}
	}
}

// childrenOf starts the bindings of a node's children. It is nil for a leaf.
func (l *Level) childrenOf(b *Binding) iter.Seq[*Binding] {
	switch {
	case l.forest != nil:
		return l.forest.childrenOf(b)
	case l.links != nil:
		children, f := b.readStrictly(l.links, refuseBesideObjects)
		if b.Fail(f) {
			return nil
		}
		return l.members(b, children)
	case mayBranch(b.node.Value):
		return l.members(b, b.node)
	default:
		return nil
	}
}

func mayBranch(v cty.Value) bool {
	return value.IsMapping(v.Type()) || v.Type() == cty.DynamicPseudoType
}
