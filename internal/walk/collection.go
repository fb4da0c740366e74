package walk

import (
	"iter"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A collection is what the elements of one level, under one parent, have in common.
type collection struct {
	value.Node
	// orderUnknown: unknowns leave the number of its elements, or their order, open.
	orderUnknown bool
	// ownNames has the strings, numbers and bools that have been met, and named the first owner of each name.
	ownNames map[string]bool
	named    map[string]*Binding
	// uncertainNames has, for each name, the unknowns that decide whether its first uncertain owner is there.
	uncertainNames map[string]*fault.Place
	// shared has the faults that every element has, and nil for those that only some have.
	shared map[faultKey]*fault.Fault
	// objects has the answers of objectAt, by its steps.
	objects map[string]*fault.Place
	// orderChecked says that ordered_keys has checked its order.
	orderChecked bool
}

// noCollection is where an element comes from that the input does not hold: one that if_absent makes, a
// join's miss, or the input itself.
func noCollection(place *fault.Place) *collection {
	return &collection{Node: value.At(value.Null, place)}
}

func (c *collection) isMap() bool { return !c.Value.IsNull() && value.IsMapping(c.Value.Type()) }

func (c *collection) isSet() bool { return !c.Value.IsNull() && c.Value.Type().IsSetType() }

func (c *collection) unordered() bool { return c.isMap() || c.isSet() }

// members starts a binding for every element of a collection, nulls and repeats too. Those of a map have
// their names. A lone string, number or bool stands for a list of one, and null for an empty one.
//
// A collection whose elements are unknown, or that the level cannot walk, gives one binding that is not readable.
func (l *Level) members(parent *Binding, n value.Node) iter.Seq[*Binding] {
	if l.spec.Counted && !n.Value.IsNull() {
		return l.countedMembers(parent, n)
	}
	return func(yield func(*Binding) bool) {
		from, position := &collection{Node: n}, 0
		member := func(element value.Node, name cty.Value) bool {
			b := l.newBinding(parent, from, element)
			b.name, b.position = name, position
			position++
			return yield(b)
		}
		switch ty, f := n.Value.Type(), l.wrongKindFault(from); {
		case n.Value.IsNull():
			if l.ifAbsent != cty.NilVal {
				yield(l.absent(parent, n.Place))
			}
		case f != nil, value.ElementsUnknown(n.Value):
			yield(l.unreadable(parent, from, f))
		case value.IsMapping(ty):
			for name, element := range n.Entries() {
				if !member(element, cty.StringVal(name)) {
					return
				}
			}
		case value.IsSequence(ty):
			for element := range from.items(l.namesByValue()) {
				if !member(element, cty.NilVal) {
					return
				}
			}
		default:
			member(n, cty.NilVal)
		}
	}
}

// unreadable starts the one binding of a collection that has the fault f or, if that is nil, is unknown.
func (l *Level) unreadable(parent *Binding, from *collection, f *fault.Fault) *Binding {
	b := l.newBinding(parent, from, from.Node)
	if !b.Fail(f) {
		b.makeKeysUnknown(from.Place)
	}
	return b
}

// items gives the elements of a list or set. A set sorts itself for each pass over it, so there is only one.
func (c *collection) items(areNames bool) iter.Seq[value.Node] {
	all := c.Items()
	if !c.Value.Type().IsSetType() {
		return all
	}
	if areNames {
		all = c.ItemsAsNames()
	}
	items := slices.Collect(all)
	c.orderUnknown = slices.ContainsFunc(items, func(n value.Node) bool { return !n.Value.IsWhollyKnown() })
	return slices.Values(items)
}

// wrongKindFault gives the fault of a collection of the wrong kind for the level.
func (l *Level) wrongKindFault(c *collection) *fault.Fault {
	switch {
	case value.IsOneHeader(c.Value):
		return fault.OneHeader(c.Place)
	case c.Value.IsNull():
	case l.spec.ByIndex && c.unordered():
		return fault.At(c.Place, "is %s, so its elements have no positions for {%s:#}. Write {%[2]s}, or pass a list.", value.Describe(c.Value), l.spec.Name)
	case l.spec.ByIndex && isLoneCount(c.Node):
		return fault.At(c.Place, "is a lone number, which under {%s:#} would give one entry, however large it is. "+
			"If it is a count, write {%[1]s:1..}, or {%[1]s:0..} to count from 0. If it is an element, put it in a list.", l.spec.Name)
	case l.spec.ByKey && !c.isMap():
		return fault.At(c.Place, "is %s, and {%s:@} takes only a map, so that no value becomes a name. Put it in a map, under a name that may be printed.",
			value.Describe(c.Value), l.spec.Name)
	case l.spec.ByValue && c.isMap():
		return fault.At(c.Place, "is %s, and {%s:.} names each element of a list by itself. Write {%[2]s} to name the elements by their keys, or pass a list.",
			value.Describe(c.Value), l.spec.Name)
	case l.inOrder && c.unordered():
		return fault.At(c.Place, "is %s, which keeps no order for the last level, {%s}. Pass a list.", value.Describe(c.Value), l.spec.Name)
	}
	return nil
}

// absent makes the element that if_absent asks for.
func (l *Level) absent(parent *Binding, place *fault.Place) *Binding {
	b := l.newBinding(parent, noCollection(place), value.At(value.Null, place))
	b.name = l.ifAbsent
	return b
}

// unionMembers starts a binding for each attribute of a union that is not null.
func (l *Level) unionMembers(parent *Binding) ([]*Binding, *fault.Fault) {
	var members []*Binding
	from := &collection{Node: value.At(cty.EmptyObjectVal, parent.node.Place)}
	for i, steps := range l.stepsToElements() {
		n, f := parent.readStrictly(steps, l.strictness())
		if f != nil {
			return nil, f
		}
		if !n.Value.IsNull() {
			b := l.newBinding(parent, from, n)
			b.name = cty.StringVal(l.spec.Union[i].Name)
			members = append(members, b)
		}
	}
	switch {
	case l.ifAbsent == cty.NilVal:
	case members == nil:
		members = append(members, l.absent(parent, from.Place))
	case !slices.ContainsFunc(members, func(b *Binding) bool { return !value.MayBeNull(b.node.Value) }):
		for _, b := range members {
			b.makeKeysUnknown(b.node.Place) // They decide whether if_absent applies.
		}
	}
	return members, nil
}
