// Package migrate is the loop of stablekeys moves: it plans, matches, and plans again.
package migrate

import (
	"errors"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A Planner plans the configuration with some blocks added.
type Planner interface {
	// Plan gives a *plan.Refusal as its error if the engine refuses. A probe's blocks hold something made up, and are
	// never written. Any others are planned in the very files that would be written for them.
	Plan(set blocks.Set, isProbe bool) (*plan.Plan, error)
	// Writable gives the part of a set that the command can write. The user has to add the rest.
	Writable(set blocks.Set) blocks.Set
}

// Answers are the arguments of --rename, --keep and --allow.
type Answers struct{ Renames, Keep, Allow []string }

type (
	// A Question is a deleted object, and the created ones that it may be.
	Question = match.Question
	// A Note says something of an object.
	Note = match.Note
)

// A Result is what to write, and what is left for the user.
type Result struct {
	*match.Result
	// Verdict is the judge's, on the plan with the blocks.
	Verdict judge.Verdict
}

// IsSettled reports whether the plan with the blocks may be applied.
func (r *Result) IsSettled() bool { return len(r.Doubts)+len(r.Unsettled) == 0 }

// Run starts from the plan of the configuration as it is, and makes each further plan that it needs.
func Run(first *plan.Plan, answers Answers, planner Planner) (*Result, error) {
	result, err := match.Run(first, answers.Renames, func(trial match.Trial) (match.Round, error) {
		planned, err := planner.Plan(trial.Set, trial.IsProbe())
		if refusal, ok := errors.AsType[*plan.Refusal](err); ok {
			return match.Round{Trial: trial, Failure: refusal}, nil
		}
		return match.Round{Trial: trial, Plan: planned}, err
	})
	if err != nil {
		return nil, err
	}
	return &Result{result, judge.Judge(result.Last, answers.Allow)}, nil
}
