// Package words compares keys and names by their words, so that "hub-web" and "hub/web" are the same key.
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isSeparator reports whether a character only joins words. Any other is part of one: "c++" is not "c#".
func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`/-_.:,;|>=@"`, r) }

// Of gives the words of a text, in order and in lower case.
func Of(text string) []string { return strings.FieldsFunc(strings.ToLower(text), isSeparator) }

// Join gives a text that is the same for the same words in the same order.
func Join(words []string) string { return strings.Join(words, " ") }

// Sorted gives a text that is the same for the same words in any order.
func Sorted(words []string) string { return Join(slices.Sorted(slices.Values(words))) }

// Without gives the words that are not among some others.
func Without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
}

// Within reports whether every word is among some others.
func Within(words, others []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(others, word) })
}

// Share reports whether two lists have a word in common.
func Share(words, others []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(others, word) })
}

// InValue gives the words that an attribute's value offers as a name. The "1a" of a zone offers "a" too.
func InValue(text string) []string {
	all := Of(text)
	for _, word := range all {
		if letter := strings.TrimLeftFunc(word, unicode.IsDigit); len(letter) == 1 && len(word) > 1 {
			all = append(all, letter)
		}
	}
	return all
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
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[end:])
		if (start == 0 || isSeparator(before)) && (end == len(text) || isSeparator(after)) {
			offsets, from = append(offsets, start), end
		} else {
			from = start + 1
		}
	}
	return offsets
}

// AsWritten gives the words of a text with their letter case.
func AsWritten(text string) []string { return strings.FieldsFunc(text, isSeparator) }
