package walk

import (
	"iter"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// bind takes elements through the pipeline, and adds those that stay to a branch. One whose keys are
// unknown stays, for the sake of the unknowns that decide them.
func (l *Level) bind(br *branch, members iter.Seq[*Binding]) {
	for b := range l.weighed(l.named(members)) {
		if b.Stopped() || l.query.full(br) {
			return
		}
		if rows, stays := l.finish(b); stays || b.keysUnknown {
			br.add(b, rows)
			if l.spec.Nesting != nil {
				l.descend(br, b)
			}
		}
	}
}

// named is the first half of the pipeline. An element is named only after the conditions have seen it,
// since nothing more is read of one that is left out.
func (l *Level) named(members iter.Seq[*Binding]) iter.Seq[*Binding] {
	passes := func(b *Binding, at stage) bool { return l.spec.FilterLast || l.filter(b, at) }
	return func(yield func(*Binding) bool) {
		for b := range members {
			if b.Stopped() || l.query.defaulted && !l.query.spend(1) {
				return
			}
			stays := b.readable() && l.present(b) && l.check(b) && l.fill(b) && passes(b, onElement) && l.name(b) && passes(b, onName) && l.unique(b)
			if (stays || b.keysUnknown) && !yield(b) {
				return
			}
		}
	}
}

// weighed shows all the elements to the hook Weigh, if there is one, before it gives out the first.
func (l *Level) weighed(named iter.Seq[*Binding]) iter.Seq[*Binding] {
	if l.spec.Weigh == nil {
		return named
	}
	var all branch
	for b := range named {
		if l.conditions[onDerived] == nil && l.query.full(&all) {
			break
		}
		if all.add(b, 1); b.readable() {
			l.spec.Weigh(b)
		}
	}
	if l.conditions[onDerived] == nil {
		l.query.tooMany(all.rows)
	}
	return slices.Values(all.bindings)
}

// finish is the second half of the pipeline. It counts the element's certain rows, and reports whether it stays.
func (l *Level) finish(b *Binding) (rows float64, stays bool) {
	switch {
	case !b.readable() || !l.derive(b):
	case l.spec.FilterLast:
		rows, stays = b.bindBelow()
		stays = b.readable() && l.filter(b, onElement, onName, onDerived) && stays
	case l.filter(b, onDerived):
		rows, stays = b.bindBelow()
	}
	return rows, stays
}

// filter tries the conditions of some stages, and reports whether the element stays. A fault in a condition
// waits only if one that is tried later may yet leave the element out.
func (l *Level) filter(b *Binding, at ...stage) bool {
	if !b.accept(l.try(b, at...)) {
		return false
	}
	return b.waiting == nil || !l.lastWord || l.filteredFrom(at[len(at)-1]+1) || !b.stopWaiting()
}

// present applies the rule for null elements. One in a map keeps its name, and one under "#" its index.
// If they did not, an unknown element, which may turn out null, would make the keys unknown.
func (l *Level) present(b *Binding) bool {
	hasName := l.spec.ByIndex || !b.listed() && l.spec.NamedBy == nil && l.spec.Union == nil
	if b.madeUp() || l.spec.Nulls == NullsKept || l.spec.Nulls == NullsAsInPaths && hasName {
		return true
	}
	if value.MayBeNull(b.node.Value) {
		b.PresenceUnknown(b.node.Place)
	}
	return !b.node.Value.IsNull()
}

// madeUp reports whether the input does not hold the element: see noCollection.
func (b *Binding) madeUp() bool { return b.from.Value.IsNull() }

// derive works out what the operation adds to an element.
func (l *Level) derive(b *Binding) bool {
	if l.spec.Derive != nil && b.Fail(l.spec.Derive(b)) {
		return false
	}
	for _, added := range l.spec.Adds {
		b.added = append(b.added, added.Of(b))
	}
	return b.readable()
}
