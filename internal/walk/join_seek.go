package walk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// sought is what a join's templates give for one element.
type sought struct {
	// cells has one for each template. It is nil unless every placeholder has a known value.
	cells []value.Cell
	// absent says that a placeholder with a "?" is missing, null or "", so that there is nothing to seek.
	absent bool
	// null is the place of a null in a placeholder that has no "?".
	null   *fault.Place
	doubt  *fault.Place
	faults []*fault.Fault
}

// seek fills in the join's templates.
func (j *join) seek(host *Binding) (s sought) {
	for i, match := range j.On {
		var text strings.Builder
		var last value.Cell
		for k, piece := range match.Template.Pieces {
			last = value.Cell{Text: piece.Text}
			if piece.Level != "" {
				last = s.read(host.of(j.levels[i][k]), piece)
			}
			text.WriteString(last.Text)
		}
		if len(match.Template.Pieces) > 1 {
			last = value.Cell{Text: text.String()} // Only a lone placeholder gives a number or a bool.
		}
		s.cells = append(s.cells, last)
	}
	hasNothingToSeek := s.absent || s.null != nil
	isUnreadable := s.doubt != nil || s.faults != nil
	if hasNothingToSeek || isUnreadable {
		s.cells = nil
	}
	return s
}

// read gives the value of a placeholder, or records why it has none.
func (s *sought) read(b *Binding, piece pattern.Piece) (none value.Cell) {
	if b.isMiss() && b.waiting != nil { // It reads another join, which has failed.
		s.faults = b.waiting
		return none
	}
	var f *fault.Fault
	n := b.nameAsGiven()
	isNameless := b.name.IsNull() && b.namePlace == b.Given().Place
	if piece.Attrs != nil {
		n, f = b.Read(piece.Attrs)
	} else if isNameless && !b.madeUp() {
		f = b.Nameless()
	}
	text, notName := n.Name()
	switch f = cmp.Or(f, notName); {
	case f != nil:
		s.faults = append(slices.Clip(s.faults), f)
	case !text.IsKnown():
		s.doubt = either(s.doubt, n.Place)
	case text.IsNull():
		if piece.Optional || b.Forgiven(piece.Attrs) {
			s.absent = true
		} else {
			s.null = n.Place
		}
	case piece.Optional && text.AsString() == "":
		s.absent = true
	default:
		return value.CellOf(n.Value)
	}
	return none
}

// isMiss reports whether the binding stands for a match that a join did not find.
func (b *Binding) isMiss() bool { return b.level.join != nil && b.madeUp() }

// of gives the binding of a level in the same rows as this one: itself, one above it, or the single match of a join
// on one of those.
func (b *Binding) of(level *Level) *Binding {
	if level.attached() {
		return b.of(level.parent).below[level.branch][0]
	}
	for b.level != level {
		b = b.parent
	}
	return b
}
