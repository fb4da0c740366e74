// Package pattern parses the small languages that users write in settings: paths, templates, parts
// and references. It takes text and gives its parsed form, and knows nothing of the data.
//
// Punctuation that has no meaning is refused, so that a later release can give it one.
package pattern

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
)

var (
	bareName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]*`)
	// expression matches an operator, such as the == of subnet.tier == "public".
	expression = regexp.MustCompile(`^(\s*[!=<>|&(+]+|\s+(\?|and\b|or\b))`)
)

// A Source is the text of a setting, and where it was given.
type Source struct {
	Text  string
	Place *fault.Place
}

// Fault makes a fault whose first sentence has the setting and its text as its subject.
func (s Source) Fault(format string, args ...any) *fault.Fault {
	return fault.At(s.Place, "%q", s.Text).And(format, args...)
}

// A scanner reads a source from left to right. It keeps its first fault and then acts as if the text
// had ended, so that a parser need not check after every step.
type scanner struct {
	Source
	pos   int
	fault *fault.Fault
	// mayCompute says that people try to write expressions in this language.
	mayCompute bool
}

// parse runs a parser over a source, which must be neither empty nor too long.
func parse[T any](source Source, example string, parser func(*scanner) T) (T, *fault.Fault) {
	var none T
	if f := limit.PatternSize(source.Place, len(source.Text)); f != nil {
		return none, f
	}
	if source.Text == "" {
		return none, fault.At(source.Place, "is empty. Write something like %q.", example)
	}
	s := &scanner{Source: source}
	parsed := parser(s)
	if s.fault != nil {
		return none, s.fault
	}
	return parsed, nil
}

func (s *scanner) done() bool { return s.pos == len(s.Text) }

func (s *scanner) sees(text string) bool { return strings.HasPrefix(s.Text[s.pos:], text) }

func (s *scanner) seesAny(chars string) bool {
	return !s.done() && strings.IndexByte(chars, s.Text[s.pos]) >= 0
}

func (s *scanner) take(text string) bool {
	if !s.sees(text) {
		return false
	}
	s.pos += len(text)
	return true
}

func (s *scanner) fail(format string, args ...any) {
	if s.fault == nil {
		s.fault = s.Fault(format, args...)
	}
	s.pos = len(s.Text)
}

// expected fails on whatever comes next.
func (s *scanner) expected(what, remedy string) {
	if s.done() {
		s.fail("ends where %s should come. %s", what, remedy)
		return
	}
	if operator := expression.FindString(s.Text[s.pos:]); operator != "" && s.mayCompute {
		s.fail("has %q, but there are no expressions here. To compare, write where = { \"subnet.tier\" = \"public\" }; "+
			"to negate, use the option unless; and to compute a value, use a for before the call.", strings.TrimSpace(operator))
		return
	}
	next, _ := utf8.DecodeRuneInString(s.Text[s.pos:])
	s.fail("has %q at character %d, where %s should come. %s", string(next), utf8.RuneCountInString(s.Text[:s.pos])+1, what, remedy)
}

// bare reads a name that needs no quotes, or nothing.
func (s *scanner) bare() string {
	name := bareName.FindString(s.Text[s.pos:])
	s.pos += len(name)
	return name
}

// quoted reads the rest of a name whose opening quote has been taken.
func (s *scanner) quoted() string {
	var name []byte
	for !s.done() {
		if !s.take("''") {
			if s.take("'") {
				return string(name)
			}
			s.pos++
		}
		name = append(name, s.Text[s.pos-1])
	}
	s.expected("the closing quote", "A quote inside a quoted name is written twice: 'it''s'.")
	return ""
}
