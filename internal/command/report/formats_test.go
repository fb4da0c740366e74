package report

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
)

// Each key that a format could take for its own syntax has this word in it.
const markedWord = "KEY"

var awkwardKeys = []string{
	"`KEY`", "```\nKEY", "\n``````\n# KEY", "~~~\nKEY", "a|KEY", "<b>KEY</b><!--", "@KEY #1 :x:", "\n::error::KEY", "\r::stop-commands::KEY", "KEY%0A,100%",
}

func withKey(key string) Judged {
	f := judge.Finding{Kind: judge.Rekeyed, Address: "a.b[" + key + "]", Problem: "is " + key, Cure: "Allow " + key}
	return Judged{Name: key, Verdict: judge.Verdict{Findings: []judge.Finding{f}}, Places: map[string]Place{f.Address: {key, 7}}}
}

func TestKeysStayTextInAComment(t *testing.T) {
	for _, key := range awkwardKeys {
		comment := []byte(Check{withKey(key)}.text(Markdown))
		inCode := 0
		fixture.OK(t, ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(comment)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
			if !entering {
				return ast.WalkContinue, nil
			}
			switch node := node.(type) {
			case *ast.FencedCodeBlock:
				lines := node.Lines()
				inCode += strings.Count(string(comment[lines.At(0).Start:lines.At(lines.Len()-1).Stop]), key)
			case *ast.Text:
				if node.Parent().Kind() == ast.KindCodeSpan {
					inCode += strings.Count(string(node.Segment.Value(comment)), markedWord)
				}
			}
			return ast.WalkContinue, nil
		}))
		if inCode != 4 || strings.Count(string(comment), markedWord) != 4 {
			t.Errorf("%d of 4 are in code:\n%s", inCode, comment)
		}
	}
}

func TestKeysStayTextInAnAnnotation(t *testing.T) {
	for _, key := range awkwardKeys {
		lines := strings.FieldsFunc(Check{withKey(key)}.text(GitHub), func(r rune) bool { return r == '\n' || r == '\r' })
		properties, message, _ := strings.Cut(strings.TrimPrefix(lines[0], "::error "), "::")
		parts := append(strings.Split(properties, ","), message)
		for i := range parts {
			parts[i], _ = url.PathUnescape(parts[i])
		}
		if len(lines) != 2 || len(parts) != 4 || parts[0] != "file="+key || parts[1] != "line=7" || parts[3] != "a.b["+key+"] is "+key+"\nAllow "+key {
			t.Errorf("%q gives %q", key, lines)
		}
	}
}

func TestACommentStaysUnderTheLimitAndCountsWhatItLeavesOut(t *testing.T) {
	for _, size := range [][2]int{{1, 3}, {3, 5000}, {3000, 2}} {
		var c Check
		for n := range size[0] {
			j := Judged{Name: fmt.Sprint("plan-", n)}
			for i := range size[1] {
				j.Findings = append(j.Findings, judge.Finding{Address: fmt.Sprintf("a.b[%d]", i), Problem: "is lost", Cure: fmt.Sprint("Cure ", i/2)})
			}
			c = append(c, j)
		}
		comment := flushed(t, c, Markdown)
		if len(comment) > commentLimit {
			t.Errorf("%v gives %d bytes", size, len(comment))
		}
		if leftOut := size[0]*size[1] - strings.Count(comment, "is lost"); size[0] == 1 {
			fixture.Says(t, comment, "a.b[2]", "!no room")
		} else {
			fixture.Says(t, comment, fmt.Sprintf("no room for %d more findings", leftOut), fmt.Sprint("plan-", size[0]-1))
		}
	}
}

func TestEachFormatSaysWhichPlansItCannotVouchFor(t *testing.T) {
	c := Check{{Name: "good", Verdict: judge.Verdict{Allowed: make([]judge.Finding, 1)}}, {Name: "part", Verdict: judge.Verdict{Incomplete: true}}, {Name: "bad", Failure: "Why."}}
	const summary = "0 findings in 2 plans, with 1 more finding allowed. 1 plan cannot be read."
	for format, parts := range map[Format][]string{
		Text:     {summary, "== bad\n\nThis plan cannot be read."},
		Markdown: {summary, "` part `\n\n" + incompleteNote, "` bad `\n\n**This plan cannot be read.**", "!good"},
		GitHub:   {summary, "::warning title=Incomplete plan (part)::", "::error title=Unreadable plan (bad)::Why."},
		JSON:     {`"error": "Why."`, `"complete": true`, "\n" + `  "complete": false`},
	} {
		fixture.Says(t, flushed(t, c, format), parts...)
	}
}

// flushed prints a report as check does for several plans.
func flushed(t *testing.T, c Check, format Format) string {
	t.Helper()
	var printed strings.Builder
	rest := make(Check, len(c))
	for i, j := range c {
		var err error
		rest[i], err = j.Flush(&printed, format)
		fixture.OK(t, err)
	}
	fixture.OK(t, Print(&printed, rest, format))
	if rest.NeedsUser() != c.NeedsUser() {
		t.Error("the verdict has changed")
	}
	return printed.String()
}

func TestOnlyAShortCureIsRepeatedInAnnotations(t *testing.T) {
	for cure, want := range map[string]int{"Short.": 2, strings.Repeat("Long. ", longCure): 1} {
		j := Judged{Verdict: judge.Verdict{Findings: []judge.Finding{{Address: "a.b", Cure: cure}, {Address: "a.c", Cure: cure}}}}
		if got := strings.Count(j.annotations(), cure); got != want {
			t.Errorf("a cure of %d bytes stands %d times", len(cure), got)
		}
	}
}
