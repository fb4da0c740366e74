package walk

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// A collection is what the elements of one level, under one parent, have in common.
type collection struct {
	Node
	// loose: unknowns leave the number of its elements, or their order, in doubt.
	loose bool
}

// Members binds every element of the collection in a node, nulls and repeats too. Those of a map have
// their names. A lone string, number or bool stands for a list of one, and null for an empty one.
//
// An unknown whose type does not fix its elements gives a single binding that is not Readable.
func Members(parent *Binding, n Node) []*Binding {
	from := &collection{Node: n}
	var members []*Binding
	add := func(element Node) *Binding {
		b := &Binding{Node: element, Position: len(members), from: from, namePlace: element.Place, uncertain: parent.uncertain}
		members = append(members, b)
		return b
	}
	switch ty := n.Value.Type(); {
	case n.Value.IsNull():
	case MayBeNull(n.Value), !n.Value.IsKnown() && ty.IsCollectionType():
		add(n).Blind(n.Place)
	case IsMapping(ty):
		for name, element := range n.Entries() {
			add(element).Name = cty.StringVal(name)
		}
	case IsSequence(ty):
		for _, element := range n.Items() {
			add(element)
		}
		from.loose = ty.IsSetType() && slices.ContainsFunc(members, func(b *Binding) bool { return !b.Value.IsWhollyKnown() })
	default:
		add(n)
	}
	return members
}

// standsForElement reports whether the collection itself has an attribute that its elements lack. That is
// how one module's outputs look where a map of modules is meant.
func (c *collection) standsForElement(name string) bool {
	inner, found := Get(c.Value, name)
	_, nested := Get(inner, name)
	return found && (!nested || !inner.IsKnown())
}

// Lone is the fault of a node that has an attribute which each of its elements should have.
func (n Node) Lone(name string) *fault.Fault {
	return fault.At(n.Place, "has %q itself, but it should be a collection whose elements have that. "+
		"If it is one object, or the outputs of one module, make it a map of one: { name = module.x }.", name)
}

// Distinct refuses two siblings with one name.
func Distinct(r *Report, siblings []*Binding) {
	first := make(map[string]*Binding, len(siblings))
	for _, b := range siblings {
		if !b.Readable() || b.uncertain || !b.Name.IsKnown() || b.Name.IsNull() {
			continue
		}
		name := b.Name.AsString()
		switch other := first[name]; {
		case other == nil:
			first[name] = b
		case other.Position == b.Position:
		case b.mayMerge(other):
			b.Blind(append(other.Unknowns(), b.Unknowns()...)...)
		default:
			b.Fail(r, fault.In(b.Place.Argument(), "two elements have the name %q:\n  %s\n  %s\nRename one, or take it out.", name, other.Place, b.Place))
		}
	}
}
