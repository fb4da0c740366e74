package walk

import (
	"cmp"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// A stage is a point in the pipeline at which conditions are tried: the first at which their parts can be read.
type stage uint8

const (
	onElement stage = iota
	onName
	onDerived
	stages
)

func (l *Level) filterElement(b *Binding) { l.filterEarly(b, onElement) }
func (l *Level) filterName(b *Binding)    { l.filterEarly(b, onName) }
func (l *Level) filterDerived(b *Binding) { l.filterEarly(b, onDerived) }

func (l *Level) filterEarly(b *Binding, at stage) {
	if !l.spec.FilterLast {
		l.filter(b, at, at)
	}
}

func (l *Level) filterLast(b *Binding) {
	if l.spec.FilterLast {
		l.filter(b, onElement, onDerived)
	}
}

// filter tries the conditions of some stages. A fault in one stays deferred while a later condition may yet leave
// the element out. That of a join's level always does, until it is in a row.
func (l *Level) filter(b *Binding, first, last stage) {
	b.accept(l.try(b, first, last))
	if !b.active() || b.deferred == nil {
		return
	}
	if l.join == nil && !l.conditionsFollow(last) {
		b.reportDeferred()
	}
}

// conditionsFollow reports whether any condition is tried after the level's own of some stage. Those of the
// levels above it have been tried already, unless those levels filter last or are walked apart from it.
func (l *Level) conditionsFollow(at stage) bool {
	if l.filteredFrom(at + 1) {
		return true
	}
	return slices.ContainsFunc(l.query.levels, func(other *Level) bool {
		if other == l || !other.filtered() {
			return false
		}
		isAbove := l.inside(other) && !l.independent
		return !isAbove || other.spec.FilterLast
	})
}

func (l *Level) filtered() bool { return l.filteredFrom(onElement) }

// filteredFrom reports whether the level has conditions at a stage, or at a later one.
func (l *Level) filteredFrom(first stage) bool {
	return slices.ContainsFunc(l.conditions[first:], func(all []*condition) bool { return len(all) > 0 })
}

// An outcome is what a level's conditions make of one element. The zero value lets it through.
type outcome struct {
	leftOut   *reason
	unknownAt *fault.Place
	fault     *fault.Fault
}

// try tries the conditions of some stages. One that leaves the element out settles it, whatever the others say.
func (l *Level) try(b *Binding, first, last stage) (o outcome) {
	for _, conditions := range l.conditions[first : last+1] {
		for _, c := range conditions {
			switch v := c.test(b); {
			case v.unknownAt != nil:
				o.unknownAt = either(o.unknownAt, v.unknownAt)
			case v.fault != nil:
				o.fault = cmp.Or(o.fault, v.fault)
			case v.met == c.Unless:
				return outcome{leftOut: c.reason}
			}
		}
	}
	return o
}

// accept records an outcome in the element's status.
func (b *Binding) accept(o outcome) {
	b.MakeUncertain(o.unknownAt)
	if o.fault != nil {
		b.deferFaults(o.fault)
	}
	if o.leftOut != nil {
		b.leaveOut(o.leftOut)
	}
}
