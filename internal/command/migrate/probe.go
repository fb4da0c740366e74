package migrate

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/adopt"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A plan never says which instance an unknown comes from. A probe finds out: it pairs the leftovers by guesswork, and
// the old ids then show in the planned values of whatever reads them. That gives the new wiring, even where a guess was
// wrong. A guess is never evidence, and never part of the result.

const (
	// mostBeforeGuess is the count of plans after which there is no more guessing. Of seven in all, it leaves one for
	// the blocks and one for dropping those that keep nothing. It takes another where a drop leads to more.
	mostBeforeGuess = 4
	// mostBeforeDecoys ends the probes of allocations. Each settles at least one more that lies inside another.
	mostBeforeDecoys = 24
	// mostFruitless bounds the probes that only try other guesses.
	mostFruitless = 2
)

// nextProbe gives a probe that may show something new, if there is one.
func (l *loop) nextProbe(proved *pairing.Pairing) *facts.Trial {
	if l.hasUntriedType(proved) {
		return nil // If the provider refuses it, it would fail every probe.
	}
	if len(l.rounds) <= mostBeforeDecoys {
		if trial := adopt.NextDecoys(proved); trial != nil {
			return trial
		}
	}
	if len(l.rounds) > mostBeforeGuess || l.isReconsidering() {
		return nil
	}
	if !l.isWorthGuessing(proved) {
		return nil
	}
	// What is newly proved may lead to better guesses. If those have been planned, other addresses have their turn.
	if l.hasNewPairs(proved) {
		if trial := l.newProbe(proved, false); trial != nil {
			return trial
		}
	}
	return l.newProbe(proved, true)
}

// newProbe gives a probe with fresh guesses, unless the engine has planned those. One that it has refused is tried
// again with fewer guesses: the likely ones, and then those of half the blocks.
func (l *loop) newProbe(proved *pairing.Pairing, untriedFirst bool) *facts.Trial {
	guesses, likely := l.guess(proved, untriedFirst)
	half := len(guesses) / 2
	for half > 0 && guesses[half].From.Prior.Block == guesses[half-1].From.Prior.Block {
		half--
	}
	for _, some := range [][]pairing.Pair{guesses, guesses[:likely], guesses[:half], guesses[half:]} {
		if len(some) == 0 {
			continue
		}
		trial := l.probeWith(proved, some)
		switch i := slices.IndexFunc(l.rounds, func(r *facts.Round) bool { return r.Equal(trial.Set) }); {
		case i < 0:
			return &trial
		case l.rounds[i].Plan != nil:
			return nil
		}
	}
	return nil
}

func (l *loop) hasUntriedType(proved *pairing.Pairing) bool {
	for from, to := range proved.Added() {
		if from.Type() != to.Type() && l.isUntried(to) {
			return true
		}
	}
	return false
}

// guessingRounds gives the probes with guesses that the engine has planned.
func (l *loop) guessingRounds() []*facts.Round {
	return slices.DeleteFunc(slices.Clone(l.rounds), func(r *facts.Round) bool { return r.Plan == nil || r.Guesses == 0 })
}

func provedMoves(r *facts.Round) int { return len(r.Moves) - r.Guesses }

// hasNewPairs reports whether more is proved than in the last probe.
func (l *loop) hasNewPairs(proved *pairing.Pairing) bool {
	probes := l.guessingRounds()
	return len(probes) == 0 || proved.Len() > provedMoves(probes[len(probes)-1])
}

// isWorthGuessing reports whether there has been no probe, or else whether some wiring is still hidden, and the
// next probe would differ from the last in a way that may show it.
func (l *loop) isWorthGuessing(proved *pairing.Pairing) bool {
	probes := l.guessingRounds()
	switch {
	case len(probes) == 0:
		return true
	case !hasHiddenWiring(proved):
		return false
	case l.hasNewPairs(proved):
		return true
	}
	fruitless := 0
	for i := 1; i < len(probes); i++ {
		if provedMoves(probes[i]) <= provedMoves(probes[i-1]) {
			fruitless++
		}
	}
	return fruitless < mostFruitless && slices.ContainsFunc(proved.Leftovers(l.facts.Objects, facts.Created), l.hasHiddenID)
}

// hasHiddenWiring reports whether an unknown stands in a leftover, or where a leftover's id was.
func hasHiddenWiring(proved *pairing.Pairing) bool {
	refersToLeftover := func(v facts.PriorValue) bool { return slices.ContainsFunc(v.Refs, proved.IsLeft) }
	for _, o := range proved.Facts.Objects {
		if o.Planned == nil {
			continue
		}
		for place, values := range o.Planned.Values {
			if !facts.HasKind(values, facts.Unknown) {
				continue
			}
			if was := proved.Predecessor(o); was == nil || slices.ContainsFunc(was.Prior.Values[place], refersToLeftover) {
				return true
			}
		}
	}
	return false
}

// hasHiddenID reports whether no plan has kept an object at an address. One that was moved there and replaced shows no
// id, and that plan may have shown which guess would do better.
func (l *loop) hasHiddenID(created *facts.Object) bool {
	return !slices.ContainsFunc(l.rounds, func(r *facts.Round) bool {
		planned := r.At(created)
		return planned != nil && (planned.Action == plan.Keep || planned.Action == plan.Update)
	})
}

// isUntried reports whether no plan has had an object moved to an address.
func (l *loop) isUntried(created *facts.Object) bool {
	return !slices.ContainsFunc(l.rounds, func(r *facts.Round) bool { return r.MovesTo(created) })
}

func (l *loop) probeWith(proved *pairing.Pairing, guesses []pairing.Pair) facts.Trial {
	none := func() []*facts.Object { return nil }
	all := proved.Clone()
	for _, g := range guesses {
		all.Add(g.From, g.To, pairing.Reason{Evidence: pairing.Guess})
	}
	set, obstacles := l.blocksOf(all, none)
	if len(obstacles) > 0 {
		// The guesses give an allocation values that it cannot have.
		set.Imports, _ = adopt.Imports(proved, none)
	}
	return facts.Trial{Set: set, Guesses: len(guesses)}
}
