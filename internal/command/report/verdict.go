package report

import (
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
)

// mostShown bounds the questions in a text. The JSON has them all.
const mostShown = 20

// addVerdict shows the findings with their cures, and ends with a summary.
func addVerdict(p *page, v judge.Verdict) {
	addFindings(p, v)
	if len(v.Findings) == 0 {
		p.heading(color.FgGreen, "This plan loses nothing to unstable keys.%s", allowedNote(v))
	}
	addIncomplete(p, v)
}

func addIncomplete(p *page, v judge.Verdict) {
	if v.Incomplete {
		p.line("%s", incompleteNote)
	}
}

func allowedNote(v judge.Verdict) string {
	if len(v.Allowed) == 0 {
		return ""
	}
	return " " + count(len(v.Allowed), "finding") + " allowed."
}

func addFindings(p *page, v judge.Verdict) {
	if len(v.Findings) == 0 {
		return
	}
	var last judge.Kind
	questions, hidden := 0, 0
	for _, findings := range byCure(v.Findings) {
		first := findings[0]
		if len(first.Candidates) > 0 {
			if questions++; questions > mostShown {
				hidden++
				continue
			}
		}
		if first.Kind != last {
			p.heading(color.FgRed, "%s", title(first.Kind))
		} else {
			p.line("")
		}
		last = first.Kind
		addGroup(p, findings)
	}
	if hidden > 0 {
		p.heading(color.FgRed, "There are %s, which --json lists.", count(hidden, "more question"))
	}
	p.heading(color.FgRed, "%s.%s", count(len(v.Findings), "finding"), allowedNote(v))
	if i := slices.IndexFunc(v.Findings, func(f judge.Finding) bool { return len(f.Candidates) == 0 }); i >= 0 {
		p.line("If one is meant, accept it, as in: %s", v.Findings[i].Allow)
	}
}

// byCure groups the findings that end together, in their order.
func byCure(findings []judge.Finding) [][]judge.Finding {
	return group.InOrder(findings, func(f judge.Finding) [2]string { return [2]string{string(f.Kind), f.Cure} })
}

func addGroup(p *page, findings []judge.Finding) {
	for _, f := range findings {
		p.line("  %s %s", f.Address, f.Problem)
		for _, value := range f.Values {
			p.line("    %s", faint(value))
		}
	}
	p.line("%s", findings[0].Cure)
}

func title(kind judge.Kind) string {
	switch kind {
	case judge.Stranded:
		return "Moved to a key that does not exist:"
	case judge.HandedOver:
		return "Handed to another name by a moved block:"
	case judge.Rekeyed:
		return "Destroyed for a new address:"
	case judge.OtherProvider:
		return "Destroyed for another provider configuration:"
	case judge.Undecided:
		return "Destroyed, and perhaps only renamed:"
	case judge.Reallocated:
		return "Replaced for an allocation that comes or goes:"
	case judge.Shifted:
		return "Changed by a shift in a list:"
	default:
		return "Replaced for a block or a number that shifts:"
	}
}

// addOpenPoints shows what moves leaves to the user.
func addOpenPoints(p *page, m *migrate.Result) {
	addHandovers(p, m.Handovers)
	for _, note := range m.Unsettled {
		p.heading(color.FgYellow, "%s cannot keep the live values:", note.Address)
		p.line("  %s", strings.ReplaceAll(strings.ToUpper(note.Reason[:1])+note.Reason[1:], "\n", "\n  "))
	}
	addFindings(p, m.Verdict)
	if len(m.Verdict.Findings) == 0 && len(m.Verdict.Allowed) > 0 {
		p.heading(color.FgGreen, "%s", strings.TrimSpace(allowedNote(m.Verdict)))
	}
	addIncomplete(p, m.Verdict)
}

// addHandovers lists each flag once, since one often serves many objects. It picks none of several candidates.
func addHandovers(p *page, handovers []migrate.Question) {
	if len(handovers) == 0 {
		return
	}
	var flags []string
	for _, q := range handovers {
		flag := "--rename OLD=NEW"
		if len(q.Candidates) == 1 && !q.More {
			flag = q.Candidates[0].Flag
		}
		if len(flags) < mostShown && !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	p.heading(color.FgYellow, "Some objects go while others come. If one was only renamed, this keeps it:")
	p.line("  %s", strings.Join(flags, "\n  "))
}

// wayOn says what to do after a run of moves that has left something to settle.
func wayOn(m *migrate.Result) string {
	if len(m.Doubts) > 0 {
		return "run stablekeys moves again, with the flag that is true of each question. Give check the same --allow flags."
	}
	return "mend what is found or allow it, and run stablekeys moves again."
}
