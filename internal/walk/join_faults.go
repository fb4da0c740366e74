package walk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// describe words what the first few of the join's attributes are to equal: vpc = "east", zone = "a".
func (j *join) describe(texts []string) string {
	words := make([]string, len(texts))
	for i, text := range texts {
		words[i] = fmt.Sprintf("%s = %q", j.On[i].Attr, text)
		if j.On[i].Attr == nil {
			words[i] = fmt.Sprintf("the name %q", text)
		}
	}
	return strings.Join(words, ", ")
}

func (j *join) noMatch(host *Binding, s sought) *fault.Fault {
	const remedy = "If it may have none, set optional = true in the join."
	f := fault.At(host.Given().Place, "has no match in the join %q:", j.Name.Text)
	if s.null != nil {
		return f.And("%s gives null, which equals nothing. If it may have none, end that placeholder with a ?, or set optional = true in the join.", s.null)
	}
	return f.And("no element of %s has %s. %s %s", j.From.Place, j.describe(s.texts), nearMisses{j, s.texts}, remedy)
}

// nearMisses words the choices for the first attribute that rules every candidate out, when it is printed.
type nearMisses struct {
	*join
	texts []string
}

func (m nearMisses) String() string {
	left := m.index.candidates
	for i, text := range m.texts {
		var choices []string
		var equal []*candidate
		for _, c := range left {
			if choices = append(choices, c.texts[i]); c.texts[i] == text {
				equal = append(equal, c)
			}
		}
		if left = equal; left != nil {
			continue
		}
		words := fault.Choices{Given: text, Valid: slices.Values(choices)}.String()
		switch {
		case len(m.texts) == 1 || choices == nil:
			return words
		case i == 0:
			return fmt.Sprintf("None has %s. %s", m.describe(m.texts[:1]), words)
		default:
			return fmt.Sprintf("Of those with %s, none has %q. %s", m.describe(m.texts[:i]), text, words)
		}
	}
	return ""
}

func (j *join) twoMatches(host *Binding, found *bucket) *fault.Fault {
	first := found.all[0]
	return fault.At(host.Given().Place, "has more than one match in the join %q. These both have %s:\n  %s\n  %s\n"+
		"Add an attribute that tells them apart to on, or set many = true for an entry with each.",
		j.Name.Text, j.describe(first.texts), first.node.Place, found.rival.node.Place)
}
