package report

import (
	"github.com/fatih/color"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/check"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
)

// Check is the outcome of stablekeys check.
type Check struct {
	Findings []check.Finding `json:"findings"`
	Allowed  []check.Finding `json:"allowed"`
}

// NeedsUser reports whether a finding has not been allowed.
func (c Check) NeedsUser() bool { return len(c.Findings) > 0 }

func (c Check) document() any { return Check{list(c.Findings), list(c.Allowed)} }

func (c Check) text() string {
	var p page
	var cures []string
	byCure := map[string][]check.Finding{}
	for _, f := range c.Findings {
		if byCure[f.Cure] == nil {
			cures = append(cures, f.Cure)
		}
		byCure[f.Cure] = append(byCure[f.Cure], f)
	}
	for _, cure := range cures {
		p.heading(color.FgRed, "%s", title(byCure[cure][0].Kind))
		for _, f := range byCure[cure] {
			p.line("  %s %s", f.Address, f.Problem)
		}
		p.line("%s", cure)
	}
	allowed := ""
	if len(c.Allowed) > 0 {
		allowed = " " + count(len(c.Allowed), "finding") + " allowed."
	}
	if len(c.Findings) == 0 {
		p.heading(color.FgGreen, "This plan loses nothing to unstable keys.%s", allowed)
	} else {
		p.heading(color.FgRed, "%s.%s", count(len(c.Findings), "finding"), allowed)
		p.line("If one is meant, accept it: stablekeys check --allow %s", match.Quote(c.Findings[0].Address))
	}
	return p.String()
}

func title(kind check.Kind) string {
	switch kind {
	case check.Rekeyed:
		return "Destroyed for a new address:"
	case check.Shifted:
		return "Replaced for a shift in a list:"
	case check.Renumbered:
		return "Replaced for a block or a number that shifts:"
	case check.Reallocated:
		return "Replaced for an allocation that comes or goes:"
	default:
		return "Handed to another name by a moved block:"
	}
}
