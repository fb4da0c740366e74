package identity

import (
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Tokens gives the words of a text in order, but keeps a date, an IP address, a CIDR block and a version whole.
// So "backup-2026-01-07" gives "backup" and "2026-01-07", and shares no number with "backup-2026-07-01".
func Tokens(text string) []string {
	text = strings.ToLower(text)
	var tokens []string
	for {
		if text = strings.TrimLeftFunc(text, isSeparator); text == "" {
			return tokens
		}
		length := strings.IndexFunc(text, isSeparator)
		if length < 0 {
			return append(tokens, text)
		}
		length = max(length, compoundLength(text, length))
		tokens, text = append(tokens, text[:length]), text[length:]
	}
}

var (
	date = regexp.MustCompile(`^(?:(?:19|20)\d\d[-/._](?:0[1-9]|1[0-2])(?:[-/._][0-3]\d)?|[0-3]\d[-/._][0-3]\d[-/._](?:19|20)\d\d)`)
	// dotted is an IPv4 address or block, or a version.
	dotted = regexp.MustCompile(`^(?:\d+(?:\.\d+){3}/\d+|v?\d+(?:\.\d+)+)`)
	colons = regexp.MustCompile(`^[0-9a-f]+:[0-9a-f]*:[0-9a-f:]*(?:/\d+)?`)
)

// compoundLength gives the length of the date, address or version that a text starts with, or else 0.
func compoundLength(text string, firstWord int) int {
	if text[firstWord] == ':' {
		found := colons.FindString(text)
		address, _, _ := strings.Cut(found, "/")
		if _, err := netip.ParseAddr(address); err == nil && endsWord(text, len(found)) {
			return len(found)
		}
	}
	if !isDigits(strings.TrimPrefix(text[:firstWord], "v")) {
		return 0
	}
	for _, form := range []*regexp.Regexp{date, dotted} {
		if found := form.FindString(text); found != "" && endsWord(text, len(found)) {
			return len(found)
		}
	}
	return 0
}

const digits = "0123456789"

func isDigits(text string) bool { return text != "" && strings.Trim(text, digits) == "" }

// InValue gives the tokens that an attribute's value offers as a name. The "1a" of a zone offers "a" too.
func InValue(text string) []string {
	tokens := Tokens(text)
	for _, token := range tokens {
		if letter := strings.TrimLeft(token, digits); len(letter) == 1 && len(token) > 1 {
			tokens = append(tokens, letter)
		}
	}
	return tokens
}

// EndingNumber splits a token such as "2" or "subnet2" into its letters and its number. "v2" is a version, and has none.
func EndingNumber(token string) (letters string, number int, ok bool) {
	letters = strings.TrimRight(token, digits)
	if letters == token || letters == "v" {
		return "", 0, false
	}
	number, err := strconv.Atoi(token[len(letters):])
	isOther := func(r rune) bool { return !unicode.IsLetter(r) }
	return letters, number, err == nil && !strings.ContainsFunc(letters, isOther)
}

// WithoutNumbers gives what is left of some tokens without their numbers, dates and versions. It is "key" for "key",
// "key2", "key_2025" and "key_v2".
func WithoutNumbers(tokens []string) string {
	var rest []string
	for _, token := range tokens {
		letters := strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) || isSeparator(r) {
				return -1
			}
			return r
		}, token)
		if isVersion := letters == "v" && token != "v"; letters != "" && !isVersion {
			rest = append(rest, letters)
		}
	}
	return Join(rest)
}

// HasNumber reports whether a token has a digit.
func HasNumber(token string) bool { return strings.ContainsAny(token, digits) }
