// Package report prints what the command has found, for a person who must approve it or for a tool.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"
)

// A page is text for a person. It has colour only if standard output is a terminal.
type page struct{ lines []string }

func (p *page) String() string { return strings.Join(p.lines, "\n") + "\n" }

func (p *page) line(format string, args ...any) {
	p.lines = append(p.lines, fmt.Sprintf(format, args...))
}

// heading starts a section.
func (p *page) heading(tone color.Attribute, format string, args ...any) {
	if len(p.lines) > 0 {
		p.line("")
	}
	p.line("%s", color.New(color.Bold, tone).Sprintf(format, args...))
}

func faint(text string) string { return color.New(color.Faint).Sprint(text) }

// count words a number of things: "1 move", "2 moves".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// A Report is the outcome of a command.
type Report interface {
	// NeedsUser reports whether something is left to settle.
	NeedsUser() bool
	text(Format) string
	document() any
}

// A Format is a way to print a report.
type Format string

// Only check has the last two.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	GitHub   Format = "github"
)

// Formats has them all.
var Formats = []Format{Text, JSON, Markdown, GitHub}

// Print writes a report.
func Print(out io.Writer, r Report, format Format) error {
	if format == JSON {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(r.document())
	}
	_, err := io.WriteString(out, r.text(format))
	return err
}

// list makes sure that JSON has [] and not null.
func list[T any](items []T) []T { return append([]T{}, items...) }
