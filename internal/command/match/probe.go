package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
)

const (
	// mostFruitless bounds the probes that only try other guesses, so that plans do not grow with instances.
	mostFruitless = 2
	// mostRounds ends all probing. A probe that finds something settles at least one more link of a chain of resources.
	mostRounds = 24
)

// nextProbe gives a probe that may show something new, if there is one.
func (w *world) nextProbe(sure *pairing) *Trial {
	if len(w.rounds) >= mostRounds {
		return nil
	}
	if trial := w.nextMarks(sure); trial != nil {
		return trial
	}
	if len(w.banned) > 0 || !sure.isWorthProbing() {
		return nil
	}
	// A probe that fails is tried again with fewer guesses: the likely ones, and then those of half the blocks.
	guesses, likely := sure.guess()
	half := len(guesses) / 2
	for half > 0 && guesses[half].old.block == guesses[half-1].old.block {
		half--
	}
	for _, some := range [][]pair{guesses, guesses[:likely], guesses[:half], guesses[half:]} {
		if len(some) == 0 {
			continue
		}
		trial := sure.probeWith(some)
		switch i := slices.IndexFunc(w.rounds, func(v *view) bool { return v.Trial.Equal(trial.Set) }); {
		case i < 0:
			return &trial
		case w.rounds[i].Plan != nil:
			return nil
		}
	}
	return nil
}

// isWorthProbing reports whether there has been no probe, or else whether some wiring is still hidden, and the
// next probe would differ from the last in a way that may show it.
func (p *pairing) isWorthProbing() bool {
	var probes []*view
	fruitless := 0
	for _, v := range p.rounds {
		if v.Plan != nil && len(v.Trial.guessed) > 0 {
			if len(probes) > 0 && sureMoves(v.Trial) <= sureMoves(probes[len(probes)-1].Trial) {
				fruitless++
			}
			probes = append(probes, v)
		}
	}
	if len(probes) == 0 {
		return true
	}
	if !p.hasHiddenWiring() {
		return false
	}
	return p.hasNewPairs() || fruitless < mostFruitless && slices.ContainsFunc(p.leftovers(arrival), p.isUnshown)
}

func sureMoves(t Trial) int { return len(t.Moves) - len(t.guessed) }

// hasHiddenWiring reports whether an unknown stands in a leftover, or where a leftover's id was.
func (p *pairing) hasHiddenWiring() bool {
	for _, o := range p.objects {
		for place, terms := range o.terms {
			if !slices.ContainsFunc(terms, func(t term) bool { return t.kind == unknown }) {
				continue
			}
			if was := p.sources[o.id]; was == nil || slices.ContainsFunc(was.held[place], p.refersToLeftover) {
				return true
			}
		}
	}
	return false
}

// isUnshown reports whether no trial has moved an object to an address.
func (w *world) isUnshown(heir *object) bool {
	return !slices.ContainsFunc(w.rounds, func(v *view) bool { return v.movedFrom[heir] != nil })
}

func (p *pairing) probeWith(guesses []pair) Trial {
	all, guessed := p.clone(), map[string]bool{}
	for _, each := range guesses {
		all.add(each.old, each.new, byGuess, "")
		guessed[each.old.Name] = true
	}
	trial, unsettled := all.trial(nil)
	if len(unsettled) > 0 {
		// The guesses give an allocation values that it cannot have.
		certain, _ := p.trial(nil)
		trial.Imports = certain.Imports
	}
	trial.guessed = guessed
	return trial
}

// hasNewPairs reports whether more is sure than in the last probe.
func (p *pairing) hasNewPairs() bool {
	for _, v := range slices.Backward(p.rounds) {
		if v.Plan != nil && len(v.Trial.guessed) > 0 {
			return p.count > sureMoves(v.Trial)
		}
	}
	return true
}

// trial gives the blocks that keep what is paired, and says why any allocation gets no import.
func (p *pairing) trial(doubts []doubt) (Trial, map[*object]string) {
	trial := Trial{Set: blocks.Set{Moves: p.pairs(), Renames: p.keyRenames()}}
	var unsettled map[*object]string
	trial.Imports, unsettled = p.imports(doubts)
	return trial, unsettled
}
