// Package match works out which doomed object of a plan is which new instance. It is pure: it is given the plans
// made so far, and answers with the next plan to make or with its result.
//
// A wrong move is worse than none, since it hands one name's object to another with nothing to destroy. So every
// rule needs evidence that is unique, and the guards can refuse what a rule finds.
//
// A plan never says which instance an unknown comes from. A probe finds out: it pairs the leftovers by guesswork,
// and the old ids then show in the planned values of whatever reads them. That gives the new wiring, even where a
// guess was wrong. A guess is never evidence, and never part of the result.
package match

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A Trial is the blocks to add to the configuration for one plan. The first plan has none.
type Trial struct {
	blocks.Set
	// guessed has the old address of each move that is only a guess.
	guessed map[string]bool
	// marked lists the allocations that are imported with marks, and against is the round that had none.
	marked  []string
	against int
}

// IsProbe reports whether a trial holds anything that is made up.
func (t Trial) IsProbe() bool { return len(t.guessed) > 0 || len(t.marked) > 0 }

// A Round is a trial and what came of it: a plan, or else a failure.
type Round struct {
	Trial   Trial
	Plan    *plan.Plan
	Failure *plan.Refusal
}

// Run matches from a first plan, and calls try for each further plan that it needs.
func Run(first *plan.Plan, renames []string, try func(Trial) (Round, error)) (*Result, error) {
	rounds := []Round{{Plan: first}}
	for {
		trial, result, err := Next(rounds, renames)
		if trial == nil {
			return result, err
		}
		round, err := try(*trial)
		if err != nil {
			return nil, err
		}
		rounds = append(rounds, round)
	}
}

// Next gives the next trial or else the result, from the rounds so far and the arguments of --rename. It starts
// afresh each time, so nothing that it once concluded from less knowledge can linger.
func Next(rounds []Round, renames []string) (*Trial, *Result, error) {
	w, err := newWorld(rounds, renames)
	if err != nil {
		return nil, nil, err
	}
	for {
		sure, err := w.solve()
		if err != nil {
			return nil, nil, err
		}
		if trial := w.nextProbe(sure); trial != nil {
			return trial, nil, nil
		}
		doubts := sure.doubts()
		trial, unsettled := sure.trial(doubts)
		last := w.roundOf(trial)
		switch {
		case last == nil:
			return &trial, nil, nil
		case last.Failure != nil:
			return nil, nil, last.Failure
		}
		switch marks := w.lastMarks(sure, last); {
		case marks != nil:
			return marks, nil, nil
		case !last.trusted && len(sure.leftovers(doomed)) > 0:
			// Every guess of this probe has proved right, so all that it shows is evidence.
			last.trusted = true
			w.readTerms()
		case !w.dropReplaced(sure, last):
			result, err := sure.result(trial, last, doubts, unsettled)
			return nil, result, err
		}
	}
}

// Preview gives what one plan alone shows. No further plan has tested its moves.
func Preview(first *plan.Plan) *Result {
	w := worldOf([]Round{{Plan: first}}, nil)
	sure := w.infer(w.newPairing())
	return &Result{Set: blocks.Set{Moves: sure.pairs(), Renames: sure.keyRenames()}, Doubts: questions(sure.doubts())}
}

// dropReplaced bans each move that a plan shows to keep nothing, and reports whether there was one. What the user
// told stays, even if it is replaced.
func (w *world) dropReplaced(p *pairing, last *view) bool {
	banned := len(w.banned)
	for old, heir := range p.moved() {
		planned := last.byName[heir.Name]
		declined := planned == nil || !planned.Stays()
		if declined || planned.Action == plan.Replace && p.reasons[old.id].rule != byRename {
			w.banned[pair{old, heir}] = planned
		}
	}
	return len(w.banned) > banned
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
