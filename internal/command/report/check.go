package report

import (
	"slices"

	"github.com/fatih/color"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"
)

// Check is the outcome of stablekeys check, for each of its plans.
type Check []Judged

// Judged is the outcome for one plan.
type Judged struct {
	judge.Verdict
	// Name is that of the plan's file. It is empty for a plan that the command has made.
	Name string
	// Failure says why the plan cannot be read, and so has no verdict.
	Failure string
	// Places has the block for each finding's address, if the source is at hand.
	Places map[string]Place
}

// A Place is a line of a file, whose path is relative to the repository.
type Place struct {
	File string
	Line int
}

// NeedsUser reports whether a finding has not been allowed.
func (c Check) NeedsUser() bool {
	return slices.ContainsFunc(c, func(j Judged) bool { return len(j.Findings) > 0 })
}

// total gives the verdict on all the plans. That is incomplete if one cannot be read.
func (c Check) total() judge.Verdict {
	var total judge.Verdict
	for _, j := range c {
		total.Findings, total.Allowed = append(total.Findings, j.Findings...), append(total.Allowed, j.Allowed...)
		total.Incomplete = total.Incomplete || j.Incomplete || j.Failure != ""
	}
	return total
}

type verdictDocument struct {
	Findings []judge.Finding `json:"findings"`
	Allowed  []judge.Finding `json:"allowed"`
	Complete bool            `json:"complete"`
}

func documentOf(v judge.Verdict) verdictDocument {
	return verdictDocument{list(v.Findings), list(v.Allowed), !v.Incomplete}
}

type checkDocument struct {
	verdictDocument
	Plans []planDocument `json:"plans,omitempty"`
}

type planDocument struct {
	Plan  string `json:"plan"`
	Error string `json:"error,omitempty"`
	verdictDocument
}

func (c Check) document() any {
	d := checkDocument{verdictDocument: documentOf(c.total())}
	if len(c) > 1 {
		for _, j := range c {
			d.Plans = append(d.Plans, planDocument{j.Name, j.Failure, documentOf(Check{j}.total())})
		}
	}
	return d
}

func (c Check) text(format Format) string {
	switch format {
	case Markdown:
		return c.markdown(commentLimit)
	case GitHub:
		return c.annotations()
	}
	var p page
	for _, j := range c {
		if len(c) > 1 {
			p.heading(color.FgCyan, "== %s", j.Name)
		}
		if j.Failure != "" {
			p.heading(color.FgRed, "This plan cannot be read.")
		} else {
			addVerdict(&p, j.Verdict)
		}
	}
	if len(c) > 1 {
		p.heading(color.Reset, "%s", c.summary())
	}
	return p.String()
}

// summary words the outcome in a sentence, which has nothing of the user's in it.
func (c Check) summary() string {
	total, unread := c.total(), 0
	for _, j := range c {
		if j.Failure != "" {
			unread++
		}
	}
	summary := count(len(total.Findings), "finding") + " in " + count(len(c)-unread, "plan")
	if len(total.Allowed) > 0 {
		summary += ", with " + count(len(total.Allowed), "more finding") + " allowed"
	}
	if unread > 0 {
		summary += ". " + count(unread, "plan") + " cannot be read"
	}
	return summary + "."
}

const incompleteNote = "This plan is not complete, so it may hide other findings."
