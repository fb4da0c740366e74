package walk

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// misspelt gives the fault of a value that lacks an attribute which the call can do without, if the value has
// a look-alike of it. Every place that goes on without an attribute asks here first. The value is the element,
// or lies inside it, and knownAttrs has what the call names in it.
func (b *Binding) misspelt(knownAttrs *value.KnownAttrs, n value.Node, sought func(word string) bool) *fault.Fault {
	isElement := knownAttrs == b.level.knownAttrs
	if isElement && b.level.attributes != nil {
		return nil // That list has checked each attribute already.
	}
	m, found := knownAttrs.Misspelt(n.Value, sought)
	if !found {
		return nil
	}
	if !isElement || b.parent == nil {
		return m.Fault(n.Place, fmt.Sprintf("give it %q too, as null", m.Meant))
	}
	f := m.Fault(n.Place, fmt.Sprintf("say so in the option attributes, which lists all that an element may have: { %s = [%q, %q, ...] }",
		b.level.spec.Name, m.Found, m.Meant))
	return b.from.dedupe(f, faultKey{has: m.Found, lacks: m.Meant})
}

// missing completes the fault f of a value that lacks an attribute which the call needs.
func (b *Binding) missing(knownAttrs *value.KnownAttrs, n value.Node, name string, f *fault.Fault, mayMiss bool) *fault.Fault {
	isElement := knownAttrs == b.level.knownAttrs
	if isElement && b.from.standsForElement(name) {
		return b.from.NotACollection(name)
	}
	// A "?" is no remedy beside a look-alike: it would only give another error.
	if _, misspelt := knownAttrs.Misspelt(n.Value, func(word string) bool { return word == name }); mayMiss && !misspelt {
		f = f.And("If it may be missing, write %q.", pattern.Attrs{{Name: name, Optional: true}})
	}
	if isElement {
		return b.from.dedupe(f, faultKey{lacks: name})
	}
	return f
}

// standsForElement reports whether the collection itself has an attribute that its elements lack. That is
// how one module's outputs look where a map of modules is meant.
func (c *collection) standsForElement(name string) bool {
	inner, found := value.Get(c.Value, name)
	_, nested := value.Get(inner, name)
	isAnElement := nested && inner.IsKnown() // An element may be called subnets, and have subnets.
	return found && !isAnElement
}

// A faultKey is what elements have in common that share a fault: an attribute that they have, one that they lack, or both.
type faultKey struct{ has, lacks string }

func (s faultKey) holds(element cty.Value) bool {
	if !element.IsKnown() || !value.IsMapping(element.Type()) {
		return false
	}
	if _, found := value.Get(element, s.has); s.has != "" && !found {
		return false
	}
	_, found := value.Get(element, s.lacks)
	return s.lacks == "" || !found
}

// dedupe gives the fault of one element. If every element has that fault, as the rows under a misspelt header
// do, it gives all of them the first one's, so that it is reported once.
func (c *collection) dedupe(f *fault.Fault, same faultKey) *fault.Fault {
	shared, searched := c.shared[same]
	if !searched {
		if c.allShare(same) {
			shared = f.And("Every element of %s has this fault.", c.Place)
		}
		if c.shared == nil {
			c.shared = map[faultKey]*fault.Fault{}
		}
		c.shared[same] = shared
	}
	if shared != nil {
		return shared
	}
	return f
}

// allShare reports whether the collection has several elements that are not null, and all are the same in one way.
func (c *collection) allShare(same faultKey) bool {
	if !value.IsKnownCollection(c.Value) {
		return false
	}
	count := 0
	for _, element := range c.Value.Elements() {
		if element.IsNull() {
			continue
		}
		if !same.holds(element) {
			return false
		}
		count++
	}
	return count > 1
}
