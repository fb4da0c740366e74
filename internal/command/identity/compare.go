package identity

import (
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
)

// A Relation is how near two keys are.
type Relation int

const (
	// Same keys are equal.
	Same Relation = iota
	// Respelt keys are equal but for separators and letter case, as "hub-web" and "Hub/Web" are.
	Respelt
	// Alike keys may be two names of one thing, but that proves nothing. One is within the other, as "ann.lee" is within
	// "mary.ann.lee", or they differ by a slip. Another zone or another number is not alike.
	Alike
	// Different keys are all others.
	Different
)

// Compare says how near two keys are.
func Compare(a, b string) Relation {
	switch {
	case a == b:
		return Same
	case Spelling(a) == Spelling(b):
		return Respelt
	case AreAlike(Tokens(a), Tokens(b)):
		return Alike
	default:
		return Different
	}
}

// AreAlike reports whether the tokens of two keys are at least alike.
func AreAlike(a, b []string) bool {
	if len(a) == 0 || len(b) == 0 {
		return false
	}
	isWithin := InOrder(a, b) || InOrder(b, a)
	return isWithin || spelling.Alike(Hyphenated(a), Hyphenated(b))
}

// Hyphenated spells tokens as a name in which package spelling sees the same words.
func Hyphenated(tokens []string) string { return strings.Join(tokens, "-") }
