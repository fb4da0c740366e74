package walk

import (
	"iter"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/merge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A node that adds one attribute to an inherited map gets a copy of the whole map, so a small input can ask for
// millions of values. This file counts them before any is made, in time that grows only with the input.
// It never counts too many. What it misses, Query.countFilled counts while the merging goes on.

// An unboundNode is a node of a tree that has no binding yet. Its position is that in a flat input.
type unboundNode struct {
	value    cty.Value
	position int
}

// refuseInheritance refuses the call if the nodes below one are sure to inherit too many values, and reports
// whether it did. A condition may cut any branch off, so where there is one it counts only a generation at a time.
func (l *Level) refuseInheritance(b *Binding) bool {
	countedAbove := b.Parent() != nil && !l.filtered()
	if len(l.inherited) == 0 || countedAbove {
		return false
	}
	passedDown := value.Null
	if b.asParent.passedDown != nil {
		passedDown = b.asParent.passedDown.Value
	}
	least := l.leastInherited(unboundNode{b.node.Value, b.position}, passedDown, l.inherited.leastMade(passedDown, passedDown))
	return b.Refuse(limit.Filled(l.query.argument, l.query.filled+least))
}

// leastInherited counts the values that the nodes below one are sure to make. Of all their ancestors it looks only
// at the one that passes the most down: ancestor, which passes down size values.
func (l *Level) leastInherited(parent unboundNode, ancestor cty.Value, size int) (least int) {
	for child := range l.unboundChildren(parent) {
		least += l.inherited.leastMade(ancestor, child.value)
		switch own := l.inherited.leastMade(child.value, child.value); {
		case l.filtered():
		case own > size:
			least += l.leastInherited(child, child.value, own)
		default:
			least += l.leastInherited(child, ancestor, size)
		}
		if least > limit.MaxFilled {
			break
		}
	}
	return least
}

// unboundChildren gives a node's children, unless they are unknown, or in a set, which is slow to read.
func (l *Level) unboundChildren(parent unboundNode) iter.Seq[unboundNode] {
	return func(yield func(unboundNode) bool) {
		if f := l.forest; f != nil {
			for _, position := range f.children[parent.position] {
				if !yield(unboundNode{f.graph.nodes[position].Original().Value, position}) {
					return
				}
			}
			return
		}
		children := parent.value
		for _, step := range l.links {
			children, _ = value.Get(children, step.Name)
		}
		if !value.IsKnownCollection(children) || children.Type().IsSetType() {
			return
		}
		for _, child := range children.Elements() {
			if !yield(unboundNode{value: child}) {
				return
			}
		}
	}
}

// leastMade is merge.LeastMade for the attributes of two nodes that the tree leads to.
func (t attrTree) leastMade(earlier, later cty.Value) (least int) {
	if len(t) == 0 {
		return merge.LeastMade(earlier, later)
	}
	if !value.IsKnownMapping(later) {
		return 0
	}
	for name, own := range value.UnsortedEntries(later) {
		if inherited, found := value.Get(earlier, name); found && t.has(name) {
			least += t[name].leastMade(inherited, own)
		}
	}
	return least
}
