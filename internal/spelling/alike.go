// Package spelling tells when two texts differ only as a slip of the hand or of a spreadsheet makes them.
package spelling

import (
	"slices"
	"strings"
	"unicode"
)

// The least number of letters in which each kind of slip counts. Shorter names are too often one slip apart
// on purpose, as "ip" and "id" are.
const (
	lettersForSwap   = 3
	lettersForSlip   = 5
	lettersForChange = 5
)

// Alike reports whether one name of an attribute is likely to be a misspelling of the other.
//
// They are alike if they are the same but for letter case, white space, "_" and "-", and one slip at most: a
// plural, two neighbouring letters swapped, or one letter added, dropped or changed. Names that people choose
// to differ so little are not: ipv4 and ipv6, zone_a and zone_b, http and https.
func Alike(a, b string) bool {
	short, long := split(a), split(b)
	if len(short.runes) > len(long.runes) {
		short, long = long, short
	}
	switch extra := len(long.runes) - len(short.runes); {
	case slices.Equal(short.runes, long.runes), long.isPluralOf(short), short.isPluralOf(long):
		return true
	case extra > 1, short.suffix() != long.suffix():
		return false
	case extra == 1:
		return oneAdded(short, long)
	default:
		return oneSwapped(short, long) || oneChanged(short, long)
	}
}

// A name is the characters that count, in lower case, and where its words start among them.
type name struct {
	runes  []rune
	starts []int
}

// split finds the words of snake_case, kebab-case, camelCase and "Title Case" alike.
func split(text string) (n name) {
	previous := ' '
	for _, r := range text {
		if !separates(r) {
			if isHump := unicode.IsLower(previous) && unicode.IsUpper(r); isHump || separates(previous) {
				n.starts = append(n.starts, len(n.runes))
			}
			n.runes = append(n.runes, unicode.ToLower(r))
		}
		previous = r
	}
	return n
}

func separates(r rune) bool { return r == '_' || r == '-' || invisible(r) }

// wordAt gives the word that holds a character.
func (n name) wordAt(i int) []rune {
	next, _ := slices.BinarySearch(n.starts, i+1)
	if next == len(n.starts) {
		return n.runes[n.starts[next-1]:]
	}
	return n.runes[n.starts[next-1]:n.starts[next]]
}

// suffix gives the last word if that is one character, and otherwise 0.
func (n name) suffix() rune {
	if last := len(n.runes) - 1; last >= 0 && len(n.wordAt(last)) == 1 {
		return n.runes[last]
	}
	return 0
}

// commonStart counts the characters with which both names start.
func commonStart(short, long name) (i int) {
	for i < len(short.runes) && short.runes[i] == long.runes[i] {
		i++
	}
	return i
}

func oneAdded(short, long name) bool {
	i := commonStart(short, long)
	added, before := long.runes[i], string(long.runes[:i])
	switch {
	case !unicode.IsLetter(added), !slices.Equal(short.runes[i:], long.runes[i+1:]):
		return false
	case added == 's' && strings.HasSuffix(strings.TrimRight(before, "s"), "http"):
		return false
	case added == 's' && i == len(short.runes):
		return true
	default:
		return letters(long.runes) >= lettersForSlip
	}
}

func oneSwapped(a, b name) bool {
	i := commonStart(a, b)
	areTwoLetters := i+2 <= len(a.runes) && letters(a.runes[i:i+2]) == 2
	if !areTwoLetters || letters(a.runes) < lettersForSwap {
		return false
	}
	areSwapped := a.runes[i] == b.runes[i+1] && a.runes[i+1] == b.runes[i]
	return areSwapped && slices.Equal(a.runes[i+2:], b.runes[i+2:])
}

func oneChanged(a, b name) bool {
	i := commonStart(a, b)
	areLetters := unicode.IsLetter(a.runes[i]) && unicode.IsLetter(b.runes[i])
	if !areLetters || !slices.Equal(a.runes[i+1:], b.runes[i+1:]) {
		return false
	}
	return min(letters(a.wordAt(i)), letters(b.wordAt(i))) >= lettersForChange
}

func letters(runes []rune) (count int) {
	for _, r := range runes {
		if unicode.IsLetter(r) {
			count++
		}
	}
	return count
}
