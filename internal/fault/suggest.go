package fault

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/agext/levenshtein"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
)

const (
	mostListed = 20
	// Edit distance is quadratic in the length of the names, and nobody types a longer one by hand.
	longestCompared = 100
)

// Choices words the valid alternatives to a name that was not found, with a suggestion for a near
// miss. It reads Valid only when it is printed.
type Choices struct {
	Given string
	Valid iter.Seq[string]
}

func (c Choices) String() string {
	names := slices.Compact(slices.Sorted(c.Valid))
	if cause := firstDisguise(names, c.Given); cause != "" {
		return cause
	}
	switch near, ok := Nearest(c.Given, names); {
	case len(names) == 0:
		return "There is nothing to choose from."
	case len(names) == 1 && ok:
		return fmt.Sprintf("Did you mean %q? It is the only choice.", near)
	case len(names) == 1:
		return fmt.Sprintf("The only choice is %q.", names[0])
	case ok:
		return fmt.Sprintf("Did you mean %q? The choices are %s.", near, Quoted(names))
	default:
		return fmt.Sprintf("The choices are %s.", Quoted(names))
	}
}

// Misspelt words the same for the other way round: the data has these names, and one of them may be
// meant as a name that is fixed. It is empty if none is close.
func Misspelt(wanted string, found []string) string {
	if cause := firstDisguise(found, wanted); cause != "" {
		return cause
	}
	if near, ok := Nearest(wanted, found); ok && near != wanted {
		return fmt.Sprintf("Is its %q meant to be %q?", near, wanted)
	}
	return ""
}

// Nearest finds the first of the names that are fewest edits away, ignoring case and outer spaces.
// Short names must be closer: every one-letter name is one edit from every other.
func Nearest(given string, names []string) (string, bool) {
	given = spelling.Loose(given)
	best, fewest := "", 3
	for _, name := range names {
		folded := spelling.Loose(name)
		longer, shorter := max(len(given), len(folded)), min(len(given), len(folded))
		if longer > longestCompared || longer-shorter >= fewest {
			continue
		}
		edits := levenshtein.Distance(given, folded, nil)
		if isClose := edits == 0 || edits+2 <= longer; isClose && edits < fewest {
			best, fewest = name, edits
		}
	}
	return best, fewest < 3
}

// Quoted is Series with each name in quotes.
func Quoted(names []string) string { return Series(names, strconv.Quote) }

// Series words a list as "a, b and c", and cuts a long one short.
func Series[T any](items []T, word func(T) string) string {
	var words []string
	for _, item := range items[:min(len(items), mostListed)] {
		words = append(words, word(item))
	}
	if rest := len(items) - len(words); rest > 0 {
		words = append(words, fmt.Sprintf("%d more", rest))
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}
