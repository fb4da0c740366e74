package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// IsAboutRanges reports whether an allocation has refused a range that is new or unknown.
func IsAboutRanges(r *plan.Refusal) bool {
	return strings.Contains(r.Message, "allow_readdress")
}

const mostErrors = 5

// refusal words the errors in a plan's log, each with its cure. It leaves out the source and the values that the
// engine would show beside them.
func (p *Planner) refusal(log []byte, failure error, added map[string]string) *plan.Refusal {
	r := &plan.Refusal{About: map[string]string{}}
	var errors, cures []string
	for line := range bytes.Lines(log) {
		var entry struct{ Diagnostic *tfjson.Diagnostic }
		if json.Unmarshal(line, &entry) != nil || entry.Diagnostic == nil {
			continue
		}
		if entry.Diagnostic.Severity != tfjson.DiagnosticSeverityError {
			continue
		}
		d := entry.Diagnostic
		text := d.Summary
		if d.Range != nil && p.isUsers(d.Range.Filename, d.Range.Start.Line, added) {
			text += fmt.Sprintf(" (%s:%d)", d.Range.Filename, d.Range.Start.Line)
		}
		if d.Detail != "" {
			text += ": " + d.Detail
		}
		text = p.withoutSecrets(strings.TrimSpace(text))
		r.About[d.Address] = cmp.Or(r.About[d.Address], text)
		errors, cures = append(errors, text), append(cures, p.cure(text, added))
	}
	if len(errors) == 0 {
		text := p.withoutSecrets(failure.Error())
		errors, cures = []string{text}, []string{p.cure(text, added)}
	}
	if more := len(errors) - mostErrors; more > 0 {
		errors, cures = append(errors[:mostErrors], fmt.Sprintf("There are %d more errors.", more)), cures[:mostErrors]
	}

	r.Message = "the plan failed:"
	if len(added) > 0 {
		r.Message = "the plan failed once the moves were added:"
	}
	for _, text := range errors {
		r.Message += "\n\n  " + strings.ReplaceAll(text, "\n", "\n  ")
	}
	r.Message += "\n\n" + strings.Join(slices.Compact(cures), "\n")
	return r
}

// cure says what to do about an error of the engine. added has the files that the command has put in the plan.
func (p *Planner) cure(text string, added map[string]string) string {
	has := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
	}
	switch {
	case has("Moved object still exists", "Ambiguous move statements", "Cyclic dependency in move statements"):
		return "An old moved block conflicts with today's addresses. Once every state has had its apply, " +
			"delete the block at " + p.placesIn(text, added) + "."
	case has("target does not exist", "Cannot import to non-existent", "Invalid import 'to' expression"):
		return "An import block is left over from an earlier change. Delete the block at " + p.placesIn(text, added) + "."
	case len(added) == 0 && has("until apply"):
		return "If what is unknown comes from an object that has changed its address, write that move first, " +
			"as in: stablekeys moves -- -target=aws_route_table.this\nThen run this command again, with no apply in between."
	case has("No value for required variable"):
		return "Give the plan its variables after two hyphens, as in: stablekeys moves -- -var-file=production.tfvars"
	case has(` init"`, " init\n", " init`", " init -", "nitialization required", "Inconsistent dependency lock file", "not installed"):
		return fmt.Sprintf("This folder is not initialised for today's configuration. Run %s init, "+
			"and then this command again.", p.Engine.Name)
	default:
		return fmt.Sprintf("Correct that so that %s plan gets past it, and run this command again.", p.Engine.Name)
	}
}

// placesIn gives the lines of the user's files that a message names.
func (p *Planner) placesIn(text string, added map[string]string) string {
	var places []string
	for _, found := range regexp.MustCompile(`([^\s(]+\.(?:tf|tofu)(?:\.json)?):(\d+)`).FindAllStringSubmatch(text, -1) {
		line, _ := strconv.Atoi(found[2]) // It is all digits.
		if p.isUsers(found[1], line, added) && !slices.Contains(places, found[0]) {
			places = append(places, found[0])
		}
	}
	if len(places) == 0 {
		return "the place that is named above"
	}
	return strings.Join(places, " or ")
}

// isUsers reports whether a line is in the user's files already. A trial adds its blocks after what a file has.
func (p *Planner) isUsers(file string, line int, added map[string]string) bool {
	if _, isAdded := added[filepath.FromSlash(file)]; !isAdded {
		return true
	}
	text, _ := p.Config.Text(filepath.FromSlash(file)) // The trial has read it.
	return line <= strings.Count(text, "\n")
}

func (p *Planner) withoutSecrets(text string) string {
	// To hide every "1" or "true" would make the message unreadable, and show what was hidden.
	const shortest = 5
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, secret := range slices.SortedFunc(maps.Keys(p.secrets), longestFirst) {
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, "(sensitive value)")
		}
	}
	return WithoutCredentials(text)
}
