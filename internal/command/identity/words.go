// Package identity says what an address makes of an object: the tokens of its keys, which of them are positions in a
// list, and whether two keys are the same, respelt, alike or different.
package identity

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isSeparator reports whether a character only joins words. Any other is part of one: "c++" is not "c#".
func isSeparator(r rune) bool {
	switch r {
	case '/', '-', '_', '.', ':', ',', ';', '|', '>', '=', '@', '"':
		return true
	default:
		return unicode.IsSpace(r)
	}
}

// Words splits a text at every separator, and puts it in lower case.
func Words(text string) []string { return AsWritten(strings.ToLower(text)) }

// AsWritten gives the words of a text with their letter case.
func AsWritten(text string) []string { return strings.FieldsFunc(text, isSeparator) }

// Spelling gives a text that two keys share if they are the same or respelt, as "Hub-Web" and "hub/web" are.
func Spelling(key string) string { return Join(Words(key)) }

// Join gives a text that is the same for the same words in the same order.
func Join(words []string) string { return strings.Join(words, " ") }

// Sorted gives a text that is the same for the same words in any order.
func Sorted(words []string) string { return Join(slices.Sorted(slices.Values(words))) }

// Without gives the words that are not among some others.
func Without(words, others []string) []string {
	var rest []string
	for _, word := range words {
		if !slices.Contains(others, word) {
			rest = append(rest, word)
		}
	}
	return rest
}

// Among reports whether every word is among some others.
func Among(words, others []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(others, word) })
}

// Share reports whether two lists have a word in common.
func Share(words, others []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(others, word) })
}

// InOrder reports whether some words all stand among others in the same order, as "ann lee" do in "ann mary lee".
func InOrder(words, others []string) bool {
	for _, other := range others {
		if len(words) > 0 && words[0] == other {
			words = words[1:]
		}
	}
	return len(words) == 0
}

// Find gives each offset at which a text has a phrase as whole words. "shop" is in "shop/web", and not in "workshop".
func Find(text, phrase string) []int {
	var offsets []int
	for from := 0; phrase != ""; {
		i := strings.Index(text[from:], phrase)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(phrase)
		if startsWord(text, start) && endsWord(text, end) {
			offsets, from = append(offsets, start), end
		} else {
			from = start + 1
		}
	}
	return offsets
}

func startsWord(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	return offset == 0 || isSeparator(before)
}

func endsWord(text string, offset int) bool {
	after, _ := utf8.DecodeRuneInString(text[offset:])
	return offset == len(text) || isSeparator(after)
}
