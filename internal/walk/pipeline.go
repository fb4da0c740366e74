package walk

import (
	"iter"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A pipelineStep does one thing to an element. What it makes of an element is in the element's status.
type pipelineStep func(*Level, *Binding)

// runSteps takes an element through some steps, for as long as it is active.
func (l *Level) runSteps(b *Binding, steps ...pipelineStep) {
	for _, do := range steps {
		if !b.active() || b.Stopped() {
			return
		}
		do(l, b)
	}
}

// bind takes elements through the pipeline, and adds them to a branch.
func (l *Level) bind(br *branch, members iter.Seq[*Binding]) {
	for b := range l.precounted(l.named(members)) {
		if b.Stopped() || l.overfills(br, b) {
			return
		}
		br.add(b, l.finish(b))
		if l.spec.Nesting != nil && b.active() {
			l.descend(br, b)
		}
	}
}

// overfills reports whether an element would join a branch that is past the limit already.
func (l *Level) overfills(br *branch, b *Binding) bool { return b.kept() && l.query.pastLimit(br) }

// named is the first half of the pipeline. An element is named only after the conditions have seen it,
// since nothing more is read of one that is left out.
func (l *Level) named(members iter.Seq[*Binding]) iter.Seq[*Binding] {
	return func(yield func(*Binding) bool) {
		for b := range members {
			if l.query.defaulted {
				l.query.countFilled(1)
			}
			l.runSteps(b, (*Level).skipNull, (*Level).noteLink, (*Level).checkAttributes, (*Level).takeDefault, (*Level).inherit)
			l.runSteps(b, (*Level).filterElement, (*Level).name, (*Level).filterName, (*Level).refuseEmptyRow, (*Level).checkUnique)
			if b.Stopped() || !yield(b) {
				return
			}
		}
	}
}

// precounted shows all the elements to the hook Precount, if there is one, before it gives out the first.
func (l *Level) precounted(named iter.Seq[*Binding]) iter.Seq[*Binding] {
	if l.spec.Precount == nil {
		return named
	}
	var all branch
	// Unless a condition is still to come, each element that is left is a row.
	countable := l.conditions[onDerived] == nil
	var seen []*Binding
	for b := range named {
		if countable && l.overfills(&all, b) {
			break
		}
		seen = append(seen, b)
		all.add(b, 1)
		if b.active() {
			l.spec.Precount(b)
		}
	}
	if countable {
		l.query.tooMany(all.rows)
	}
	return slices.Values(seen)
}

// finish is the second half of the pipeline. It counts the rows that the element is certain to have.
func (l *Level) finish(b *Binding) float64 {
	l.runSteps(b, (*Level).derive, (*Level).filterDerived)
	if !b.active() {
		return 0
	}
	rows, empty := b.bindBelow()
	l.runSteps(b, (*Level).filterLast)
	if b.active() && empty != nil {
		b.dropRowless(empty)
	}
	return rows
}

// skipNull applies the rule for null elements. One in a map keeps its name, and one under "#" its index.
// If they did not, an unknown element, which may turn out null, would make the keys unknown.
func (l *Level) skipNull(b *Binding) {
	switch {
	case l.keepsNull(b), b.synthetic():
	case b.node.Value.IsNull():
		b.leaveOut(becauseNull)
	case value.MayBeNull(b.node.Value):
		b.MakeUncertain(b.node.Place)
	}
}

func (l *Level) keepsNull(b *Binding) bool {
	if l.spec.Nulls != NullsAsInPaths {
		return l.spec.Nulls == NullsKept
	}
	hasKey := b.namedByKey() && l.spec.Union == nil
	return l.spec.ByIndex || hasKey
}

// derive works out what the operation adds to an element.
func (l *Level) derive(b *Binding) {
	if l.spec.Derive != nil && b.Fail(l.spec.Derive(b)) {
		return
	}
	b.added = make([]value.Node, len(l.spec.Adds))
	for i, added := range l.spec.Adds {
		b.added[i] = added.Of(b)
	}
}
