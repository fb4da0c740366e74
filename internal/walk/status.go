package walk

import "github.com/stablekeys/terraform-provider-stablekeys/internal/fault"

// A status is what is known of whether a binding gives rows. The zero value says that it is certain to, as far as
// it has been read. Only this file changes one, and only ever toward less: no unknown and no fault is taken back.
type status struct {
	// unknownAt is the place of the unknowns that decide whether the binding is there, or what the keys of its rows
	// are. A binding starts with that of the one above it. Nothing else says that a binding is uncertain, so there
	// is always a place to blame for it.
	unknownAt *fault.Place
	// keysUnknown says that the keys of its rows cannot be told, so that nothing more is read of it.
	keysUnknown bool
	// faulty says that its fault has been reported.
	faulty bool
	// leftOut says why it has no rows, if that is no fault.
	leftOut *reason
	// deferred has the faults of a condition or a join, which do not count if another condition leaves it out.
	// Under where = { "subnet.tier" = "private" }, a public subnet needs no match among the NATs.
	deferred []*fault.Fault
}

// Certain reports whether the element is there however the unknowns resolve.
func (s *status) Certain() bool { return s.unknownAt == nil }

// readable reports whether the element's name and attributes can be relied on.
func (s *status) readable() bool { return !s.keysUnknown && !s.faulty }

// active reports whether the element goes on to the next step of the pipeline.
func (s *status) active() bool { return s.readable() && s.leftOut == nil }

// kept reports whether the binding is kept. One whose keys are unknown is, so that its unknowns are reported.
func (s *status) kept() bool { return !s.faulty && s.leftOut == nil }

// MakeUncertain records that an unknown place decides whether the element is there. A nil place is none.
func (s *status) MakeUncertain(place *fault.Place) { s.unknownAt = either(s.unknownAt, place) }

// makeKeysUnknown records that an unknown place hides the keys of the element's rows.
func (s *status) makeKeysUnknown(place *fault.Place) {
	s.MakeUncertain(place)
	s.keysUnknown = true
}

// deferFaults records faults that count only if no condition leaves the element out. The first to be recorded stand.
func (s *status) deferFaults(faults ...*fault.Fault) {
	if s.deferred == nil {
		s.deferred = faults
	}
}

// dropFor records that the element has no rows because all that lay below it was left out.
func (s *status) dropFor(why *reason) { s.leftOut = why }

// leaveOut records that the element itself gives no entry. This is what explain lists.
func (b *Binding) leaveOut(why *reason) {
	b.leftOut = why
	b.level.query.Omissions.add(b)
}

// Fail records a fault in the element, if f is not nil, and reports whether there was one. Where the
// element is unknown or may yet be left out, that only makes the keys unknown.
func (b *Binding) Fail(f *fault.Fault) bool {
	switch {
	case f == nil:
		return false
	case !b.Certain():
		// An unknownAt decides whether the call fails, even if the element turns out to be in no row.
		b.report().KeysUnknown(b.unknownAt)
		b.makeKeysUnknown(nil)
	case !b.node.Value.IsKnown() && b.deferred == nil:
		b.makeKeysUnknown(b.node.Place)
	default:
		b.faulty = true
		for _, first := range b.firstFaults(f) {
			b.report().Faults.Add(first)
		}
	}
	return true
}

// firstFaults gives the faults to report in place of f. A condition that could not be tried, here or above, may
// have been meant to keep the walk from reading this far: mend where = "vpc.enabeld", and the disabled network's
// missing subnets are no fault.
func (b *Binding) firstFaults(f *fault.Fault) []*fault.Fault {
	for above := b; above != nil; above = above.parent {
		if above.deferred != nil {
			return above.deferred
		}
	}
	return []*fault.Fault{f}
}

// reportDeferred reports the binding's deferred faults, now that no condition can leave it out.
func (b *Binding) reportDeferred() {
	if b.deferred != nil {
		b.Fail(b.deferred[0])
	}
}

// either gives a place that stands for two unknown ones, each of which may be nil.
func either(a, b *fault.Place) *fault.Place {
	switch {
	case a == nil || a == b:
		return b
	case b == nil:
		return a
	default:
		return fault.Several(a, b)
	}
}
