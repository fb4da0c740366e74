package facts

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A Trial is the blocks to add to the configuration for one plan.
type Trial struct {
	blocks.Set
	// Guesses counts the moves that are only guessed.
	Guesses int
	// Decoyed lists the allocations that are imported with made-up values, and Against is the round that had none.
	Decoyed []string
	Against *Round
}

// IsProbe reports whether a trial holds anything that is made up.
func (t Trial) IsProbe() bool { return t.Guesses > 0 || len(t.Decoyed) > 0 }

// A Round is a trial and what came of it: a plan, or else a refusal.
type Round struct {
	Trial
	Plan    *plan.Plan
	Refusal *plan.Refusal

	byName map[string]*plan.Object
	// movedTo has the new address of each object that the trial moves, and movedFrom the reverse.
	movedTo, movedFrom map[string]string
}

// NewRound notes what came of a trial.
func NewRound(trial Trial, planned *plan.Plan, refusal *plan.Refusal) *Round {
	r := &Round{Trial: trial, Plan: planned, Refusal: refusal}
	if planned == nil {
		return r
	}
	r.byName = make(map[string]*plan.Object, len(planned.Objects))
	for _, o := range planned.Objects {
		r.byName[o.Name] = o
	}
	r.movedTo, r.movedFrom = map[string]string{}, map[string]string{}
	for _, move := range trial.Moves {
		from, to := move.From.String(), move.To.String()
		r.movedTo[from], r.movedFrom[to] = to, from
	}
	return r
}

// At gives what the round's plan has at the address of an object, or nil.
func (r *Round) At(o *Object) *plan.Object { return r.byName[o.Name] }

// MovesTo reports whether the round has planned a move to the address of an object.
func (r *Round) MovesTo(o *Object) bool { return r.movedFrom[o.Name] != "" }

// Shows reports whether the round knew an attribute that a provider generated for the object at an address.
func (r *Round) Shows(o *Object, name string) bool {
	planned := r.At(o)
	isIt := func(leaf plan.Leaf) bool { return leaf.Place == name && !leaf.Unknown }
	return planned != nil && slices.ContainsFunc(planned.After, isIt)
}

// isInformative reports whether a round has a plan whose allocations hold their true values.
func (r *Round) isInformative() bool { return r.Plan != nil && len(r.Decoyed) == 0 }

// DecoyedIn gives the round that had decoys in an allocation, if any.
func (f *Facts) DecoyedIn(allocation *Object) *Round {
	for _, r := range f.Rounds {
		if slices.Contains(r.Decoyed, allocation.Name) {
			return r
		}
	}
	return nil
}
