package walk

import (
	"iter"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A forest is the source of a tree's nodes where the input is flat, and each node names its parent.
type forest struct {
	level *Level
	// parent is the steps to the parent's name, as they were written. Level.links has them all optional.
	parent pattern.Attrs

	graph *graph
	// children has the positions of each node's children, and from is the collection that they all share.
	children [][]int
	from     *collection
}

// bindRoots binds the nodes that have no parent, and through them all the others.
func (f *forest) bindRoots(br *branch, root *Binding) {
	f.graph = f.level.graphOf(root, true, !f.level.filtered())
	if f.graph == nil {
		br.lose(unsettled)
		return
	}
	var roots []int
	f.children = make([][]int, len(f.graph.nodes))
	for position, node := range f.graph.nodes {
		switch links := f.graph.links[position]; {
		case node == nil:
		case links == nil:
			roots = append(roots, position)
		default:
			f.children[links[0]] = append(f.children[links[0]], position)
		}
	}
	if root.Fail(f.flat(root)) || root.Refuse(f.tooDeep(roots, nil)) {
		return
	}
	f.from = &collection{Node: root.node}
	f.level.bind(br, f.start(root, roots))
}

// flat refuses nodes of which none has the attribute. Every one would be a root, most likely by a slip.
func (f *forest) flat(root *Binding) *fault.Fault {
	nodes := slices.DeleteFunc(slices.Clone(f.graph.nodes), func(b *Binding) bool { return b == nil })
	mayBeMissing := slices.ContainsFunc(f.parent, func(step pattern.Attr) bool { return step.Optional })
	hasIt := func(b *Binding) bool {
		_, missing := b.follow(b.node, f.parent, false)
		return missing == nil && !b.node.Value.IsNull()
	}
	if mayBeMissing || len(nodes) == 0 || slices.ContainsFunc(nodes, hasIt) {
		return nil
	}
	return fault.At(root.node.Place, "has no node with the attribute %q, so every node would be a root. Correct the option parent or, if that may be so, write parent = %q.",
		f.parent, f.level.links)
}

// tooDeep refuses a tree with too many levels. way leads to the parent of some siblings.
func (f *forest) tooDeep(siblings, way []int) *fault.Fault {
	for _, position := range siblings {
		here := append(way, position) //nolint:gocritic // Each sibling's way is done with before the next is made.
		if len(here) > limit.MaxDepth {
			return limit.TreeDepth(f.graph.nodes[position].Given().Place, f.graph.spell(here))
		}
		if refusal := f.tooDeep(f.children[position], here); refusal != nil {
			return refusal
		}
	}
	return nil
}

func (f *forest) childrenOf(b *Binding) iter.Seq[*Binding] { return f.start(b, f.children[b.position]) }

// start starts a fresh binding for each of some nodes.
func (f *forest) start(parent *Binding, positions []int) iter.Seq[*Binding] {
	return func(yield func(*Binding) bool) {
		for _, position := range positions {
			node := f.graph.nodes[position]
			b := f.level.newBinding(parent, f.from, node.Given())
			b.position, b.serial = position, node.serial
			if value.IsMapping(f.from.Value.Type()) {
				b.name = node.name
			}
			if !yield(b) {
				return
			}
		}
	}
}
