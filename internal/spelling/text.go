package spelling

import (
	"strings"
	"unicode"
)

// invisible reports whether a character is white space, or shows as nothing, as a byte order mark does.
func invisible(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

// Trim takes white space of any kind off both ends of a text.
func Trim(text string) string { return strings.TrimFunc(text, invisible) }

// Loose gives the form that two texts share if they differ only in outer spaces and letter case.
func Loose(text string) string { return strings.ToLower(Trim(text)) }

// Truth reads "true" or "false" as a spreadsheet writes it: in any letter case, and with spaces around it.
func Truth(text string) (truth, ok bool) {
	loose := Loose(text)
	return loose == "true", loose == "true" || loose == "false"
}

// Answer is Truth for all the words that people write for a bool.
func Answer(text string) (truth, ok bool) {
	switch Loose(text) {
	case "true", "yes", "y", "on", "1":
		return true, true
	case "false", "no", "n", "off", "0":
		return false, true
	}
	return false, false
}
