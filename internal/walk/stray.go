package walk

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A "?" forgives a value that has no attributes at all, so that a name may stand for an object. It would also
// forgive a stray dash in YAML, which turns an object into a list, and all that lies in it would be lost:
//
//	ssh:
//	  - ports: [22]
//
// A strictness says which values that are neither objects nor null are refused all the same.
type strictness uint8

const (
	// refuseWrapped refuses a list that holds an object with the very attribute that is sought.
	refuseWrapped strictness = iota
	// refuseBesideObjects also refuses any other, where a sibling has an object in the same place.
	refuseBesideObjects
	// refuseAll refuses every one.
	refuseAll
)

// strictness gives the rule for the steps that lead to the level's elements.
func (l *Level) strictness() strictness {
	if l.ifAbsent != cty.NilVal {
		return refuseAll // What is absent gives an entry, which may open every port.
	}
	return refuseBesideObjects
}

// readStrictly is Read with a rule for what a "?" forgives.
func (b *Binding) readStrictly(steps pattern.Attrs, rule strictness) (value.Node, *fault.Fault) {
	n, f := b.follow(b.node, steps, true)
	if f == nil && n.Value.IsNull() {
		f = b.wrongKind(steps, rule)
	}
	return n, f
}

// wrongKind gives the fault of a value without attributes that the steps have met, if the rule refuses it.
func (b *Binding) wrongKind(steps pattern.Attrs, rule strictness) *fault.Fault {
	n, taken := b.node, 0
	for ; taken < len(steps) && value.IsKnownMapping(n.Value); taken++ {
		n, _ = n.Step(steps[taken])
	}
	if taken == len(steps) || !value.KnownNotNull(n.Value) {
		return nil
	}
	name := steps[taken].Name
	f := fault.At(n.Place, "is %s, so it has no attribute %q.", value.Describe(n.Value), name)
	switch {
	case wrapsObjectWith(n.Value, name):
		return f.And("An object inside it has one. Put that object in its place: in YAML, take out the dash.")
	case rule == refuseAll:
		return f.And("It would count as absent, and if_absent would give it an entry. Make it an object, or null.")
	case rule == refuseBesideObjects:
		if object := b.from.objectAt(steps[:taken]); object != nil {
			return f.And("It stands beside %s, which is an object. Make it one too, or null.", object)
		}
	}
	return nil
}

func wrapsObjectWith(list cty.Value, name string) bool {
	if !value.IsSequence(list.Type()) {
		return false
	}
	for _, item := range list.Elements() {
		if value.HasAttrAt(item, pattern.Attrs{{Name: name}}) {
			return true
		}
	}
	return false
}

// objectAt gives the place of the first object that some steps lead to from an element, or nil. It searches once.
func (c *collection) objectAt(steps pattern.Attrs) *fault.Place {
	key := steps.String()
	place, searched := c.objects[key]
	if !searched {
		place = c.findObjectAt(steps.AllOptional())
		if c.objects == nil {
			c.objects = map[string]*fault.Place{}
		}
		c.objects[key] = place
	}
	return place
}

func (c *collection) findObjectAt(steps pattern.Attrs) *fault.Place {
	// Only an object or a tuple can have elements of different kinds.
	if ty := c.Value.Type(); !ty.IsObjectType() && !ty.IsTupleType() {
		return nil
	}
	for n := range c.Elements() {
		for _, step := range steps {
			n, _ = n.Step(step)
		}
		if value.IsKnownMapping(n.Value) {
			return n.Place
		}
	}
	return nil
}
