package walk

import (
	"fmt"
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A part is something that can be read from one level's binding.
type part struct {
	level *Level
	kind  partKind
	added int // for an addedPart, its index in Spec.Adds
	steps pattern.Attrs
	// spread says that it gives an entry its attributes, and not itself.
	spread bool
}

type partKind uint8

const (
	elementPart partKind = iota
	namePart
	indexPart
	addedPart
)

// read gives the part's value. The element is passed in, since a condition sees all of it and an entry does not.
func (p part) read(b *Binding, element value.Node) (value.Node, *fault.Fault) {
	switch p.kind {
	case namePart:
		return b.Name(), nil
	case indexPart:
		return b.index()
	case addedPart:
		return b.followIn(&p.level.addedKnownAttrs[p.added], b.added[p.added], p.steps, false)
	default:
		return b.follow(element, p.steps, true)
	}
}

// resolve finds what a written part refers to.
func (q *Query) resolve(written pattern.Part) (part, *fault.Fault) {
	p, ok := q.heads[written.Head]
	p.steps = written.Attrs
	switch {
	case !ok:
		return p, q.UnknownHead(written)
	case written.Index && p.kind != elementPart:
		return p, written.Fault("asks for the index of %s, which is no level. Write \"%s#\".", written.Head, p.level.spec.Name)
	case written.Index && !p.level.mayWalkAList():
		return p, written.Fault("asks for an index, but the elements of that level are never in a list. Write \"%s_key\" for the name.", written.Head)
	case written.Index:
		p.kind = indexPart
	case p.kind == elementPart:
		p.level.Reads(p.steps, written.Source)
	case len(p.steps) > 0 && !p.isFromData():
		return p, written.Fault("takes an attribute of %s, which has none. Write \"%s.%s\" for an attribute of the element.", written.Head, p.level.spec.Name, written.Attrs)
	case p.kind == addedPart:
		p.level.addedKnownAttrs[p.added].Add(p.steps)
	}
	return p, nil
}

func (l *Level) mayWalkAList() bool { return !l.spec.ByKey && l.spec.Union == nil }

// isFromData reports whether the part is an added attribute that is taken from an argument.
func (p part) isFromData() bool { return p.kind == addedPart && p.level.spec.Adds[p.added].FromData }

// HasHead reports whether a part starts at something that an entry has.
func (q *Query) HasHead(written pattern.Part) bool {
	_, known := q.heads[written.Head]
	return known
}

// Heads words all that a part can start at.
func (q *Query) Heads() string { return fault.Quoted(slices.Sorted(maps.Keys(q.heads))) }

// UnknownHead is the fault of a part that starts at anything else.
func (q *Query) UnknownHead(written pattern.Part) *fault.Fault {
	return written.Fault("starts at %q, which an entry does not have. %s", written.Head, fault.Choices{Given: written.Head, Valid: maps.Keys(q.heads)})
}

// identity gives a text that two parts share if they read the same of their levels.
func (p part) identity() string { return fmt.Sprint(p.kind, p.added, p.steps.AllRequired()) }

// isMatch reports whether the part is a joined level itself.
func (p part) isMatch() bool {
	isWholeElement := p.kind == elementPart && len(p.steps) == 0
	return isWholeElement && p.level.join != nil
}

// isLink reports whether the part is, or lies inside, the attribute that ties an element to others.
func (p part) isLink() bool {
	if p.kind != elementPart {
		return false
	}
	return p.level.links != nil && p.steps.StartsWith(p.level.links)
}

// isListedByInherit reports whether the part is an inherited attribute, of which a lone value becomes a list of one.
func (p part) isListedByInherit() bool {
	if p.kind != elementPart || len(p.steps) == 0 {
		return false
	}
	return p.level.inherited.overlaps(p.steps) && p.level.spec.Nesting.Lists.Concatenates()
}

// walkedBy gives the level that walks into the part, or into a collection that holds it. An entry cannot
// have such a part: it would hold all of its siblings, and change whenever one of them does.
func (p part) walkedBy() *Level {
	if p.kind != elementPart {
		return nil
	}
	for _, below := range p.level.below {
		if slices.ContainsFunc(below.stepsToElements(), p.steps.StartsWith) {
			return below
		}
	}
	return nil
}
