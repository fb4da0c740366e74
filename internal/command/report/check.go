package report

import "github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"

// Check is the outcome of stablekeys check.
type Check struct{ judge.Verdict }

// NeedsUser reports whether a finding has not been allowed.
func (c Check) NeedsUser() bool { return len(c.Findings) > 0 }

type checkDocument struct {
	Findings []judge.Finding `json:"findings"`
	Allowed  []judge.Finding `json:"allowed"`
}

func (c Check) document() any { return checkDocument{list(c.Findings), list(c.Allowed)} }

func (c Check) text() string {
	var p page
	addVerdict(&p, c.Verdict)
	return p.String()
}
