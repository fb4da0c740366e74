package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/likeness"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
)

// anotherFitsBetter stops a move to a resource of another name, while either object has a better fit. That a veto or
// a tie-break has ruled that one out does not make this one right: where user["it-ben"] could be user["ben"], its key
// alone does not make it admin["it/ben"].
func anotherFitsBetter(s *search, c candidate) bool {
	own := fitOfNames(resourceTokens(c.From), resourceTokens(c.To))
	if own == sameName || c.Evidence == pairing.Referrer {
		return false
	}
	if s.compare.Alike(c.From, c.To, likeness.Nothing) {
		own += allValues
	}
	if s.memo.bestFits == nil {
		s.memo.bestFits = s.bestFits()
	}
	return max(s.memo.bestFits[c.From], s.memo.bestFits[c.To]) > own
}

// A fit says how well two objects go together that agree in all but updatable values.
type fit int

const (
	// These are for the names of the two resources. One is within the other in "user" and "iam_user".
	otherName fit = iota
	nameWithin
	sameName
	// allValues is added where the updatable values agree too. That counts for more than any name.
	allValues
)

func resourceTokens(o *facts.Object) []string { return identity.Tokens(o.Address.Resource().Name) }

func fitOfNames(a, b []string) fit {
	switch {
	case slices.Equal(a, b):
		return sameName
	case identity.InOrder(a, b), identity.InOrder(b, a):
		return nameWithin
	default:
		return otherName
	}
}

// bestFits has each leftover's best fit with one on the other side of the plan.
type bestFits map[*facts.Object]fit

func (s *search) bestFits() bestFits {
	best := bestFits{}
	for _, all := range s.OpenTypes() {
		left := slices.Concat(s.Leftovers(all, facts.Deleted), s.Leftovers(all, facts.Created))
		for values, leftOut := range map[fit]likeness.Filter{0: s.compare.Updatable(all), allValues: likeness.Nothing} {
			for _, class := range s.compare.Classes(left, leftOut) {
				best.note(class.Prior, class.Planned, values)
				best.note(class.Planned, class.Prior, values)
			}
		}
	}
	return best
}

// note takes in that each of some objects agrees with each of some others. Names are compared once for each resource.
func (best bestFits) note(objects, others []*facts.Object, values fit) {
	name := func(o *facts.Object) string { return o.Address.Resource().Name }
	var otherNames [][]string
	for _, instances := range group.InOrder(others, name) {
		otherNames = append(otherNames, resourceTokens(instances[0]))
	}
	if len(otherNames) == 0 {
		return
	}
	for _, instances := range group.InOrder(objects, name) {
		own, nearest := resourceTokens(instances[0]), otherName
		for _, other := range otherNames {
			nearest = max(nearest, fitOfNames(own, other))
		}
		for _, o := range instances {
			best[o] = max(best[o], values+nearest)
		}
	}
}
