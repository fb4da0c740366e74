package walk

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// Read follows steps on which the user could have put a "?".
func (b *Binding) Read(steps pattern.Attrs) (value.Node, *fault.Fault) {
	return b.follow(b.node, steps, true)
}

// follow takes steps from the element, or from a part of it. mayMiss says that a "?" is a remedy.
func (b *Binding) follow(n value.Node, steps pattern.Attrs, mayMiss bool) (value.Node, *fault.Fault) {
	for i, step := range steps {
		// Where the attributes are declared, a "?" forgives only what is missing from an object.
		if b.level.attributes != nil && value.Given(n.Value) && !value.IsMapping(n.Value.Type()) {
			step.Optional, mayMiss = false, false
		}
		inner, f := n.Step(step)
		switch {
		case f == nil:
			n = inner
		case i == 0 && b.from.standsForElement(step.Name):
			return n, b.from.Lone(step.Name)
		case mayMiss && !value.Disguised(n.Value, step.Name):
			return n, f.And("If it may be missing, write %q.", pattern.Attrs{{Name: step.Name, Optional: true}})
		default:
			return n, f
		}
	}
	return n, nil
}

// Require reads an attribute whose name the operation fixes.
func (b *Binding) Require(name string) (value.Node, *fault.Fault) {
	n, f := b.node.Require(name)
	if f != nil && b.from.standsForElement(name) {
		f = b.from.Lone(name)
	}
	return n, f
}

// Forgiven reports whether steps that end in null were already null at one that has a "?".
func (b *Binding) Forgiven(steps pattern.Attrs) bool {
	for i, step := range slices.Backward(steps) {
		if step.Optional {
			n, _ := b.follow(b.node, steps[:i+1], false)
			return n.Value.IsNull()
		}
	}
	return false
}

// Nameless is the fault of an element whose name is null, where one is needed.
func (b *Binding) Nameless() *fault.Fault {
	if given := b.Given(); b.namePlace == given.Place {
		return fault.At(given.Place, "is %s in a list, so it has no name. %s", value.Describe(given.Value), b.level.spec.Unnamed)
	}
	return fault.At(b.namePlace, "is null, so its element has no name. Give it one, or take the element out.")
}

// nameText gives the element's name where it must have a known one. If it has not, it is no longer readable.
func (b *Binding) nameText() string {
	switch {
	case !b.readable():
	case !b.name.IsKnown():
		b.hideKeys(b.namePlace)
	case b.name.IsNull():
		b.Fail(b.Nameless())
	default:
		return b.name.AsString()
	}
	return ""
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
		return value.At(cty.NumberIntVal(int64(b.position)), b.Given().Place), nil
	}
}
