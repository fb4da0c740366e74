package walk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// sought is what a join's templates give for one element.
type sought struct {
	texts []string
	// absent: a placeholder with a "?" is missing, null or "". null is the place of one without that is null.
	absent   bool
	null     *fault.Place
	unknowns []*fault.Place
	faults   []*fault.Fault
}

// bind binds the join's level for one element. A fault waits on the binding, since a condition on another
// level may yet leave the element out.
func (j *join) bind(br *branch, host *Binding) {
	if j.index == nil {
		j.index = j.makeIndex()
	}
	s, ix := j.seek(host), j.index
	var found *bucket
	if s.texts != nil {
		found = j.find(s.texts)
	}
	switch {
	case s.faults != nil:
		j.bindFault(br, host, s.faults...)
	case ix.faults != nil:
		j.bindFault(br, host, ix.faults...)
	case s.absent:
		j.bindMiss(br, host)
	case s.unknowns != nil:
		j.bindUnknown(br, host, s.unknowns)
	case s.null == nil && ix.unknown != nil && (found == nil || j.Many):
		// A match that is known stays known beside unknown candidates, since a second would fail the call at apply.
		j.bindUnknown(br, host, []*fault.Place{ix.unknown})
	case found == nil && j.Optional:
		j.bindMiss(br, host)
	case found == nil:
		j.bindFault(br, host, j.noMatch(host, s))
	case found.rival != nil:
		j.bindFault(br, host, j.twoMatches(host, found))
	case !j.Many && len(found.all) > 1:
		j.bindUnknown(br, host, j.level.query.unknownsOf(found.all[0].Binding, found.all[1].Binding))
	default:
		j.bindMatches(br, host, found.admitted)
	}
}

func (j *join) bindMatches(br *branch, host *Binding, matches []*candidate) {
	for _, c := range matches {
		if host.Stopped() || j.level.query.full(br) {
			return
		}
		b := j.level.newBinding(host, c.from, c.node)
		b.name, b.namePlace, b.position = c.name, c.namePlace, c.position
		// Rows that may not exist are no ground for a refusal, but they multiply as others do. So past the
		// limit, one binding stands for the rest.
		if j.Many && (!host.Certain() || c.outcome.unknowns != nil) {
			if j.uncertain++; j.uncertain > limit.MaxEntries {
				b.hideKeys(c.outcome.unknowns...)
				br.add(b, 0)
				return
			}
		}
		j.admit(br, b, *c.outcome)
	}
}

// admit adds a binding that the join's conditions let through, with the joins that lie inside it.
func (j *join) admit(br *branch, b *Binding, o outcome) {
	if !b.accept(o) {
		return
	}
	if !b.Certain() && !j.Many {
		b.parent.presenceUnknown = true
	}
	if rows, stays := b.bindBelow(); stays {
		br.add(b, rows)
	}
}

// missing starts the binding that has null for a name and for an element.
func (j *join) missing(host *Binding) *Binding {
	place := host.Given().Place
	b := j.level.newBinding(host, noCollection(place), value.At(value.Null, place))
	b.name = cty.NullVal(cty.String)
	return b
}

func (j *join) bindMiss(br *branch, host *Binding) {
	if !j.Many {
		b := j.missing(host)
		j.admit(br, b, j.level.try(b, onElement, onName))
	}
}

// bindFault tries no condition on the binding: its nulls would leave the entry out, and hide the fault.
func (j *join) bindFault(br *branch, host *Binding, faults ...*fault.Fault) {
	b := j.missing(host)
	b.waiting = faults
	j.admit(br, b, outcome{})
}

func (j *join) bindUnknown(br *branch, host *Binding, unknowns []*fault.Place) {
	n := value.At(cty.DynamicVal, fault.Several(unknowns...))
	b := j.level.newBinding(host, &collection{Node: n}, n)
	b.name = cty.UnknownVal(cty.String)
	if j.Many {
		b.hideKeys(n.Place)
		br.add(b, 0)
	} else {
		j.admit(br, b, j.level.try(b, onElement, onName))
	}
}

// seek fills in the join's templates. The texts are nil unless every placeholder has a known value.
func (j *join) seek(host *Binding) (s sought) {
	for i, match := range j.On {
		var text strings.Builder
		for k, piece := range match.Template.Pieces {
			if text.WriteString(piece.Text); piece.Level != "" {
				text.WriteString(s.fill(host.of(j.levels[i][k]), piece))
			}
		}
		s.texts = append(s.texts, cty.NormalizeString(text.String()))
	}
	if s.absent || s.null != nil || s.unknowns != nil || s.faults != nil {
		s.texts = nil
	}
	return s
}

// fill gives the text of a placeholder, or records why it has none.
func (s *sought) fill(b *Binding, piece pattern.Piece) string {
	if b.level.join != nil && b.madeUp() && b.waiting != nil {
		s.faults = b.waiting
		return ""
	}
	n, f := b.Name(), (*fault.Fault)(nil)
	if piece.Attrs != nil {
		n, f = b.Read(piece.Attrs)
	} else if b.name.IsNull() && !b.madeUp() && b.namePlace == b.Given().Place {
		f = b.Nameless()
	}
	text, notName := n.Name()
	switch f = cmp.Or(f, notName); {
	case f != nil:
		s.faults = append(slices.Clip(s.faults), f)
	case !text.IsKnown():
		s.unknowns = append(s.unknowns, n.Place)
	case piece.Optional && (text.IsNull() || text.AsString() == ""), text.IsNull() && b.Forgiven(piece.Attrs):
		s.absent = true
	case text.IsNull():
		s.null = n.Place
	default:
		return text.AsString()
	}
	return ""
}

// of gives the binding of a level that this binding is, lies inside, or is attached to one of those.
func (b *Binding) of(level *Level) *Binding {
	if level.attached() {
		return b.of(level.parent).below[level.branch][0]
	}
	for b.level != level {
		b = b.parent
	}
	return b
}
