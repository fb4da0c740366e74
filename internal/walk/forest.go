package walk

import (
	"iter"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A forest is the source of a tree's nodes where the input is flat, and each node names its parent.
type forest struct {
	level *Level

	graph *graph
	// children has the positions of each node's children, and from is the collection that they all share.
	children [][]int
	from     *collection
}

// bindRoots binds the nodes that have no parent, and through them all the others.
func (f *forest) bindRoots(br *branch, root *Binding) {
	f.graph = f.level.graphOf(root, true, !f.level.filtered())
	if f.graph == nil {
		br.noteDropped(becauseFaulty)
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
	if root.Fail(f.level.missingLinkFault(root)) || root.Refuse(f.tooDeep(roots, nil)) {
		return
	}
	f.from = &collection{Node: root.node}
	f.level.bind(br, f.start(root, roots))
	// The graph has a binding of its own for every node. They need not live on while the result is built.
	f.graph, f.children = nil, nil
}

// tooDeep refuses a tree with too many levels. way leads to the parent of some siblings.
func (f *forest) tooDeep(siblings, way []int) *fault.Fault {
	for _, position := range siblings {
		here := append(way, position) //nolint:gocritic // Each sibling's way is done with before the next is made.
		if len(here) > limit.MaxDepth {
			return limit.TreeDepth(f.graph.nodes[position].Original().Place, f.graph.spell(here))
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
			b := f.level.newBinding(parent, f.from, node.Original())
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
