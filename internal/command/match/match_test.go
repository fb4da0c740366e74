package match_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/simulator"
)

// A change is two configurations in the simulator's shorthand, and the moves that are proved between them.
type change struct {
	before, after, moves string
	renames              []string
	// onePlan keeps to what the first plan shows, as check must.
	onePlan  bool
	annotate func(*plan.Plan)
}

type changes map[string]change

func (c change) got(t *testing.T) string {
	t.Helper()
	engine := simulator.Change(t, c.before, c.after)
	engine.Annotate = c.annotate
	if c.onePlan {
		pairs := pairing.New(facts.Of(engine.First(t)), nil)
		match.Complete(pairs, nil)
		var set blocks.Set
		for from, to := range pairs.Added() {
			set.Moves = append(set.Moves, blocks.Move{From: from.Address, To: to.Address})
		}
		return simulator.Moves(set)
	}
	result, err := migrate.Run(engine.First(t), migrate.Answers{Renames: c.renames}, engine)
	if err != nil {
		return err.Error()
	}
	return simulator.Moves(result.Set)
}

func (all changes) run(t *testing.T) {
	for name, c := range all {
		t.Run(name, func(t *testing.T) {
			if got := c.got(t); got != c.moves {
				t.Errorf("got  %s\nwant %s", got, c.moves)
			}
		})
	}
}

func TestRules(t *testing.T)     { rules.run(t) }
func TestTieBreaks(t *testing.T) { tieBreaks.run(t) }
func TestVetoes(t *testing.T)    { vetoes.run(t) }

func TestSwitchingOffAnyRowFailsACase(t *testing.T) {
	var all []change
	for _, table := range []changes{vetoes, tieBreaks, rules} {
		all = slices.AppendSeq(all, maps.Values(table))
	}
	for row := range match.EachSwitchedOff {
		if !slices.ContainsFunc(all, func(c change) bool { return c.got(t) != c.moves }) {
			t.Errorf("no case needs %s", row)
		}
	}
}
