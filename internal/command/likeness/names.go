package likeness

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
)

// Bears reports whether an object holds each of some names in a value that goes on holding it, and that names every
// instance of its new block. So name = "bob" bears "bob", and approver = "bob" does not.
func (c Comparer) Bears(from, to *facts.Object, names []string) bool {
	for place := range from.Prior.Values {
		if len(names) == 0 {
			break
		}
		planned := to.Planned.TokensAt(place)
		if !identity.Share(names, planned) || !c.isNamingPlace(to.Planned.Block, place) {
			continue
		}
		prior := from.Prior.TokensAt(place)
		names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return slices.Contains(prior, name) && slices.Contains(planned, name)
		})
	}
	return len(names) == 0
}

// isNamingPlace reports whether every planned instance of a block has some of its key at a place.
func (c Comparer) isNamingPlace(block, place string) bool {
	answer, known := c.naming[[2]string{block, place}]
	if !known {
		answer = !slices.ContainsFunc(c.pairs.Facts.PlannedInstances(block), func(o *facts.Object) bool {
			return !identity.Share(o.Planned.Names, o.Planned.TokensAt(place))
		})
		c.naming[[2]string{block, place}] = answer
	}
	return answer
}

// IsNamed reports whether a prior object, at the address that it is known by, already has all names of a new key.
func (c Comparer) IsNamed(known *identity.Identity, from, to *facts.Object) bool {
	return len(to.Planned.Names) > 0 && c.Bears(from, to, identity.Without(to.Planned.Names, known.Tokens()))
}

// NameTakenAt gives the first place at which a value would give up a name for the new one, as "alice@example.com"
// does when it becomes "bob@example.com". It gives "" if there is none.
func (c Comparer) NameTakenAt(known *identity.Identity, from, to *facts.Object) string {
	name := to.Planned.Names
	if len(name) == 0 {
		name = to.Planned.Labels
	}
	if name = identity.Without(name, known.Tokens()); len(name) == 0 {
		return ""
	}
	// A label may catch up with a name that another value has had all along. It takes a second instance to show that
	// this value names its object.
	catchesUp := func() bool {
		return len(c.pairs.Facts.PlannedInstances(to.Planned.Block)) > 1 && c.IsNamed(known, from, to)
	}
	for _, place := range slices.Sorted(c.Differences(from, to)) {
		prior, planned := from.Prior.TokensAt(place), to.Planned.TokensAt(place)
		// To give up an index, as "subnet-0" does, is only to be re-keyed.
		givenUp := slices.DeleteFunc(identity.Without(prior, planned), from.Prior.SpellsIndex)
		if len(givenUp) == 0 || !identity.Share(identity.Without(planned, prior), name) {
			continue
		}
		if identity.Share(givenUp, known.Names) || !catchesUp() {
			return place
		}
	}
	return ""
}
