package walk

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A Binding is one element that a level stands for. Only this package makes one, and it keeps only those
// that have been through the whole pipeline, or that stand for rows whose keys are unknown.
type Binding struct {
	// node is the element, with its defaults filled in.
	node value.Node
	// unfilled is the element as it was given, if filling has changed it.
	unfilled *value.Node
	level    *Level
	parent   *Binding
	from     *collection
	position int

	// name is a string, which may be null or unknown. It is cty.NilVal until the element is named.
	name      cty.Value
	namePlace *fault.Place
	added     []value.Node
	// below has the bindings of each level below, by Level.branch.
	below   [][]*Binding
	lineage *lineage

	// waiting has the faults of a condition or a join, which count only if the binding ends up in a row.
	waiting []*fault.Fault
	// deciding has the unknown places that decide whether it has rows, or what their keys are.
	deciding []*fault.Place
	// presenceUnknown: it, or one above it, may yet be left out. So a fault in it cannot be reported.
	presenceUnknown bool
	// keysUnknown: the keys of its rows cannot be told, and nothing more is read of it.
	keysUnknown bool
	// faulty: its fault is reported, and it has no rows.
	faulty bool

	// What it gives to each of its rows is read once, however many they are.
	keyTexts []string
	values   []cty.Value
	bytes    int
}

// A row is one binding for each level of a query.
type row []*Binding

// Node gives the element, with its defaults filled in.
func (b *Binding) Node() value.Node { return b.node }

// Given gives the element as the input has it.
func (b *Binding) Given() value.Node {
	if b.unfilled != nil {
		return *b.unfilled
	}
	return b.node
}

// Name gives the element's name, which may be null or unknown.
func (b *Binding) Name() value.Node { return value.At(b.name, b.namePlace) }

// Certain reports whether the element is there however the unknowns resolve.
func (b *Binding) Certain() bool { return !b.presenceUnknown }

// readable reports whether there is anything more to learn from the element.
func (b *Binding) readable() bool { return !b.keysUnknown && !b.faulty }

func (b *Binding) listed() bool { return !value.IsMapping(b.from.Value.Type()) }

func (b *Binding) report() *fault.Report { return b.level.query.report }

// PresenceUnknown records that unknown places decide whether the element is there.
func (b *Binding) PresenceUnknown(places ...*fault.Place) {
	b.deciding, b.presenceUnknown = append(b.deciding, places...), true
}

// hideKeys records that unknown places hide the keys of the element's rows.
func (b *Binding) hideKeys(places ...*fault.Place) {
	b.PresenceUnknown(places...)
	b.keysUnknown = true
}

// Fail records a fault in the element, if f is not nil, and reports whether there was one. Where the
// element is unknown or may yet be left out, that only makes the keys unknown.
func (b *Binding) Fail(f *fault.Fault) bool {
	switch {
	case f == nil:
		return false
	case b.presenceUnknown:
		b.hideKeys()
	case !b.node.Value.IsKnown() && b.waiting == nil:
		b.hideKeys(b.node.Place)
	default:
		b.faulty = true
		// A condition that could not be tried may have been meant to keep us from reading this far.
		for above := b; above != nil; above = above.parent {
			for _, first := range above.waiting {
				b.report().Faults.Add(first)
			}
			if above.waiting != nil {
				return true
			}
		}
		b.report().Faults.Add(f)
	}
	return true
}

// stopWaiting reports the faults that wait on the binding, and whether there are any.
func (b *Binding) stopWaiting() bool { return b.waiting != nil && b.Fail(b.waiting[0]) }

// Refuse is Report.Refuse, for a hook that finds the call past a limit.
func (b *Binding) Refuse(f *fault.Fault) bool { return b.report().Refuse(f) }

// Stopped reports whether the call has failed so that reading on is of no use.
func (b *Binding) Stopped() bool { return b.report().Stopped() }
