package walk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// describe words what the first few of the join's attributes are to equal: vpc = "east", zone = "a".
func (j *join) describe(scalars []value.Scalar) string {
	words := make([]string, len(scalars))
	for i, scalar := range scalars {
		words[i] = fmt.Sprintf("%s = %q", j.On[i].Attr, scalar.Text)
		if j.On[i].Attr == nil {
			words[i] = fmt.Sprintf("the name %q", scalar.Text)
		}
	}
	return strings.Join(words, ", ")
}

// noMatch is the fault of a miss that the join does not allow. near is a candidate that nearly matches, or nil.
func (j *join) noMatch(host *Binding, s sought, near *candidate) *fault.Fault {
	f := fault.At(host.Original().Place, "has no match in the join %q:", j.Name.Text)
	if s.null != nil {
		return f.And("%s gives null, which equals nothing. If it may have none, end that placeholder with a ?, or set optional = true in the join.", s.null)
	}
	f = f.And("no element of %s has %s.", j.From.Place, j.describe(s.scalars))
	if near != nil {
		miss := j.firstDifference(s.scalars, near)
		return f.And("Did you mean %q? What is sought %s", miss.B.Text, miss)
	}
	return f.And("%s", alternatives{j, s.scalars})
}

// nearlyMatches is the fault of a miss that the join would allow, if it did not look like a slip.
func (j *join) nearlyMatches(host *Binding, s sought, near *candidate) *fault.Fault {
	return fault.At(host.Original().Place, "has no match in the join %q, but nearly: %s has %s, and what is sought %s",
		j.Name.Text, near.node.Place, j.describe(near.scalars), j.firstDifference(s.scalars, near))
}

// nearlyMatchesToo is the fault of a near miss beside the matches of a join with many, which would lose its entry.
func (j *join) nearlyMatchesToo(host *Binding, s sought, near *candidate) *fault.Fault {
	return fault.At(host.Original().Place, "has matches in the join %q, and nearly one more: %s has %s, and what is sought %s",
		j.Name.Text, near.node.Place, j.describe(near.scalars), j.firstDifference(s.scalars, near))
}

func (j *join) firstDifference(scalars []value.Scalar, near *candidate) value.NearMiss {
	i := 0
	for j.canonical(scalars[i]) == j.canonical(near.scalars[i]) {
		i++
	}
	return nearMiss(scalars[i], near.scalars[i])
}

// alternatives words the choices for the first attribute that rules every candidate out, when it is printed.
type alternatives struct {
	*join
	scalars []value.Scalar
}

func (a alternatives) String() string {
	left := a.index.candidates
	for i, scalar := range a.scalars {
		var choices []string
		var equal []*candidate
		for _, c := range left {
			choices = append(choices, c.scalars[i].Text)
			if a.canonical(c.scalars[i]) == a.canonical(scalar) {
				equal = append(equal, c)
			}
		}
		if equal == nil {
			return a.word(i, choices)
		}
		left = equal
	}
	return ""
}

// word words the choices for the attribute at an index.
func (a alternatives) word(i int, choices []string) string {
	text := a.scalars[i].Text
	words := fault.Choices{Given: text, Valid: slices.Values(choices)}.String()
	// To allow the miss would let a misspelling through.
	if _, misspelt := fault.Nearest(text, choices); !misspelt {
		words += " If it may have none, set optional = true in the join."
	}
	switch {
	case len(a.scalars) == 1 || choices == nil:
		return words
	case i == 0:
		return fmt.Sprintf("None has %s. %s", a.describe(a.scalars[:1]), words)
	default:
		return fmt.Sprintf("Of those with %s, none has %q. %s", a.describe(a.scalars[:i]), text, words)
	}
}

func (j *join) twoMatches(host *Binding, found *bucket) *fault.Fault {
	first := found.all[0]
	return fault.At(host.Original().Place, "has more than one match in the join %q. These both have %s:\n  %s\n  %s\n"+
		"Add an attribute that tells them apart to on, or set many = true for an entry with each.",
		j.Name.Text, j.describe(first.scalars), first.node.Place, found.duplicate.node.Place)
}
