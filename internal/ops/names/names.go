// Package names turns any text into a name that a cloud accepts.
//
// A changed name replaces a live resource, so what this package gives for a text must never change.
package names

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

const (
	// DefaultAllowed is what a name may hold, unless the user says otherwise.
	DefaultAllowed = "a-zA-Z0-9-"
	// ShortestLimit leaves room for a character, a separator and the digits.
	ShortestLimit = 8

	digits = 6
)

// An Alphabet is a set of ASCII characters.
type Alphabet [utf8.RuneSelf]bool

func (a *Alphabet) has(r rune) bool { return r < utf8.RuneSelf && a[r] }

// ParseAlphabet reads a list of characters and ranges. A "-" that is first or last is itself.
func ParseAlphabet(source pattern.Source) (a Alphabet, _ *fault.Fault) {
	text := source.Text
	if f := limit.PatternSize(source.Place, len(text)); f != nil {
		return a, f
	}
	switch {
	case strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }):
		return a, source.Fault("has a character that is not ASCII. List only ASCII characters and ranges, such as %q.", DefaultAllowed)
	case strings.HasPrefix(text, "[") && strings.Contains(text, "]"):
		return a, source.Fault("looks like a regular expression. List the characters and ranges without brackets, such as %q.", DefaultAllowed)
	}
	for i := 0; i < len(text); i++ {
		first, last := text[i], text[i]
		isAtEdge, hasDashNext := i == 0 || i == len(text)-1, i+2 < len(text) && text[i+1] == '-'
		switch {
		case first == '-' && !isAtEdge:
			return a, source.Fault("has a - that is in no range. To allow the character itself, put it first or last.")
		case first != '-' && hasDashNext:
			last, i = text[i+2], i+2
		}
		if last < first {
			return a, source.Fault("has the range %c-%c, which runs backwards. Turn it round or, to allow a - itself, put that first or last.", first, last)
		}
		for c := first; c <= last; c++ {
			a[c] = true
		}
	}
	if strings.ContainsFunc("0123456789abcdef", func(r rune) bool { return !a.has(r) }) {
		return a, source.Fault("must hold 0-9 and a-f, since a name that is cut short ends in hexadecimal digits. Add them.")
	}
	return a, nil
}

// DefaultSeparator is "-" if that is allowed, and otherwise nothing.
func (a *Alphabet) DefaultSeparator() string {
	if a.has('-') {
		return "-"
	}
	return ""
}

// CheckSeparator requires one allowed character, or none.
func (a *Alphabet) CheckSeparator(source pattern.Source) *fault.Fault {
	text := source.Text
	if isOneAllowed := len(text) == 1 && a.has(rune(text[0])); isOneAllowed || text == "" {
		return nil
	}
	return source.Fault("must be one of the allowed characters, or \"\". Choose another, or add it to the option allowed.")
}

// Rules are all that a name depends on, beside its own text.
type Rules struct {
	Allowed   Alphabet
	Separator string
	// MaxLength is at least ShortestLimit.
	MaxLength int
}

// Make gives the name for a wanted name. It is empty if nothing of that is allowed.
func (r *Rules) Make(wanted string) string {
	lower := !slices.Contains(r.Allowed['A':'Z'+1], true)
	var text strings.Builder
	inRun := false
	for _, c := range wanted {
		if isUpper := 'A' <= c && c <= 'Z'; lower && isUpper {
			c += 'a' - 'A'
		}
		if r.Allowed.has(c) {
			text.WriteRune(c)
		} else if !inRun {
			text.WriteString(r.Separator)
		}
		inRun = !r.Allowed.has(c)
	}
	name := strings.Trim(text.String(), r.Separator)
	if len(name) <= r.MaxLength {
		return name
	}
	sum := sha256.Sum256([]byte(wanted))
	start := strings.TrimRight(name[:r.MaxLength-len(r.Separator)-digits], r.Separator)
	return start + r.Separator + hex.EncodeToString(sum[:digits/2])
}
