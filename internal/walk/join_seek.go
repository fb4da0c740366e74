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
	// scalars has one for each template. It is nil unless every placeholder has a known value.
	scalars []value.Scalar
	// absent says that a placeholder with a "?" is missing, null or "", so that there is nothing to seek.
	absent bool
	// null is the place of a null in a placeholder that has no "?".
	null      *fault.Place
	unknownAt *fault.Place
	faults    []*fault.Fault
}

// seek fills in the join's templates.
func (j *join) seek(host *Binding) (s sought) {
	for i, match := range j.On {
		var text strings.Builder
		var last value.Scalar
		for k, piece := range match.Template.Pieces {
			last = value.Scalar{Text: piece.Text}
			if piece.Level != "" {
				last = s.read(host.atLevel(j.levels[i][k]), piece)
			}
			text.WriteString(last.Text)
		}
		if len(match.Template.Pieces) > 1 {
			last = value.Scalar{Text: text.String()} // Only a lone placeholder gives a number or a bool.
		}
		s.scalars = append(s.scalars, last)
	}
	hasNothingToSeek := s.absent || s.null != nil
	isUnreadable := s.unknownAt != nil || s.faults != nil
	if hasNothingToSeek || isUnreadable {
		s.scalars = nil
	}
	return s
}

// read gives the value of a placeholder, or records why it has none.
func (s *sought) read(b *Binding, piece pattern.Piece) (none value.Scalar) {
	if b.isMiss() && b.deferred != nil { // It reads another join, which has failed.
		s.faults = b.deferred
		return none
	}
	var f *fault.Fault
	n := b.nameAsGiven()
	isNameless := b.name.IsNull() && b.namePlace == b.Original().Place
	if piece.Attrs != nil {
		n, f = b.Read(piece.Attrs)
	} else if isNameless && !b.synthetic() {
		f = b.NoNameFault()
	}
	text, notName := n.Name()
	switch f = cmp.Or(f, notName); {
	case f != nil:
		s.faults = append(slices.Clip(s.faults), f)
	case !text.IsKnown():
		s.unknownAt = either(s.unknownAt, n.Place)
	case text.IsNull():
		if piece.Optional || b.NullAtOptionalStep(piece.Attrs) {
			s.absent = true
		} else {
			s.null = n.Place
		}
	case piece.Optional && text.AsString() == "":
		s.absent = true
	default:
		return value.ScalarOf(n.Value)
	}
	return none
}

// isMiss reports whether the binding stands for a match that a join did not find.
func (b *Binding) isMiss() bool { return b.level.join != nil && b.synthetic() }

// atLevel gives the binding of a level in the same rows as this one: itself, one above it, or the single match of a join
// on one of those.
func (b *Binding) atLevel(level *Level) *Binding {
	if level.isSingleJoin() {
		return b.atLevel(level.parent).below[level.branch][0]
	}
	for b.level != level {
		b = b.parent
	}
	return b
}
