package rename

import (
	"regexp"
	"slices"
	"strings"
)

// Patterns are the arguments of --keep, or of --allow. Each names an instance, or a resource or a module for all that
// is in it. * stands for any text, and \* for a star.
type Patterns struct {
	// exact has those without a wildcard, of which there may be one for each of thousands of findings.
	exact map[string]bool
	wild  []*regexp.Regexp
}

const star = `\*`

// NewPatterns reads some patterns.
func NewPatterns(texts ...string) Patterns {
	p := Patterns{exact: map[string]bool{}}
	for _, text := range texts {
		pieces := strings.Split(strings.ToValidUTF8(text, ""), star)
		if !slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(piece, "*") }) {
			p.exact[strings.Join(pieces, "*")] = true
			continue
		}
		for i, piece := range pieces {
			pieces[i] = strings.ReplaceAll(regexp.QuoteMeta(piece), star, ".*")
		}
		p.wild = append(p.wild, regexp.MustCompile(`(?s)^`+strings.Join(pieces, star)+`($|[.\[])`))
	}
	return p
}

// Fit reports whether any pattern names an address.
func (p Patterns) Fit(address string) bool {
	if p.exact[address] {
		return address != ""
	}
	for i, c := range address {
		if startsStep := c == '.' || c == '['; startsStep && p.exact[address[:i]] {
			return true
		}
	}
	return slices.ContainsFunc(p.wild, func(pattern *regexp.Regexp) bool { return pattern.MatchString(address) })
}

// Literally gives the pattern for a text, such as the address of a record for "*.example.com".
func Literally(text string) string { return strings.ReplaceAll(text, "*", star) }
