package walk

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

// A Binding is one element that a level stands for.
type Binding struct {
	Node
	// Name is a string, which may be null or unknown. It is cty.NilVal until the element is named.
	Name cty.Value
	// Added holds the values of the level's Added attributes.
	Added []cty.Value
	// Below holds the bindings of each level below, in the order of those levels.
	Below [][]*Binding
	// Position is the element's index in its collection.
	Position int

	from      *collection
	namePlace *fault.Place
	// doubts are the unknowns of this binding that decide whether it has rows, or what their keys are.
	doubts []*fault.Place
	// uncertain: this binding or one above it may yet be left out, so a fault in it is only a doubt.
	uncertain bool
	// blind: the keys of its rows cannot be told, and nothing more is read of it.
	blind bool
	// faulty: its fault is reported, and it has no rows.
	faulty bool

	share *share
}

// A Row is one binding for each level of a query.
type Row []*Binding

// Certain reports whether the element is there however the unknowns resolve.
func (b *Binding) Certain() bool { return !b.uncertain }

// Readable reports whether there is anything more to learn from the element.
func (b *Binding) Readable() bool { return !b.blind && !b.faulty }

// Listed reports whether the element is in a list or set, and so has no key.
func (b *Binding) Listed() bool { return !IsMapping(b.from.Value.Type()) }

// Doubts gives the unknown places that decide whether the element is there.
func (b *Binding) Doubts() []*fault.Place { return b.doubts }

// HangsOn records that unknown places decide whether the element is there.
func (b *Binding) HangsOn(places ...*fault.Place) {
	b.doubts, b.uncertain = append(b.doubts, places...), true
}

// Blind records that unknown places hide the keys of the element's rows.
func (b *Binding) Blind(places ...*fault.Place) {
	b.HangsOn(places...)
	b.blind = true
}

// Fail records a fault in the element, if f is not nil, and reports whether there was one. Where the
// element is unknown or may yet be left out, the fault is a doubt.
func (b *Binding) Fail(r *Report, f *fault.Fault) bool {
	switch {
	case f == nil:
		return false
	case b.uncertain:
		b.Blind()
	case !b.Value.IsKnown():
		b.Blind(b.Place)
	default:
		b.faulty = r.Faults.Add(f)
	}
	return true
}

// Read follows steps from the element. mayMiss says that the user could have put a "?" on them.
func (b *Binding) Read(steps pattern.Attrs, mayMiss bool) (Node, *fault.Fault) {
	return b.readFrom(b.Node, steps, mayMiss)
}

func (b *Binding) readFrom(n Node, steps pattern.Attrs, mayMiss bool) (Node, *fault.Fault) {
	for i, step := range steps {
		var f *fault.Fault
		if n, f = n.Step(step); f == nil {
			continue
		}
		if i == 0 && b.from != nil && b.from.standsForElement(step.Name) {
			return n, b.from.Lone(step.Name)
		}
		if mayMiss {
			f = f.And("If it may be missing, write %q.", pattern.Attrs{{Name: step.Name, Optional: true}})
		}
		return n, f
	}
	return n, nil
}

// NameFrom names the element after a node, and reports whether the node can be a name.
func (b *Binding) NameFrom(r *Report, n Node) bool {
	name, f := n.Name()
	b.Name, b.namePlace = name, n.Place
	return !b.Fail(r, f)
}

// NameText gives the element's name where it must have a known one. If it has not, that is a doubt, or a
// fault with this remedy.
func (b *Binding) NameText(r *Report, remedy string) (string, bool) {
	switch {
	case !b.Readable():
	case !b.Name.IsKnown():
		b.Blind(b.namePlace)
	case !b.Name.IsNull():
		return b.Name.AsString(), true
	case b.namePlace != b.Place:
		b.Fail(r, fault.At(b.namePlace, "is null, so its element has no name. Give it one, or take the element out."))
	default:
		b.Fail(r, fault.At(b.Place, "is %s in a list, so it has no name. %s", Describe(b.Value), remedy))
	}
	return "", false
}

// mayMerge reports whether two elements of one collection could turn out to be a single one: equal
// elements of a set, or a repeated name in a list.
func (b *Binding) mayMerge(other *Binding) bool {
	if b.from == nil || !b.from.loose {
		return false
	}
	if b.from.Value.Type().IsSetType() {
		return mayEqual(b.Value, other.Value)
	}
	return mayBeScalar(b.Value) && mayBeScalar(other.Value) && (!b.Value.IsKnown() || !other.Value.IsKnown())
}
