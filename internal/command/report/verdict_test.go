package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
)

func questionAbout(address, key string) judge.Finding {
	return judge.Finding{
		Kind: judge.Undecided, Address: address, Problem: "may be another", Cure: "--keep " + key,
		Candidates: []judge.Candidate{{To: "another"}}, Values: []string{"zone = 1"},
	}
}

func TestTheQuestionsOfOneKeyShareTheirFlags(t *testing.T) {
	var p page
	addVerdict(&p, judge.Verdict{Incomplete: true, Findings: []judge.Finding{
		questionAbout("a[x]", "x"), questionAbout("b[x]", "x"), questionAbout("a[y]", "y"),
		{Kind: judge.Shifted, Address: "c[0]", Problem: "shifts", Cure: "Key it.", Allow: "--allow c[0]"},
	}})
	const want = `Destroyed, and perhaps only renamed:
  a[x] may be another
    zone = 1
  b[x] may be another
    zone = 1
--keep x

  a[y] may be another
    zone = 1
--keep y

Changed by a shift in a list:
  c[0] shifts
Key it.

4 findings.
If one is meant, accept it, as in: --allow c[0]
This plan is not complete, so it may hide other findings.
`
	if got := p.String(); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestQuestionsPastTheFirstTwentyAreCounted(t *testing.T) {
	var result migrate.Result
	for i := range 25 {
		result.Verdict.Findings = append(result.Verdict.Findings, questionAbout(fmt.Sprint("a", i), fmt.Sprint(i)))
	}
	var p page
	addOpenPoints(&p, &result)
	if got := p.String(); strings.Count(got, "--keep") != 20 || !strings.Contains(got, "5 more questions, which --json lists") {
		t.Errorf("got:\n%s", got)
	}
}

func TestEachHandoversFlagIsListedOnce(t *testing.T) {
	offer := []judge.Candidate{{Flag: "--rename shop=store"}}
	var p page
	addOpenPoints(&p, &migrate.Result{
		Handovers: []migrate.Question{{Address: "a", Candidates: offer}, {Address: "b", Candidates: offer}},
		Unsettled: []migrate.Note{{Address: "net", Reason: "it refuses."}},
	})
	if got := p.String(); strings.Count(got, "shop=store") != 1 || !strings.Contains(got, "net cannot keep the live values:\n  It refuses.") {
		t.Errorf("got:\n%s", got)
	}
}
