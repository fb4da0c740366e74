package report

import (
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"
)

// commentLimit is under the 65,536 characters that GitHub takes, with room for what a job adds.
const commentLimit = 60_000

// markdown gives a comment for a pull request, of at most some bytes. All that comes from a plan stands in code: a
// backslash would not keep GitHub from taking @ann for a mention, or #12 for a link.
func (c Check) markdown(limit int) string {
	const reserve = 300 // This is for the two lines around the plans.
	var body strings.Builder
	sections := slices.DeleteFunc(slices.Clone(c), func(j Judged) bool { return j.found() == 0 && j.isComplete() })
	leftOut := 0
	for i, j := range sections {
		// Each plan has an even share of the room, so that a long list for one hides no other.
		section, shown := j.markdown((limit - reserve - body.Len()) / (len(sections) - i))
		body.WriteString(section)
		leftOut += j.found() - shown
	}
	if leftOut > 0 {
		fmt.Fprintf(&body, "\nThis comment has no room for %s. `stablekeys check` prints them all.\n", count(leftOut, "more finding"))
	}
	return "### stablekeys check: " + c.summary() + "\n" + body.String()
}

// markdown gives the plan's section with as many findings as fit in some bytes, and their number.
func (j Judged) markdown(room int) (section string, shown int) {
	if j.Name != "" {
		section = "\n#### " + codeSpan(j.Name) + "\n"
	}
	if j.Failure != "" {
		section += "\n**This plan cannot be read.** The job's log says why.\n"
	}
	if j.Incomplete {
		section += "\n" + incompleteNote + "\n"
	}
	if len(section) > room {
		return "", 0
	}
	shown = sort.Search(min(len(j.Findings), room), func(n int) bool { return len(section+findingsInMarkdown(j.Findings[:n+1])) > room })
	return section + findingsInMarkdown(j.Findings[:shown]), shown
}

// findingsInMarkdown gives a block of code for each run of one kind, in which the findings that share a cure stand together.
func findingsInMarkdown(findings []judge.Finding) string {
	var text, code strings.Builder
	groups := byCure(findings)
	for i, group := range groups {
		for _, f := range group {
			fmt.Fprintf(&code, "%s %s\n", f.Address, f.Problem)
		}
		fmt.Fprintf(&code, "\n%s\n\n", group[0].Cure)
		if kind := group[0].Kind; i+1 == len(groups) || groups[i+1][0].Kind != kind {
			fence := "``" + fenceFor(code.String())
			fmt.Fprintf(&text, "\n**%s**\n\n%stext\n%s\n%s\n", title(kind), fence, strings.TrimSpace(code.String()), fence)
			code.Reset()
		}
	}
	return text.String()
}

var backticks = regexp.MustCompile("`+")

// fenceFor gives more backticks than a text has in a row.
func fenceFor(text string) string {
	longest := ""
	for _, run := range backticks.FindAllString(text, -1) {
		longest = max(longest, run)
	}
	return longest + "`"
}

func codeSpan(text string) string {
	fence := fenceFor(text)
	return fence + " " + strings.NewReplacer("\n", " ", "\r", " ").Replace(text) + " " + fence
}
