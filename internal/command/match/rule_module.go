package match

import (
	"iter"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// withItsModule lets an object go with its module's instance, if all that is kept of that instance goes to one other,
// which gets nothing else. Unlike two resources that only share an index, a module's instance is one thing.
func withItsModule(s *search) iter.Seq[[]proposal] {
	goesTo, comesFrom := routes{}, routes{}
	for from, to := range s.Kept() {
		goesTo.note(from.Prior.Address, to.Address, !from.Prior.Nameless)
		comesFrom.note(to.Address, from.Prior.Address, false)
	}
	var proposals []proposal
	for _, from := range s.Leftovers(s.Facts.Objects, facts.Deleted) {
		r, depth := goesTo.innermost(from.Address)
		if depth == 0 || r.split {
			continue
		}
		// Only a named object shows that the new instance is the old one, and may have its secrets.
		if from.Prior.HoldsSecret && !r.hasNamed {
			continue
		}
		to := s.Facts.Named(slices.Concat(r.other, from.Address[depth:]).String())
		if to != nil && !comesFrom[r.other.String()].split {
			explain := because(pairing.Module, "goes with the rest of its module")
			proposals = append(proposals, propose([]*facts.Object{from}, []*facts.Object{to}, explain))
		}
	}
	return once(proposals)
}

// routes has, for each instance of a module, the one on the other side of the plan that its kept objects are in.
type routes map[string]route

type route struct {
	other moves.Address
	// split says that they are in several, or in the root.
	split bool
	// hasNamed says that one of them is not nameless.
	hasNamed bool
}

// note takes in one kept object, for each module that it is in.
func (all routes) note(here, there moves.Address, isNamed bool) {
	for depth := 1; depth < len(here); depth++ {
		name, inner := here[:depth].String(), len(here)-depth
		other := there[:max(len(there)-inner, 0)]
		r, seen := all[name]
		if isSecond := seen && !slices.Equal(r.other, other); isSecond || len(other) == 0 {
			r.split = true
		}
		all[name] = route{other, r.split, r.hasNamed || isNamed}
	}
}

// innermost gives the route of the innermost module around an address that has one, and its depth, or else 0.
func (all routes) innermost(address moves.Address) (route, int) {
	for depth := len(address) - 1; depth > 0; depth-- {
		if r, seen := all[address[:depth].String()]; seen {
			return r, depth
		}
	}
	return route{}, 0
}
