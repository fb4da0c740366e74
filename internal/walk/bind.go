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
	// why is the reason of an element that was dropped: one that comes from a condition, if any does.
	why *reason
}

// add keeps a binding that stays, and otherwise remembers why it did not.
func (br *branch) add(b *Binding, rows float64) {
	switch {
	case b.kept():
		br.bindings = append(br.bindings, b)
		if b.Certain() {
			br.rows += rows
		}
	case b.faulty:
		br.noteDropped(becauseFaulty)
	case !b.leftOut.byCondition && b.unknownAt != b.parent.unknownAt:
		// It was empty, but an unknown condition might have left it out first.
		br.noteDropped(&reason{byCondition: true, unknownAt: b.unknownAt})
	default:
		br.noteDropped(b.leftOut)
	}
}

func (br *branch) noteDropped(why *reason) {
	hasNoReason := br.why == nil || br.why == becauseRepeated
	if hasNoReason || why.rank() > br.why.rank() {
		br.why = why
	}
}

// byCondition reports whether a condition has dropped one of the branch's elements, or may have.
func (br *branch) byCondition() bool { return br.why != nil && br.why.byCondition }

// explainsBetter reports whether an empty branch, and not an earlier one that may be nil, is why their parent has no
// rows. One that was empty to begin with goes before one that a condition has emptied.
func (br *branch) explainsBetter(earlier *branch) bool {
	if earlier == nil || !br.byCondition() {
		return true
	}
	return br.why.rank() < earlier.why.rank()
}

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
		if len(br.bindings) == 0 && br.explainsBetter(empty) {
			empty = br
		}
		if empty != nil && l.isSingleJoin() {
			break // A condition on the join leaves the element out, so nothing more is read of it.
		}
	}
	return rows, empty
}

// dropRowless drops an element that has an empty branch.
//
// The fault of a condition is dropped too, but only if another condition emptied the branch. Under "{p}.xs.{x}" and
// where = ["p.typo", "x"], the element { xs = { a = false } } just gives no entries, and { xs = {} } is an error.
func (b *Binding) dropRowless(empty *branch) {
	if empty.level.join != nil && !empty.byCondition() {
		// The join would not have been tried if a condition had emptied another branch.
		b.passUncertaintyUp()
		b.passUncertaintyDown()
	}
	if !empty.byCondition() {
		b.reportConditionFaults()
	} else if empty.why.unknownAt != nil && b.hasConditionFaults() {
		b.report().KeysUnknown(empty.why.unknownAt) // It decides whether the call fails.
	}
	isEmptyInput := b.parent == nil && value.Empty(b.node.Value)
	switch {
	case b.faulty:
	case empty.why == nil && isEmptyInput:
		b.dropFor(empty.level.noElements()) // An empty input has no element to list.
	case empty.why == nil:
		b.leaveOut(empty.level.noElements())
	case empty.level.join != nil:
		b.leaveOut(empty.why)
	default:
		b.dropFor(empty.why)
		b.level.query.Omissions.addOtherBranches(b, empty)
	}
}

// reportConditionFaults reports the deferred faults of conditions, on a rowless element and on all that is left
// below it. Those of a join are dropped: an element that has no entries needs no match.
func (b *Binding) reportConditionFaults() {
	for _, child := range slices.Concat(b.below...) {
		child.passUncertaintyUp()
	}
	b.visit(func(one *Binding) {
		if one.level.join == nil {
			one.reportDeferred()
		}
	})
}

// hasConditionFaults reports whether reportConditionFaults would find a fault.
func (b *Binding) hasConditionFaults() (found bool) {
	b.visit(func(one *Binding) {
		if one.level.join == nil && one.deferred != nil {
			found = true
		}
	})
	return found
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
	case l.isTooLargeSet(parent, n.Value):
		parent.Refuse(limit.MoreEntries(l.query.argument))
	default:
		l.noteKind(parent, n)
		l.bind(br, l.members(parent, n))
		f = l.missingLinkFault(parent)
	}
	return f
}

// isTooLargeSet reports whether a set is sure to give too many entries. Its size tells that, where reading even
// its first element would sort them all.
func (l *Level) isTooLargeSet(parent *Binding, collection cty.Value) bool {
	const mostNulls = 1
	isSet := collection.Type().IsSetType() && value.KnownNotNull(collection)
	if !isSet || collection.LengthInt()-mostNulls <= limit.MaxEntries {
		return false
	}
	switch {
	case l.spec.ByIndex, l.spec.ByKey, l.spec.Counted, l.inOrder:
		return false // The level takes no set, and says so.
	case !parent.Certain():
		return false
	}
	keepsEachElement := l.spec.NameListed == nil && !l.query.Comparison.IgnoreCase
	return keepsEachElement && l.query.givesARowEach(l)
}

// pastLimit reports whether a branch alone has too many rows, so that the rest of its elements need not be read:
// the result is refused, unless another branch leaves it with none.
func (q *Query) pastLimit(br *branch) bool {
	mayLackPairs := q.pair != nil && !q.pair.pairsEveryNode()
	if br.rows <= limit.MaxEntries || mayLackPairs {
		return false
	}
	q.cutShort = true
	return true
}
