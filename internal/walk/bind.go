package walk

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A branch is the bindings of one level under one parent, while they are being made.
type branch struct {
	level    *Level
	bindings []*Binding
	// rows counts the rows that they are certain to have.
	rows float64
	// why is a reason for which an element was dropped, and one that excuses if there is any.
	why *reason
}

// add keeps a binding that stays, and otherwise remembers why it did not.
func (br *branch) add(b *Binding, rows float64) {
	switch {
	case b.stays():
		br.bindings = append(br.bindings, b)
		if b.Certain() {
			br.rows += rows
		}
	case b.faulty:
		br.lose(unsettled)
	case !b.leftOut.excuses && b.doubt != b.parent.doubt:
		br.lose(&reason{excuses: true, doubt: b.doubt})
	default:
		br.lose(b.leftOut)
	}
}

func (br *branch) lose(why *reason) {
	if br.why == nil || br.why == isRepeat || why.strength() > br.why.strength() {
		br.why = why
	}
}

// excuses reports whether a condition may be to blame for what the branch has lost.
func (br *branch) excuses() bool { return br.why != nil && br.why.excuses }

// bindBelow binds the levels below an element, and counts the rows that it is certain to have. If it can have
// none, it gives a branch that is empty: one that no condition has emptied, if there is such a one.
func (b *Binding) bindBelow() (rows float64, empty *branch) {
	rows = 1
	if len(b.level.below) > 0 {
		b.below = make([][]*Binding, len(b.level.below))
	}
	for _, l := range b.level.order {
		br := &branch{level: l}
		switch {
		case l.join == nil:
			b.Fail(l.find(br, b))
		case empty == nil:
			l.join.bind(br, b)
		default:
			continue
		}
		if !b.readable() {
			b.below = nil
			return 0, nil
		}
		b.below[l.branch] = br.bindings
		rows *= br.rows
		if len(br.bindings) == 0 && (empty == nil || br.why.strength() < empty.why.strength() || !br.excuses()) {
			empty = br
		}
		if empty != nil && l.attached() {
			break // A condition on the join leaves the element out, so nothing more is read of it.
		}
	}
	return rows, empty
}

// dropRowless drops an element that has an empty branch.
//
// A condition that could not be tried is excused only where another condition leaves the entries out. Where there
// were none to begin with, its fault counts as it would if it were the only condition.
func (b *Binding) dropRowless(empty *branch) {
	if empty.level.join != nil && !empty.excuses() {
		// The join would not have been tried if a condition had emptied another branch.
		b.raiseDoubt()
		b.lowerDoubt()
	}
	if !empty.excuses() {
		b.stopWaitingForConditions()
	} else if empty.why.doubt != nil && b.waitsForConditions() {
		b.report().KeysUnknown(empty.why.doubt) // It decides whether the call fails.
	}
	switch {
	case b.faulty:
	case empty.why == nil && b.parent == nil && value.Empty(b.node.Value):
		b.dropFor(empty.level.noElements()) // An empty input has no element to list.
	case empty.why == nil:
		b.leaveOut(empty.level.noElements())
	case empty.level.join != nil:
		b.leaveOut(empty.why)
	default:
		b.dropFor(empty.why)
		b.level.query.Omissions.addStranded(b, empty)
	}
}

// stopWaitingForConditions lets the faults of conditions count, on a rowless element and on all that is left below
// it. Those of a join never do: an element that has no entries needs no match.
func (b *Binding) stopWaitingForConditions() {
	for _, child := range slices.Concat(b.below...) {
		child.raiseDoubt()
	}
	b.visit(func(one *Binding) {
		if one.level.join == nil {
			one.stopWaiting()
		}
	})
}

// waitsForConditions reports whether stopWaitingForConditions would find a fault.
func (b *Binding) waitsForConditions() (waits bool) {
	b.visit(func(one *Binding) { waits = waits || one.level.join == nil && one.waiting != nil })
	return waits
}

// find binds the elements of the level's collection in an element of the level above.
func (l *Level) find(br *branch, parent *Binding) (f *fault.Fault) {
	var n value.Node
	switch {
	case l.spec.Union != nil:
		members, f := l.unionMembers(parent)
		l.bind(br, slices.Values(members))
		return f
	case l.forest != nil:
		l.forest.bindRoots(br, parent)
		return nil
	case l.spec.Find != nil:
		n, f = l.spec.Find(parent)
	default:
		n, f = parent.readStrictly(l.spec.Steps, l.strictness())
	}
	switch {
	case f != nil:
	case l.overflows(parent, n.Value):
		parent.Refuse(limit.MoreEntries(l.query.argument))
	default:
		l.noteKind(parent, n)
		l.bind(br, l.members(parent, n))
		f = l.unlinked(parent)
	}
	return f
}

// overflows reports whether a set is sure to give too many entries. Its size tells that, where reading even
// its first element would sort them all.
func (l *Level) overflows(parent *Binding, collection cty.Value) bool {
	const mostNulls = 1
	if !collection.Type().IsSetType() || !value.Given(collection) || collection.LengthInt()-mostNulls <= limit.MaxEntries {
		return false
	}
	takesSets := !l.spec.ByIndex && !l.spec.ByKey && !l.spec.Counted && !l.inOrder
	keepsEachElement := l.spec.NameListed == nil && !l.query.Comparison.IgnoreCase
	return parent.Certain() && takesSets && keepsEachElement && l.query.givesARowEach(l)
}

// full reports whether a branch alone has too many rows, so that the rest of its elements need not be read:
// the result is refused, unless another branch leaves it with none.
func (q *Query) full(br *branch) bool {
	if br.rows <= limit.MaxEntries || q.pair != nil && !q.pair.pairsEveryNode() {
		return false
	}
	q.cutShort = true
	return true
}
