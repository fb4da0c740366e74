package walk

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/merge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// Inherit makes an attribute of a tree's nodes pass down from their ancestors.
func (l *Level) Inherit(steps pattern.Attrs, source pattern.Source) *fault.Fault {
	if l.links != nil && steps.Overlaps(l.links) {
		return source.Fault("%s. Take it out.", l.spec.Nesting.WhyNotFilledIn())
	}
	if l.inherited.overlaps(steps) {
		return source.Fault("repeats another entry, holds it or lies inside it, so its lists would be merged twice. Keep only the outer one.")
	}
	l.inherited.add(steps)
	l.Reads(steps, source)
	return nil
}

// overlaps reports whether some steps start with a run of the tree, or are the start of one.
func (t attrTree) overlaps(steps pattern.Attrs) bool {
	inner := t[steps[0].Name]
	if inner == nil {
		return false
	}
	eitherEnds := len(inner) == 0 || len(steps) == 1
	return eitherEnds || inner.overlaps(steps[1:])
}

// inherit gives a node the merge of the default's, its ancestors' and its own inherited attributes.
func (l *Level) inherit(b *Binding) {
	if l.spec.Nesting == nil || b.Fail(b.misspeltAmong(l.inheritedReads, l.knownAttrs, b.Original())) {
		return
	}
	b.asParent = &parentState{passedDown: l.passedDownBy(b)}
	passedDown := b.asParent.passedDown
	if passedDown == nil || !b.readable() {
		return
	}
	rest, _ := l.inherited.without(b.node.Value, passedDown.Value)
	switch {
	case !value.IsKnownNonMapping(rest):
		b.replace(b.merge(merge.Replace, *passedDown, value.Layered(rest, []value.Node{b.node})))
	case passedDown.Value.IsKnown():
		b.Fail(fault.At(b.Original().Place, "is %s, so it cannot inherit attributes. Make it an object, or null.", value.Describe(rest)))
	default:
		// Either there turns out to be nothing to inherit, or the call fails then.
	}
}

// passedDownBy merges a node's own inherited attributes onto those of its parent, or for a root onto the default's.
// It is nil if none of them has any. A node that adds nothing shares its parent's.
func (l *Level) passedDownBy(b *Binding) *value.Node {
	var before *value.Node
	if parent := b.Parent(); parent != nil {
		before = parent.asParent.passedDown
	} else if l.defaults != nil {
		before = l.inheritableOf(*l.defaults)
	}
	switch own := l.inheritableOf(b.Original()); {
	case own == nil:
		return before
	case before == nil:
		return own
	default:
		return new(b.merge(l.spec.Nesting.Lists, *before, *own))
	}
}

// inheritableOf gives a node with nothing but its inherited attributes, or nil if it has none.
func (l *Level) inheritableOf(ancestor value.Node) *value.Node {
	if len(l.inherited) == 0 {
		return nil
	}
	v := l.inherited.pick(ancestor.Value, l.spec.Nesting.Lists)
	if v.IsNull() {
		return nil
	}
	return new(value.Layered(v, []value.Node{ancestor}))
}

// pick gives a value with nothing but what the tree leads to. It is null from where the value lacks all of that,
// and unknown from where that cannot be told: so an unknown never decides which attributes a node has.
func (t attrTree) pick(v cty.Value, lists merge.Lists) cty.Value {
	switch {
	case len(t) == 0:
		return asInherited(v, lists)
	case value.ElementsUnknown(v):
		return cty.DynamicVal
	case v.IsNull() || !value.IsMapping(v.Type()):
		return value.Null
	}
	attrs := map[string]cty.Value{}
	for name := range value.Names(v) {
		if t.has(name) {
			inner, _ := value.Get(v, name)
			attrs[name] = t[name].pick(inner, lists)
		}
	}
	if len(attrs) == 0 {
		return value.Null
	}
	return cty.ObjectVal(attrs)
}

// asInherited makes a lone value a list of one where lists are concatenated, so that its type does not depend on
// whether an ancestor has the attribute too: roles = "admin" gives ["admin"], and below "viewer" ["viewer", "admin"].
func asInherited(v cty.Value, lists merge.Lists) cty.Value {
	switch {
	case !lists.Concatenates(), v.IsNull(), !value.MayBeScalar(v):
		return v
	case value.MayBeNull(v):
		return cty.DynamicVal
	default:
		return cty.TupleVal([]cty.Value{v})
	}
}

// without gives a value less each attribute that the tree leads to and that is passed down, and reports whether
// there was any. What is passed down has the node's own values already, which a second merge would append again.
func (t attrTree) without(v, passedDown cty.Value) (_ cty.Value, changed bool) {
	if !value.IsKnownMapping(v) || !passedDown.IsKnown() {
		return v, false
	}
	attrs := v.AsValueMap()
	for name, own := range attrs {
		passed, found := value.Get(passedDown, name)
		if !found || !t.has(name) {
			continue
		}
		if len(t[name]) == 0 {
			delete(attrs, name)
			changed = true
		} else if rest, taken := t[name].without(own, passed); taken {
			attrs[name] = rest
			changed = true
		}
	}
	if !changed {
		return v, false
	}
	return cty.ObjectVal(attrs), true
}
