package migrate_test

import (
	"slices"
	"testing"

	"github.com/mattn/go-shellwords"
	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/estate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/seeded"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/simulator"
)

func TestMain(m *testing.M) { seeded.Main(m, 150) }

var generated estate.Options

// A trial is one generated change, in the simulator.
type trial struct {
	t *rapid.T
	estate.Change
	engine *simulator.Engine
}

func draw(t *rapid.T, changes *rapid.Generator[estate.Change]) trial {
	change := changes.Draw(t, "change")
	engine, err := change.Engine()
	if err != nil {
		t.Fatal(err)
	}
	return trial{t, change, engine}
}

func (c trial) plan() *plan.Plan {
	p, err := c.engine.Plan(blocks.Set{}, false)
	if err != nil {
		c.t.Fatal(err)
	}
	return p
}

func (c trial) moves(answers migrate.Answers) *migrate.Result {
	result, err := migrate.Run(c.plan(), answers, c.engine)
	if err != nil {
		c.t.Fatal(err)
	}
	return result
}

func (c trial) after(result *migrate.Result) trial {
	return trial{c.t, c.Change, c.engine.With(result.Set)}
}

func addresses(findings []judge.Finding) []string {
	var all []string
	for _, f := range findings {
		all = append(all, f.Address)
	}
	return all
}

// With -v, this prints the shares that are moved and asked about. Most of the latter are twins that nothing tells apart.
func TestNoMoveIsWrongAndNoLossIsSilent(t *testing.T) {
	const usualPlans = 7
	var possible, moved, mostPlans, changes, slow int
	rapid.Check(t, func(t *rapid.T) {
		c := draw(t, generated.Rekeyings())
		result := c.moves(migrate.Answers{})
		settled := addresses(result.Verdict.Findings)
		for _, move := range result.Moves {
			if settled = append(settled, move.From.String()); c.Truth[move.From.String()] != move.To.String() {
				t.Fatalf("%s is not %s (%s)", move.From, move.To, move.Reason)
			}
		}
		for from, to := range c.Truth {
			if !slices.Contains(settled, from) {
				t.Fatalf("%s could be kept as %s, and is neither moved nor a finding", from, to)
			}
		}
		if len(c.Truth) > 0 && len(judge.Judge(c.plan(), nil).Findings) == 0 {
			t.Fatal("check passes the plan that lacks the moves")
		}
		if changes++; result.Plans > usualPlans {
			slow++
		}
		possible, moved, mostPlans = possible+len(c.Truth), moved+len(result.Moves), max(mostPlans, result.Plans)
	})
	share := 100 * float64(moved) / float64(possible)
	t.Logf("of %d objects that could be kept, %.1f%% were moved and the rest asked about, in at most %d plans", possible, share, mostPlans)
	if share < 60 {
		t.Error("that is too few moves")
	}
	if slow*1000 > changes {
		t.Errorf("%d of %d changes took more than %d plans", slow, changes, usualPlans)
	}
}

// A second run makes other guesses, so now and then it proves a move that the first has asked about.
func TestMovesAndCheckGiveOneVerdict(t *testing.T) {
	var changes, provedLater int
	rapid.Check(t, func(t *rapid.T) {
		c := draw(t, rapid.OneOf(generated.Rekeyings(), generated.Shifts()))
		result := c.moves(migrate.Answers{})
		written := c.after(result)
		if got, want := addresses(judge.Judge(written.plan(), nil).Findings), addresses(result.Verdict.Findings); !slices.Equal(got, want) {
			t.Fatalf("check finds %v, and moves %v", got, want)
		}
		again := written.moves(migrate.Answers{})
		for _, move := range again.Moves {
			if result.IsSettled() || c.Truth[move.From.String()] != move.To.String() {
				t.Fatalf("a second run adds %s to %s", simulator.Moves(again.Set), simulator.Moves(result.Set))
			}
		}
		if changes++; !again.IsEmpty() {
			provedLater++
		}
	})
	t.Logf("a second run proved more in %d of %d changes", provedLater, changes)
	if provedLater*1000 > changes {
		t.Error("that is too many")
	}
}

func TestThePrintedCureEndsAFinding(t *testing.T) {
	cured := 0
	rapid.Check(t, func(t *rapid.T) {
		c := draw(t, rapid.OneOf(generated.Rekeyings(), generated.Shifts()))
		result := c.moves(migrate.Answers{})
		if result.IsSettled() {
			return
		}
		finding := rapid.SampledFrom(result.Verdict.Findings).Draw(t, "finding")
		answer := rapid.SampledFrom(append([]judge.Candidate{{Flag: finding.Allow}}, finding.Candidates...)).Draw(t, "answer")
		answers, written := answersIn(t, answer.Flag), c.after(result)
		next, err := migrate.Run(written.plan(), answers, written.engine)
		// The plan with a false answer may show that it is. It is then refused, or found to hand the object over.
		isFalse := answer.To != "" && answer.To != c.Truth[finding.Address]
		if err != nil && isFalse {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range judge.Judge(written.after(next).plan(), answers.Allow).Findings {
			isHandedOver := f.Other == finding.Address && f.Kind == judge.HandedOver
			if f.Address == finding.Address || isHandedOver && !isFalse {
				t.Fatalf("%s leaves the finding that %s %s", answer.Flag, f.Address, f.Problem)
			}
		}
		cured++
	})
	if cured == 0 {
		t.Error("no change had a finding")
	}
}

// answersIn reads flags as a shell and the command would.
func answersIn(t rapid.TB, flags string) (answers migrate.Answers) {
	words, err := shellwords.Parse(flags)
	if err != nil {
		t.Fatal(err)
	}
	lists := map[string]*[]string{"--rename": &answers.Renames, "--keep": &answers.Keep, "--allow": &answers.Allow}
	for pair := range slices.Chunk(words, 2) {
		*lists[pair[0]] = append(*lists[pair[0]], pair[1])
	}
	return answers
}

func TestAShiftIsAlwaysFound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		findings := judge.Judge(draw(t, generated.Shifts()).plan(), nil).Findings
		if !slices.ContainsFunc(findings, func(f judge.Finding) bool { return f.Kind == judge.Shifted }) {
			t.Fatalf("got %v", findings)
		}
	})
}

func TestAnEverydayChangePassesInSilence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := draw(t, generated.Everyday())
		if result := c.moves(migrate.Answers{}); !result.IsSettled() || !result.IsEmpty() {
			t.Fatalf("got the moves %s and the findings %v", simulator.Moves(result.Set), result.Verdict.Findings)
		}
	})
}

func TestPlansDoNotGrowWithInstances(t *testing.T) {
	run := func(change estate.Change) *migrate.Result {
		engine, err := change.Engine()
		if err != nil {
			t.Fatal(err)
		}
		result, err := migrate.Run(engine.First(t), migrate.Answers{}, engine)
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	few, many := run(estate.Networks(1, 3)), run(estate.Networks(5, 25))
	if len(many.Moves) != 500 || many.Plans != few.Plans {
		t.Errorf("500 instances give %d moves in %d plans, and 12 take %d plans", len(many.Moves), many.Plans, few.Plans)
	}
}
