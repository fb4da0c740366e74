package walk

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

// A part is something that can be read from one level's binding.
type part struct {
	level *Level
	kind  partKind
	added int // for an addedPart, its index in level.Added
	steps pattern.Attrs
}

type partKind uint8

const (
	elementPart partKind = iota
	namePart
	addedPart
)

// read gives the part's value. The element is passed in, since where sees all of it and an entry does not.
func (p part) read(b *Binding, element Node) (Node, *fault.Fault) {
	switch p.kind {
	case namePart:
		return Node{b.Name, b.namePlace}, nil
	case addedPart:
		return Node{b.Added[p.added], b.Place}, nil
	default:
		return b.readFrom(element, p.steps, true)
	}
}

// resolve finds what a written part refers to.
func (q *Query) resolve(written pattern.Part) (part, *fault.Fault) {
	p, ok := q.heads[written.Head]
	if !ok {
		return p, written.Fault("starts at %q, which an entry does not have. %s", written.Head, fault.Choices{Given: written.Head, Valid: maps.Keys(q.heads)})
	}
	if p.kind != elementPart && len(written.Attrs) > 0 {
		return p, written.Fault("takes an attribute of %s, which has none. Write \"%s.%s\" for an attribute of the element.", written.Head, p.level.Name, written.Attrs)
	}
	p.steps = written.Attrs
	return p, nil
}

// walkedBy gives the level below that walks into the part, or into a collection that holds it. An entry
// cannot have such a part: it would hold all of its siblings, and change whenever one of them does.
func (p part) walkedBy() *Level {
	for _, below := range p.level.below {
		if p.kind == elementPart && slices.ContainsFunc(below.ways(), p.steps.StartsWith) {
			return below
		}
	}
	return nil
}
