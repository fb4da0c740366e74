package walk

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// bind binds the join's level for one element. A fault is deferred, since a condition on another
// level may yet leave the element out.
func (j *join) bind(br *branch, host *Binding) {
	if j.index == nil {
		j.index = j.makeIndex()
	}
	s, ix := j.seek(host), j.index
	var found *bucket
	if s.scalars != nil {
		found = j.find(s.scalars)
	}
	mayMatchAnUnknown := s.null == nil && ix.unknownAt != nil
	switch {
	case s.faults != nil:
		j.bindFault(br, host, s.faults...)
	case ix.faults != nil:
		j.bindFault(br, host, ix.faults...)
	case s.absent:
		j.bindMiss(br, host)
	case s.unknownAt != nil:
		j.bindUnknown(br, host, s.unknownAt)
	case mayMatchAnUnknown && !j.standsBesideUnknowns(found):
		j.bindUnknown(br, host, ix.unknownAt)
	case found == nil:
		j.bindNotFound(br, host, s)
	case found.duplicate != nil:
		j.bindFault(br, host, j.twoMatches(host, found))
	case !j.Many && len(found.all) > 1:
		j.bindUnknown(br, host, j.level.query.unknownsOf(found.all[0].Binding, found.all[1].Binding))
	default:
		j.bindFound(br, host, s, found)
	}
}

// bindFound binds the matches in a bucket. With many, a near miss beside them would be an entry lost.
func (j *join) bindFound(br *branch, host *Binding, s sought, found *bucket) {
	var near *candidate
	if j.Many {
		near = j.nearMissBeside(found, s.scalars)
	}
	switch {
	case near != nil && near.outcome.unknownAt != nil:
		j.bindUnknown(br, host, near.outcome.unknownAt)
	case near != nil:
		j.bindFault(br, host, j.nearlyMatchesToo(host, s, near))
	case found.passing == nil:
		br.noteDropped(found.all[0].outcome.leftOut)
	default:
		j.bindMatches(br, host, found.passing)
	}
}

// standsBesideUnknowns reports whether what has been found stands beside unknown candidates. One match does, since a second
// would fail the call at apply. The exception is a name in a list where case is ignored: an unknown one before it
// may turn out to be its first spelling.
func (j *join) standsBesideUnknowns(found *bucket) bool {
	if found == nil || j.Many {
		return false
	}
	match := found.all[0]
	return !match.Comparison().IgnoreCase || !match.isOwnName()
}

func (j *join) bindNotFound(br *branch, host *Binding, s sought) {
	switch near := j.nearMiss(s.scalars); {
	case !j.Optional:
		j.bindFault(br, host, j.noMatch(host, s, near))
	case near != nil:
		j.bindFault(br, host, j.nearlyMatches(host, s, near))
	default:
		j.bindMiss(br, host)
	}
}

// bindMatches adds a binding for each match to the branch, until the call is past a limit.
func (j *join) bindMatches(br *branch, host *Binding, matches []*candidate) {
	q := j.level.query
	for _, c := range matches {
		if host.Stopped() || q.pastLimit(br) {
			return
		}
		b := j.level.newBinding(host, c.from, c.node)
		b.name, b.namePlace = c.name, c.namePlace
		b.position = c.position
		b.accept(c.outcome)
		if j.Many {
			j.count(b)
		}
		j.finishMatch(br, b)
		if b.keysUnknown && j.uncertain > limit.MaxEntries {
			return
		}
	}
}

// count bounds the matches of a join with many, which multiply even if few of them end up in a row. Those that may not
// exist are no ground for a refusal: past the limit, one whose keys are unknown stands for the rest.
func (j *join) count(b *Binding) {
	q := j.level.query
	if b.Certain() {
		q.matches++
		b.Refuse(limit.Matches(j.Name.Place, q.matches))
		return
	}
	j.uncertain++
	if j.uncertain > limit.MaxEntries {
		b.makeKeysUnknown(nil)
	}
}

// finishMatch adds a binding on which the join's conditions have been tried, with the joins that lie inside it.
func (j *join) finishMatch(br *branch, b *Binding) {
	if b.kept() && !j.Many {
		b.parent.MakeUncertain(b.unknownAt)
	}
	br.add(b, j.level.finish(b))
}

// missing starts the binding that has null for a name and for an element.
func (j *join) missing(host *Binding) *Binding {
	place := host.Original().Place
	b := j.level.newBinding(host, noCollection(place), value.At(value.Null, place))
	b.name = cty.NullVal(cty.String)
	return b
}

func (j *join) bindMiss(br *branch, host *Binding) {
	if !j.Many {
		b := j.missing(host)
		b.accept(j.level.try(b, onElement, onName))
		j.finishMatch(br, b)
	}
}

// bindFault tries no condition on the binding: its nulls would leave the entry out, and hide the fault.
func (j *join) bindFault(br *branch, host *Binding, faults ...*fault.Fault) {
	b := j.missing(host)
	b.deferFaults(faults...)
	j.finishMatch(br, b)
}

func (j *join) bindUnknown(br *branch, host *Binding, unknownAt *fault.Place) {
	n := value.At(cty.DynamicVal, unknownAt)
	b := j.level.newBinding(host, &collection{Node: n}, n)
	b.name = cty.UnknownVal(cty.String)
	if j.Many {
		b.makeKeysUnknown(unknownAt)
	} else {
		b.accept(j.level.try(b, onElement, onName))
	}
	j.finishMatch(br, b)
}
