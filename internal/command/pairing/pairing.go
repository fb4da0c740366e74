// Package pairing keeps track of which deleted object has been found to be which created one.
package pairing

import (
	"iter"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
)

// A Pairing gives prior objects their planned addresses. One that stays has its own from the start.
type Pairing struct {
	Facts *facts.Facts
	// successors and reasons are by the ID of the prior object, and predecessors by that of the planned one.
	successors, predecessors []*facts.Object
	reasons                  []Reason
	moves                    int
	refused                  map[Ends]bool
}

// A Pair is a prior object and a planned one.
type Pair struct{ From, To *facts.Object }

// Ends are the addresses of a pair. Unlike its objects, they are the same in all facts of one plan.
type Ends struct{ From, To string }

// Ends gives the pair's addresses.
func (p Pair) Ends() Ends { return Ends{p.From.Name, p.To.Name} }

// A Reason says why two objects are one.
type Reason struct {
	Evidence Evidence
	// Text is for the user.
	Text string
}

// Evidence is a kind of reason.
type Evidence int

// The kinds of evidence.
const (
	// UserPaired is a flag about these very objects, such as --keep.
	UserPaired Evidence = iota + 1
	// UserRenamed is a --rename of a name wherever it stands.
	UserRenamed
	SameKey
	Referrer
	SameValues
	Module
	NewType
	// MostValues leaves out some that can be updated.
	MostValues
	SameIndex
	// Guess is no evidence. It is only for probes.
	Guess
)

// IsFromUser reports whether the evidence is a flag.
func (e Evidence) IsFromUser() bool { return e == UserPaired || e == UserRenamed }

// New pairs only the objects that stay. It never takes a pair that is refused.
func New(f *facts.Facts, refused iter.Seq[Ends]) *Pairing {
	n := len(f.Objects)
	p := &Pairing{
		Facts:      f,
		successors: make([]*facts.Object, n), predecessors: make([]*facts.Object, n), reasons: make([]Reason, n),
		refused: map[Ends]bool{},
	}
	for _, o := range f.Objects {
		if o.Stays() {
			p.successors[o.ID], p.predecessors[o.ID] = o, o
		}
	}
	if refused != nil {
		for ends := range refused {
			p.refused[ends] = true
		}
	}
	return p
}

// Clone gives a pairing that can grow by itself.
func (p *Pairing) Clone() *Pairing {
	c := *p
	c.successors, c.predecessors = slices.Clone(p.successors), slices.Clone(p.predecessors)
	c.reasons = slices.Clone(p.reasons)
	return &c
}

// Add pairs two objects that are free.
func (p *Pairing) Add(from, to *facts.Object, reason Reason) {
	p.successors[from.ID], p.predecessors[to.ID], p.reasons[from.ID] = to, from, reason
	p.moves++
}

// Len counts the pairs that have been added.
func (p *Pairing) Len() int { return p.moves }

// Successor gives the planned object that a prior one becomes, or nil.
func (p *Pairing) Successor(o *facts.Object) *facts.Object { return p.successors[o.ID] }

// Predecessor gives the prior object that becomes a planned one, or nil.
func (p *Pairing) Predecessor(o *facts.Object) *facts.Object { return p.predecessors[o.ID] }

// Reason says why a prior object has its successor.
func (p *Pairing) Reason(o *facts.Object) Reason { return p.reasons[o.ID] }

// IsLeft reports whether an object is deleted or created, and has no partner.
func (p *Pairing) IsLeft(o *facts.Object) bool {
	if facts.Deleted(o) {
		return p.successors[o.ID] == nil
	}
	return facts.Created(o) && p.predecessors[o.ID] == nil
}

// IsFree reports whether two objects, either of which may be nil, could still become a move.
func (p *Pairing) IsFree(from, to *facts.Object) bool {
	switch {
	case from == nil, to == nil:
		return false
	case !facts.Deleted(from), !facts.Created(to):
		return false
	case !p.IsLeft(from), !p.IsLeft(to):
		return false
	default:
		return !p.refused[Ends{from.Name, to.Name}]
	}
}

// Leftovers gives those of some objects that are left, and on one side: facts.Deleted or facts.Created.
func (p *Pairing) Leftovers(objects []*facts.Object, side func(*facts.Object) bool) []*facts.Object {
	var left []*facts.Object
	for _, o := range objects {
		if side(o) && p.IsLeft(o) {
			left = append(left, o)
		}
	}
	return left
}

// OpenTypes gives all objects of each type that has leftovers on both sides.
func (p *Pairing) OpenTypes() [][]*facts.Object {
	return slices.DeleteFunc(slices.Clone(p.Facts.Types), func(all []*facts.Object) bool {
		return len(p.Leftovers(all, facts.Deleted)) == 0 || len(p.Leftovers(all, facts.Created)) == 0
	})
}

// Kept gives each prior object that has a successor, with that successor, in the plan's order.
func (p *Pairing) Kept() iter.Seq2[*facts.Object, *facts.Object] {
	return func(yield func(from, to *facts.Object) bool) {
		for id, to := range p.successors {
			if to != nil && !yield(p.Facts.Objects[id], to) {
				return
			}
		}
	}
}

// Added gives the pairs that need a new moved block, in the plan's order.
func (p *Pairing) Added() iter.Seq2[*facts.Object, *facts.Object] {
	return p.keptIf(func(from, to *facts.Object) bool { return from != to })
}

// Moving gives the pairs that have two addresses: those that are added, and the objects whose moves are pending.
func (p *Pairing) Moving() iter.Seq2[*facts.Object, *facts.Object] {
	return p.keptIf(func(from, to *facts.Object) bool { return from != to || from.IsMoving() })
}

func (p *Pairing) keptIf(wanted func(from, to *facts.Object) bool) iter.Seq2[*facts.Object, *facts.Object] {
	return func(yield func(from, to *facts.Object) bool) {
		for from, to := range p.Kept() {
			if wanted(from, to) && !yield(from, to) {
				return
			}
		}
	}
}
