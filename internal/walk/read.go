package walk

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// Read follows steps on which the user could have put a "?". The level must have been told of them.
func (b *Binding) Read(steps pattern.Attrs) (value.Node, *fault.Fault) {
	return b.readStrictly(steps, refuseWrapped)
}

// follow takes steps from the element, or from what an entry shows of it. mayMiss says that a "?" is a remedy.
func (b *Binding) follow(n value.Node, steps pattern.Attrs, mayMiss bool) (value.Node, *fault.Fault) {
	return b.followIn(b.level.knownAttrs, n, steps, mayMiss)
}

// followIn is follow from a value that has known attributes of its own.
func (b *Binding) followIn(knownAttrs *value.KnownAttrs, n value.Node, steps pattern.Attrs, mayMiss bool) (value.Node, *fault.Fault) {
	for _, step := range steps {
		// Where the attributes are declared, a "?" forgives only what is missing from an object.
		if b.level.attributes != nil && value.IsKnownNonMapping(n.Value) {
			step.Optional, mayMiss = false, false
		}
		inner, f := n.Step(step)
		switch {
		case f != nil:
			return n, b.missing(knownAttrs, n, step.Name, f, mayMiss)
		case step.Optional && inner.Value.IsNull():
			if f := b.misspelt(knownAttrs, n, func(word string) bool { return word == step.Name }); f != nil {
				return n, f
			}
		}
		n, knownAttrs = inner, knownAttrs.Inside(step.Name)
	}
	return n, nil
}

// Require reads an attribute whose name the operation fixes.
func (b *Binding) Require(name string) (value.Node, *fault.Fault) {
	n, f := b.node.Require(name)
	if f != nil {
		f = b.missing(b.level.knownAttrs, b.node, name, f, false)
	}
	return n, f
}

// NullAtOptionalStep reports whether steps that end in null were already null at one that has a "?". For
// nic?.subnet that is so where nic is missing, and not where nic has subnet = null.
func (b *Binding) NullAtOptionalStep(steps pattern.Attrs) bool {
	for i, step := range slices.Backward(steps) {
		if step.Optional {
			n, _ := b.follow(b.node, steps[:i+1], false)
			return n.Value.IsNull()
		}
	}
	return false
}

// index gives the element's index in its list, for the part level#.
func (b *Binding) index() (value.Node, *fault.Fault) {
	switch collection := b.from.Value; {
	case collection.IsNull():
		return value.At(cty.NullVal(cty.Number), b.node.Place), nil
	case collection.Type() == cty.DynamicPseudoType:
		return value.At(cty.UnknownVal(cty.Number), b.node.Place), nil
	case b.from.unordered():
		return b.node, fault.At(b.from.Place, "is %s, so its elements have no indexes for the part %s#. Use %[2]s_key, or pass a list.",
			value.Describe(collection), b.level.spec.Name)
	default:
		return value.At(cty.NumberIntVal(int64(b.position)), b.Original().Place), nil
	}
}
