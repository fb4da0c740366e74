package report

import (
	"strings"

	"github.com/fatih/color"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
)

// addVerdict shows the findings with their cures, and ends with a summary.
func addVerdict(p *page, c judge.Verdict) {
	var cures []string
	byCure := map[string][]judge.Finding{}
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
		p.line("If one is meant, accept it: stablekeys check --allow %s", blocks.ShellWord(c.Findings[0].Address))
	}
}

func title(kind judge.Kind) string {
	switch kind {
	case judge.Rekeyed:
		return "Destroyed for a new address:"
	case judge.Shifted:
		return "Replaced for a shift in a list:"
	case judge.Renumbered:
		return "Replaced for a block or a number that shifts:"
	case judge.Reallocated:
		return "Replaced for an allocation that comes or goes:"
	default:
		return "Handed to another name by a moved block:"
	}
}

// addOpenPoints shows what moves leaves to the user.
func addOpenPoints(p *page, m *migrate.Result) {
	ask := func(title, verb string, questions []migrate.Question) {
		if len(questions) > 0 {
			p.heading(color.FgYellow, "%s", title)
		}
		for _, q := range questions {
			p.line("  %s %s", q.Address, verb)
			for _, offer := range q.Offers {
				p.line("    %s  %s", offer.To, faint(offer.Flag))
			}
			if q.More {
				p.line("    or another like these")
			}
		}
	}
	ask("Nothing shows which is which:", "may be", m.Doubts)
	ask("These leave while others arrive. If one was only renamed, --rename hands it over:", "could go to", m.Handovers)
	for _, note := range m.Unsettled {
		p.heading(color.FgYellow, "%s cannot keep the live values:", note.Address)
		p.line("  %s", strings.ReplaceAll(strings.ToUpper(note.Reason[:1])+note.Reason[1:], "\n", "\n  "))
	}
}

// wayOn says what to do after a run of moves that has left something to settle.
func wayOn(m *migrate.Result) string {
	if len(m.Doubts) > 0 {
		return "run stablekeys moves again, with the --rename that is true of each. Any that you leave out is destroyed."
	}
	return "correct that and run stablekeys moves again, or give the allocation its values with pinned or an import block."
}
