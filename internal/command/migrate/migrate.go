// Package migrate is the loop of stablekeys moves: it plans, matches, and plans again. It ends with a plan of the
// blocks that it has decided on, and the judge's verdict on that plan.
package migrate

import (
	"errors"
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/adopt"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/rename"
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

type loop struct {
	planner Planner
	answers Answers
	renames rename.Renames
	allowed rename.Patterns
	rounds  []*facts.Round
	// facts are those of all rounds so far.
	facts *facts.Facts
	// kept are the pairs that --keep has said yes to.
	kept []pairing.Ends
	// dropped has the pairs that are not to move, each with the reason.
	dropped map[pairing.Ends]drop
}

// Run starts from the plan of the configuration as it is, and makes each further plan that it needs.
func Run(first *plan.Plan, answers Answers, planner Planner) (*Result, error) {
	renames, err := rename.Parse(answers.Renames, first)
	if err == nil {
		err = renames.CheckEnds(first)
	}
	if err != nil {
		return nil, err
	}
	l := &loop{
		planner: planner, answers: answers, renames: renames, allowed: rename.NewPatterns(answers.Allow...),
		dropped: map[pairing.Ends]drop{},
	}
	if err := l.learn(facts.NewRound(facts.Trial{}, first, nil)); err != nil {
		return nil, err
	}
	for {
		if result, err := l.step(); result != nil || err != nil {
			return result, err
		}
	}
}

// step matches afresh, so nothing that was concluded from less knowledge can linger. Then it makes one more plan, or
// drops or keeps some pairs, or else gives the result.
func (l *loop) step() (*Result, error) {
	pairs, err := l.match()
	if err != nil {
		return nil, err
	}
	if probe := l.nextProbe(pairs); probe != nil {
		return nil, l.try(*probe)
	}
	set, obstacles := l.blocksOf(pairs, func() []*facts.Object { return judge.Candidates(pairs, l.allowed) })
	last := l.roundOf(set)
	switch {
	case last == nil:
		return nil, l.try(facts.Trial{Set: set})
	case last.Refusal != nil && l.dropNewTypes(pairs, last.Refusal):
		return nil, nil
	case last.Refusal != nil:
		return nil, last.Refusal
	}
	if probe := adopt.LastDecoys(pairs, last); probe != nil {
		return nil, l.try(*probe)
	}
	if l.dropReplaced(pairs, last) {
		return nil, nil
	}
	if dropped, err := l.dropCrossings(pairs); dropped || err != nil {
		return nil, err
	}
	return l.conclude(pairs, last, obstacles)
}

// match gives the pairs that the user has given, and those that can be proved.
func (l *loop) match() (*pairing.Pairing, error) {
	pairs := pairing.New(l.facts, maps.Keys(l.dropped))
	if err := l.renames.Pair(pairs); err != nil {
		return nil, err
	}
	for _, ends := range l.kept {
		if from, to := l.facts.Named(ends.From), l.facts.Named(ends.To); pairs.IsFree(from, to) {
			pairs.Add(from, to, pairing.Reason{Evidence: pairing.UserPaired, Text: "--keep"})
		}
	}
	match.Complete(pairs, l.renames.Aliases(l.facts))
	return pairs, nil
}

// try plans a trial. That the engine refuses it is something to learn from, and no error yet.
func (l *loop) try(trial facts.Trial) error {
	planned, err := l.planner.Plan(trial.Set, trial.IsProbe())
	refusal, refused := errors.AsType[*plan.Refusal](err)
	if err != nil && !refused {
		return err
	}
	return l.learn(facts.NewRound(trial, planned, refusal))
}

func (l *loop) learn(round *facts.Round) error {
	l.rounds = append(l.rounds, round)
	l.facts = facts.Read(l.rounds)
	l.reconsider()
	return l.renames.CheckAgainstProof(l.facts)
}

// roundOf finds the round that has planned some blocks as they would be written, if any has.
func (l *loop) roundOf(set blocks.Set) *facts.Round {
	i := slices.IndexFunc(l.rounds, func(r *facts.Round) bool { return !r.IsProbe() && r.Equal(set) })
	if i < 0 {
		return nil
	}
	return l.rounds[i]
}
