package allocate

import (
	"fmt"
	"strings"
)

// A Warning tells of something that a plan does, and that the user may not have meant.
type Warning struct {
	Argument, Summary, Detail string
}

// A note is one key's line in a warning. Its text follows the key in a sentence.
type note struct{ key, text string }

// mostNotes is how many keys a warning has a line for.
const mostNotes = 20

// warn adds one warning about some keys, if there are any.
//
// The engine prints only the first of several warnings that have the same summary. So the keys share one
// warning, and its summary names a key to set it apart from those of other allocations.
func (r *Report) warn(argument, subject string, notes []note, problem, remedy string) {
	if len(notes) == 0 {
		return
	}
	summary := fmt.Sprintf("%s for %q", subject, notes[0].key)
	if len(notes) > 1 {
		summary += fmt.Sprintf(" and %d more", len(notes)-1)
	}
	lines := []string{problem}
	for _, n := range notes[:min(len(notes), mostNotes)] {
		lines = append(lines, fmt.Sprintf("  %q %s", n.key, n.text))
	}
	if len(notes) > mostNotes {
		lines = append(lines, fmt.Sprintf("  and %d more", len(notes)-mostNotes))
	}
	r.warnings = append(r.warnings, Warning{argument, summary, strings.Join(append(lines, remedy), "\n")})
}
