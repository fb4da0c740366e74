package migrate_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/simulator"
)

// spell gives all of a result in one text, with short addresses.
func spell(r *migrate.Result) string {
	lines := []string{"moves: " + simulator.Moves(r.Set) + ".", fmt.Sprintf("settled: %v", r.IsSettled())}
	for _, move := range r.Moves {
		lines = append(lines, fmt.Sprintf("%s: %s, positional %v, renamed %v", move.From, move.Reason, move.Positional, move.Renamed))
	}
	for _, f := range r.Verdict.Findings {
		lines = append(lines, fmt.Sprintf("%s %s. %s", f.Address, f.Problem, f.Cure))
	}
	for _, q := range r.Handovers {
		lines = append(lines, "handover "+q.Candidates[0].Flag)
	}
	for _, note := range r.Destroyed {
		lines = append(lines, "destroyed "+note.Address+": "+note.Reason)
	}
	return simulator.Short(strings.Join(lines, "\n"))
}

func TestRun(t *testing.T) {
	const (
		records      = `a: for_each = { " A" = "A", " MX" = "MX" }; triggers_replace = each.value`
		namedRecords = `a: for_each = { apex = "A", mail = "MX" }; triggers_replace = each.value`
	)
	crossing := func(p *plan.Plan) {
		for _, o := range p.Objects {
			o.OldProvider, o.Provider = "east", "west"
		}
	}
	for name, test := range map[string]struct {
		before, after, flags string
		annotate             func(*plan.Plan)
		says                 []string
	}{
		"a question is open": {before: records, after: namedRecords, says: []string{"moves: .", "settled: false"}},
		"--keep says yes": {
			before: records, after: namedRecords, flags: "--keep terraform_data.a",
			says: []string{"moves: a[ A]>a[apex] a[ MX]>a[mail].", "settled: true", "--keep, positional false, renamed false"},
		},
		"--allow says no, before --keep": {
			before: records, after: namedRecords, flags: `--keep '*' --allow '*[" MX"]'`, says: []string{"moves: a[ A]>a[apex].", "settled: true"},
		},
		"--allow takes back no proof": {
			before: `a: count = 1; input = "x"`, after: `a: for_each = toset(["x"]); input = "x"`, flags: "--allow '*'", says: []string{"moves: a[0]>a[x]."},
		},
		"--keep leaves a question that has two candidates": {
			before: "a: count = 1", after: `a: for_each = toset(["x", "y"])`, flags: "--keep '*'", says: []string{"moves: .", "settled: false"},
		},
		"--keep leaves two that have one candidate": {
			before: "a: count = 2", after: `a: for_each = toset(["x"])`, flags: "--keep '*'", says: []string{"moves: .", "settled: false"},
		},
		"what is kept proves the rest": {
			before: "a: count = 1\nb: count = 1; input = terraform_data.a[0].id", after: "a: for_each = toset([\"x\"])\nb: for_each = terraform_data.a; input = sha256(each.value.id)",
			flags: "--keep '*'", says: []string{"moves: a[0]>a[x] b[0]>b[x].", "settled: true"},
		},
		"--keep fits nothing":       {before: records, after: namedRecords, flags: "--keep terraform_data.b", says: []string{"fits no address that goes"}},
		"--keep fits what is meant": {before: "a:\nb:", after: "b:", flags: "--keep terraform_data.a", says: []string{"answers no question", "--rename"}},

		"a move that would keep nothing": {
			before: `a: for_each = { p-x = "old" }; triggers_replace = each.value`, after: `a: for_each = { "p/x" = "new" }; triggers_replace = each.value`,
			says: []string{"moves: .", "settled: false", "but as a[p/x] it would be replaced, for a change to triggers_replace", "add --allow 'a[p-x]'"},
		},
		"one that the user insists on": {
			before: `a: for_each = { p-x = "old" }; triggers_replace = each.value`, after: `a: for_each = { "p/x" = "new" }; triggers_replace = each.value`,
			flags: "--rename p-x=p/x", says: []string{"moves: a[p-x]>a[p/x].", "settled: true", "destroyed a[p/x]: replaced"},
		},
		"--keep does not hide it": {
			before: `a: for_each = { p-x = "old" }; triggers_replace = each.value`, after: `a: for_each = { "p/x" = "new" }; triggers_replace = each.value`,
			flags: "--keep '*'", says: []string{"moves: .", "settled: false"},
		},
		"a type that the provider refuses": {
			before: `example_queue.r: name = "x"`, after: `example_topic.r: name = "x"`, flags: "--keep '*'",
			says: []string{"settled: false", "refuses to move it to the type example_topic", "give the block its old type"},
		},
		"another provider configuration": {
			before: `a: for_each = toset(["p-x"])`, after: `a: for_each = toset(["p/x"])`, annotate: crossing, says: []string{"across provider aliases", "--allow"},
		},
		"one that is allowed": {
			before: `a: for_each = toset(["p-x"])`, after: `a: for_each = toset(["p/x"])`, annotate: crossing, flags: "--allow terraform_data.a",
			says: []string{"moves: .", "settled: true", "made anew through west"},
		},

		"a leaver is offered to the joiner": {
			before: `a: for_each = toset(["shop"]); input = each.key`, after: `a: for_each = toset(["store"]); input = each.key`,
			says: []string{"settled: true", "handover --rename shop=store", "destroyed a[shop]: no longer in the configuration"},
		},
		"a rename holds for every state": {
			before: `a: for_each = toset(["shop"])`, after: `a: for_each = toset(["store"])`, flags: "--rename shop=store",
			says: []string{"positional false, renamed true"},
		},
		"that of a position does not": {
			before: "a: count = 1", after: `a: for_each = toset(["x"])`, flags: "--rename 0=x", says: []string{"positional true, renamed false"},
		},
		"an equal index in a module does": {
			before: "a: count = 2", after: "module.m: source = \"./m\"\n./m\na: count = 2", says: []string{"a[1]: same position, positional false"},
		},
		"a move that the engine implies is spelt out": {
			before: `a: count = 2; input = ["x", "y"][count.index]`,
			after:  "a: input = \"x\"\nb: input = \"y\"\nmoved: from = terraform_data.a[0]; to = terraform_data.a",
			says:   []string{"moves: a[0]>a a[1]>b."},
		},
	} {
		t.Run(name, func(t *testing.T) {
			engine := simulator.Change(t, test.before, test.after)
			engine.Annotate = test.annotate
			result, err := migrate.Run(engine.First(t), answersIn(t, test.flags), engine)
			got := fmt.Sprint(err)
			if err == nil {
				got = spell(result)
			}
			for _, text := range test.says {
				if !strings.Contains(got, text) {
					t.Errorf("want %s in:\n%s", text, got)
				}
			}
		})
	}
}

func TestASecondRunTakesTheSameAnswers(t *testing.T) {
	engine := simulator.Change(t, "a: count = 1\nb: for_each = toset([\"shop\"])", "a: for_each = toset([\"x\"])\nb: for_each = toset([\"store\"])")
	answers := answersIn(t, "--keep terraform_data.a --rename shop=store")
	for _, want := range []string{"a[0]>a[x] b[shop]>b[store]", ""} {
		result, err := migrate.Run(engine.First(t), answers, engine)
		if err != nil || !result.IsSettled() || simulator.Moves(result.Set) != want {
			t.Fatalf("got %+v and %v, want %q", result, err, want)
		}
		engine = engine.With(result.Set)
	}
}

// A failing planner fails each plan that its test picks.
type failing struct {
	*simulator.Engine
	fail func(set blocks.Set, isProbe bool) error
}

func (f failing) Plan(set blocks.Set, isProbe bool) (*plan.Plan, error) {
	if err := f.fail(set, isProbe); err != nil {
		return nil, err
	}
	return f.Engine.Plan(set, isProbe)
}

func TestAPlanThatFails(t *testing.T) {
	refusal, interrupt := &plan.Refusal{Message: "no"}, errors.New("interrupted")
	for name, test := range map[string]struct {
		ofProbe, ofBlocks, want error
	}{
		"a refused probe is no error":          {ofProbe: refusal},
		"refused blocks are the user's to see": {ofBlocks: refusal, want: refusal},
		"any other failure ends the run":       {ofProbe: interrupt, want: interrupt},
	} {
		engine := simulator.Change(t, "a: count = 3\nb: count = 3\nc: count = 1; input = \"x\"",
			"a: for_each = toset([\"x\", \"y\", \"z\"])\nb: for_each = terraform_data.a\nc: for_each = toset([\"x\"]); input = \"x\"")
		plans := 1
		_, err := migrate.Run(engine.First(t), migrate.Answers{}, failing{engine, func(_ blocks.Set, isProbe bool) error {
			if plans++; isProbe {
				return test.ofProbe
			}
			return test.ofBlocks
		}})
		if !errors.Is(err, test.want) || plans > 7 {
			t.Errorf("%s: got %v after %d plans", name, err, plans)
		}
	}
}
