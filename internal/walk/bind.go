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
	bindings []*Binding
	// rows counts the rows that they are certain to have.
	rows float64
}

// bindBelow binds the levels below an element, and counts the rows that it is certain to have. It reports
// false if the element can have none.
func (b *Binding) bindBelow() (rows float64, ok bool) {
	rows, ok = 1, true
	if len(b.level.below) > 0 {
		b.below = make([][]*Binding, len(b.level.below))
	}
	for _, l := range b.level.order {
		var br branch
		switch {
		case l.join == nil:
			b.Fail(l.find(&br, b))
		case ok:
			l.join.bind(&br, b)
		}
		if !b.readable() {
			b.below = nil
			return 0, b.keysUnknown
		}
		if len(br.bindings) == 0 && l.attached() {
			return 0, false // A condition on the join leaves the element out, so nothing more is read of it.
		}
		b.below[l.branch], rows, ok = br.bindings, rows*br.rows, ok && len(br.bindings) > 0
	}
	return rows, ok
}

// find binds the elements of the level's collection in an element of the level above.
func (l *Level) find(br *branch, parent *Binding) (f *fault.Fault) {
	var n value.Node
	switch {
	case l.spec.Union != nil:
		members, f := l.unionMembers(parent)
		l.bind(br, slices.Values(members))
		return f
	case l.spec.Find != nil:
		n, f = l.spec.Find(parent)
	default:
		n, f = parent.Read(l.spec.Steps)
	}
	switch {
	case f != nil:
	case l.overflows(parent, n.Value):
		parent.Refuse(limit.MoreEntries(l.query.argument))
	default:
		l.bind(br, l.members(parent, n))
	}
	return f
}

// overflows reports whether a set is sure to give too many entries. Its size tells that, where reading even
// its first element would sort them all.
func (l *Level) overflows(parent *Binding, collection cty.Value) bool {
	const mostNulls = 1
	return collection.Type().IsSetType() && value.Given(collection) && collection.LengthInt()-mostNulls > limit.MaxEntries &&
		parent.Certain() && l.spec.NameListed == nil && !l.spec.ByIndex && !l.spec.ByKey && l.query.givesARowEach(l)
}

// full reports whether a branch alone has too many rows, so that the rest of its elements need not be read:
// the result is refused, unless another branch leaves it with none. Only the rows of a pair whose ends are
// filtered apart can be fewer than those of either end.
func (q *Query) full(br *branch) bool {
	full := br.rows > limit.MaxEntries && (q.pair == nil || !q.filtered())
	q.cutShort = q.cutShort || full
	return full
}

func (br *branch) add(b *Binding, rows float64) {
	br.bindings = append(br.bindings, b)
	if b.Certain() {
		br.rows += rows
	}
}
