package report

import (
	"io"
	"slices"
	"strings"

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

	// isPrinted and the counts are what Flush leaves of the findings that it has let go.
	isPrinted                 bool
	moreFindings, moreAllowed int
}

// Flush prints the part of a report that is about one plan of several, in a format that can be printed in parts. It
// gives what the rest of the report needs of that plan, so that memory does not grow with the number of plans.
func (j Judged) Flush(out io.Writer, format Format) (rest Judged, err error) {
	kept := 0
	switch format {
	case JSON:
		return j, nil
	case Markdown:
		_, kept = j.markdown(commentLimit)
	default:
		_, err = io.WriteString(out, j.part(format, true))
		j.isPrinted = true
	}
	j.moreFindings, j.moreAllowed = len(j.Findings)-kept, len(j.Allowed)
	j.Findings, j.Allowed, j.Places = append([]judge.Finding(nil), j.Findings[:kept]...), nil, nil
	return j, err
}

func (j Judged) found() int { return len(j.Findings) + j.moreFindings }

// A Place is a line of a file, whose path is relative to the repository.
type Place struct {
	File string
	Line int
}

// NeedsUser reports whether a finding has not been allowed.
func (c Check) NeedsUser() bool {
	return slices.ContainsFunc(c, func(j Judged) bool { return j.found() > 0 })
}

// isComplete reports whether the plan could be read, and leaves no change out.
func (j Judged) isComplete() bool { return j.Failure == "" && !j.Incomplete }

// total gives the verdict on all the plans. That is incomplete if one cannot be read.
func (c Check) total() judge.Verdict {
	var total judge.Verdict
	for _, j := range c {
		total.Findings, total.Allowed = append(total.Findings, j.Findings...), append(total.Allowed, j.Allowed...)
		total.Incomplete = total.Incomplete || !j.isComplete()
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
	if format == Markdown {
		return c.markdown(commentLimit)
	}
	var text strings.Builder
	for _, j := range c {
		if !j.isPrinted {
			text.WriteString(j.part(format, len(c) > 1))
		}
	}
	if len(c) > 1 || format == GitHub {
		text.WriteString(c.summary() + "\n")
	}
	return text.String()
}

// part gives one plan's annotations, or its text.
func (j Judged) part(format Format, isOneOfSeveral bool) string {
	if format == GitHub {
		return j.annotations()
	}
	var p page
	if isOneOfSeveral {
		p.heading(color.FgCyan, "== %s", j.Name)
	}
	if j.Failure != "" {
		p.heading(color.FgRed, "This plan cannot be read.")
	} else {
		addVerdict(&p, j.Verdict)
	}
	if isOneOfSeveral {
		p.line("")
	}
	return p.String()
}

// summary words the outcome in a sentence, which has nothing of the user's in it.
func (c Check) summary() string {
	found, allowed, unread := 0, 0, 0
	for _, j := range c {
		found, allowed = found+j.found(), allowed+len(j.Allowed)+j.moreAllowed
		if j.Failure != "" {
			unread++
		}
	}
	summary := count(found, "finding") + " in " + count(len(c)-unread, "plan")
	if allowed > 0 {
		summary += ", with " + count(allowed, "more finding") + " allowed"
	}
	if unread > 0 {
		summary += ". " + count(unread, "plan") + " cannot be read"
	}
	return summary + "."
}

const incompleteNote = "This plan is not complete, so it may hide other findings."
