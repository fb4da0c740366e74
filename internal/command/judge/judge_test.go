package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/simulator"
)

// A change is two configurations in the simulator's shorthand, and what the judge finds in the plan between them.
type change struct {
	before, after string
	// finds has each finding's kind and address, with its candidates after a question mark.
	finds string
	// says are parts of the findings' texts.
	says     []string
	annotate func(*plan.Plan)
}

type changes map[string]change

func (c change) plan(t *testing.T) *plan.Plan {
	t.Helper()
	engine := simulator.Change(t, c.before, c.after)
	engine.Annotate = c.annotate
	return engine.First(t)
}

func spell(findings []Finding) string {
	var all []string
	for _, f := range findings {
		parts := []string{string(f.Kind) + " " + f.Address}
		for _, candidate := range f.Candidates {
			parts = append(parts, candidate.To)
		}
		all = append(all, simulator.Short(strings.Join(parts, "?")))
	}
	return strings.Join(all, ", ")
}

func textOf(findings []Finding) string {
	var all []string
	for _, f := range findings {
		all = append(append(all, f.Address+" "+f.Problem, f.Cure), f.Values...)
	}
	return strings.Join(all, "\n")
}

func (all changes) run(t *testing.T) {
	for name, c := range all {
		t.Run(name, func(t *testing.T) {
			findings := Judge(c.plan(t), nil).Findings
			if got := spell(findings); got != c.finds {
				t.Errorf("got  %s\nwant %s", got, c.finds)
			}
			for _, text := range c.says {
				if !strings.Contains(textOf(findings), text) {
					t.Errorf("want %s in:\n%s", text, textOf(findings))
				}
			}
		})
	}
}

func TestFindings(t *testing.T)  { losses.run(t) }
func TestQuestions(t *testing.T) { questions.run(t) }
func TestEveryday(t *testing.T)  { everyday.run(t) }

func TestSwitchingOffAnyRowFailsACase(t *testing.T) {
	var plans []*plan.Plan
	var wanted []string
	for _, table := range []changes{losses, questions, everyday} {
		for c := range maps.Values(table) {
			plans, wanted = append(plans, c.plan(t)), append(wanted, c.finds)
		}
	}
	require := func(row string, judge func(*review) []Finding) {
		for i, p := range plans {
			if spell(judge(reviewOf(p))) != wanted[i] {
				return
			}
		}
		t.Errorf("no case needs %s", row)
	}
	for i, c := range checks {
		require("the check "+c.name, func(r *review) []Finding { return r.findings(without(checks, i)) })
	}
	for i, d := range doubts {
		require("the doubt that "+d.says, func(r *review) []Finding {
			r.doubts = without(doubts, i)
			return r.findings(checks)
		})
	}
	for i, e := range excuses {
		require("the excuse of "+e.name, func(r *review) []Finding {
			r.excuses = without(excuses, i)
			return r.findings(checks)
		})
	}
}

func without[Row any](table []Row, i int) []Row { return slices.Delete(slices.Clone(table), i, i+1) }

func TestAllow(t *testing.T) {
	p := change{
		before: "a: count = 1; input = \"x\"\nb: count = 2; input = [\"x1\", \"y\"][count.index]\nc: for_each = toset([\"*.x\", \"www.x\"]); triggers_replace = length(each.key == \"*.x\" ? [] : [1]) + 5",
		after:  "a: for_each = toset([\"x\"]); input = \"x\"\nb: count = 2; input = [\"y\", \"x1\"][count.index]\nc: for_each = { any = 5, web = 6 }; triggers_replace = each.value",
	}.plan(t)
	for pattern, want := range map[string]string{
		`terraform_data.a[0]`:       "rekeyed a[0]",
		`terraform_data.a["x"]`:     "rekeyed a[0]",
		`terraform_data.b[0]`:       "shifted b[0]",
		`terraform_data.b`:          "shifted b[0], shifted b[1]",
		`*[0]`:                      "rekeyed a[0], shifted b[0]",
		`terraform_data.c["\*.x"]`:  "undecided c[*.x]?c[any]",
		`terraform_data.c["any"]`:   "",
		`terraform_data.`:           "",
		`terraform_data.c["w?w.x"]`: "",
		`terraform_data.c["*.x"]`:   "undecided c[*.x]?c[any], undecided c[www.x]?c[web]",
		``:                          "",
	} {
		if got := spell(Judge(p, []string{pattern}).Allowed); got != want {
			t.Errorf("%s allows %s, want %s", pattern, got, want)
		}
	}
}

func TestAQuestionShowsNoSecret(t *testing.T) {
	for name, c := range (changes{
		"marked": {
			before: `a: for_each = toset(["x"]); input = { zone = "Z1", token = sensitive("hunter2") }`,
			after:  `a: for_each = toset(["y"]); input = { zone = "Z1", token = sensitive("hunter2") }`,
		},
		"marked only now": {
			before: `a: count = 1; triggers_replace = { token = "hunter2" }; input = { zone = "Z1" }`,
			after:  `a: for_each = toset(["y"]); triggers_replace = { token = sensitive("hunter3") }; input = { zone = "Z1" }`,
		},
		"copied without its mark": {
			before: "s: input = sensitive(\"hunter2\")\na: for_each = toset([\"x\"]); input = { zone = \"Z1\", token = terraform_data.s.output }",
			after:  "s: input = sensitive(\"hunter2\")\na: for_each = toset([\"y\"]); input = { zone = \"Z1\", token = terraform_data.s.output }",
		},
	}) {
		if text := textOf(Judge(c.plan(t), nil).Findings); strings.Contains(text, "hunter") || !strings.Contains(text, `input.zone = "Z1"`) {
			t.Errorf("%s: got %s", name, text)
		}
	}
}

func TestTheFlagsOfAFindingStayShort(t *testing.T) {
	// The list that is proved keeps one flag from serving all the others.
	c := change{before: `proved: count = 1; input = "x"`, after: keyed("proved", `["x"]`, "input = each.key")}
	for i := range 20 {
		c.before += fmt.Sprintf("\na%d: count = 1", i)
		c.after += keyed(fmt.Sprint("a", i), `["x", "y"]`, "")
	}
	findings := Judge(c.plan(t), nil).Findings
	if last := findings[len(findings)-1]; len(findings) != 21 || strings.Count(last.Cure, "--") != 3 {
		t.Errorf("got %d findings, and the cure %s", len(findings), last.Cure)
	}
}
