package walk

import (
	"iter"
	"math/big"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// countedMembers starts a binding for each number of a count that is not null: 1, 2 and 3 for a 3 under {node:1..}.
// A count that is unknown, wrong or past a limit gives one binding that is not readable.
func (l *Level) countedMembers(parent *Binding, n value.Node) iter.Seq[*Binding] {
	return func(yield func(*Binding) bool) {
		from := &collection{Node: n}
		count, f := l.readCount(n)
		if f != nil || !n.Value.IsKnown() {
			yield(l.unreadable(parent, from, f))
			return
		}
		if !l.mayExpand(parent, n.Place, count) {
			b := l.newBinding(parent, from, n)
			b.makeKeysUnknown(nil) // Either the call is refused, or the parent's unknowns are blamed for these rows.
			yield(b)
			return
		}
		for position := range int(count) {
			number := l.spec.First + position
			b := l.newBinding(parent, from, value.At(cty.NumberIntVal(int64(number)), n.Place))
			b.name, b.position = cty.StringVal(strconv.Itoa(number)), position
			if !yield(b) {
				return
			}
		}
	}
}

// readCount reads a whole number that is not negative. It is 0 while the node is unknown.
func (l *Level) readCount(n value.Node) (float64, *fault.Fault) {
	if !n.Value.IsKnown() {
		return 0, nil
	}
	whole, f := n.Whole()
	if f == nil && whole.Sign() >= 0 {
		count, _ := new(big.Float).SetInt(whole).Float64()
		return count, nil
	}
	what, remedy := value.Describe(n.Value), "Write one such as 3, or 0 or null for none."
	switch {
	case value.Blank(n.Value):
		what = "blank text"
	case n.Value.Type().IsPrimitiveType():
		what += " that is no count"
	default:
		remedy = "To walk its elements, write {" + l.spec.Name + "}."
	}
	return 0, fault.At(n.Place, "is %s, and {%s:%d..} needs a whole number that is not negative. %s", what, l.spec.Name, l.spec.First, remedy)
}

// mayExpand reports whether a count's elements may be made, and refuses the call if they are sure to be too many.
// A few bytes can ask for any number of them, so the size of the arguments is no bound.
func (l *Level) mayExpand(parent *Binding, place *fault.Place, count float64) bool {
	q := l.query
	if !parent.Certain() {
		// Elements that may not exist are no ground for a refusal.
		q.uncertainCounted += count
		return q.uncertainCounted <= limit.MaxEntries
	}
	if q.givesARowEach(l) && parent.Refuse(limit.Count(place, count)) {
		return false
	}
	q.counted += count
	return !parent.Refuse(limit.Counted(place, q.counted))
}

// isLoneCount reports whether a value is a number, or text of a whole one, as a CSV cell has it.
func isLoneCount(n value.Node) bool {
	if n.Value.Type() == cty.String {
		whole, _ := n.Whole()
		return whole != nil
	}
	return n.Value.Type() == cty.Number && !n.Value.IsNull()
}
