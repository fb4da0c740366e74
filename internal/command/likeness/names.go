package likeness

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
)

// Bears reports whether an object holds each of some names in a value that stays as it is, and that names every
// instance of its new block. So name = "bob" bears "bob", and approver = "bob" does not.
func (c Comparer) Bears(from, to *facts.Object, names []string) bool {
	for place := range from.Prior.Values {
		if len(names) == 0 {
			break
		}
		planned := to.Planned.TokensAt(place)
		if !identity.Share(names, planned) || !c.IsNamingPlace(to.Planned.Block, place) {
			continue
		}
		if c.AgreeAt(from, to, place) {
			names = identity.Without(names, planned)
		}
	}
	return len(names) == 0
}

// Keeps reports whether some value that stays as it is spells out some names.
func (c Comparer) Keeps(from, to *facts.Object, names []string) bool {
	for place := range to.Planned.Values {
		if identity.Among(names, to.Planned.TokensAt(place)) && c.AgreeAt(from, to, place) {
			return true
		}
	}
	return false
}

// IsNamingPlace reports whether every planned instance of a block has some of its key at a place.
func (c Comparer) IsNamingPlace(block, place string) bool {
	answer, cached := c.naming[[2]string{block, place}]
	if !cached {
		answer = !slices.ContainsFunc(c.pairs.Facts.PlannedInstances(block), func(o *facts.Object) bool {
			return !identity.Share(o.Planned.Names, o.Planned.TokensAt(place))
		})
		c.naming[[2]string{block, place}] = answer
	}
	return answer
}

// IsNamed reports whether a prior object, under an old identity, already has all names of a new key.
func (c Comparer) IsNamed(was *identity.Identity, from, to *facts.Object) bool {
	return len(to.Planned.Names) > 0 && c.Bears(from, to, identity.Without(to.Planned.Names, was.Tokens()))
}

// NameTakenAt gives the first place at which a value would give up a name for the new one, as "alice@example.com"
// does when it becomes "bob@example.com". It gives "" if there is none.
func (c Comparer) NameTakenAt(was *identity.Identity, from, to *facts.Object) string {
	name := newName(was, to)
	if len(name) == 0 {
		return ""
	}
	for _, place := range slices.Sorted(c.Differences(from, to)) {
		prior, planned := tokensAt(from, to, place)
		givenUp := identity.Without(prior, planned)
		if len(givenUp) == 0 || !identity.Share(identity.Without(planned, prior), name) {
			continue
		}
		if identity.Share(givenUp, was.Names) || !c.catchesUp(was, from, to) {
			return place
		}
	}
	return ""
}

// TakesNamesake reports whether a value would go from part of the new name to all of it, or from more than the name to
// the name alone, or put its words in another order. "ann.lee" may be another person than "mary.ann.lee" or "lee.ann".
func (c Comparer) TakesNamesake(was *identity.Identity, from, to *facts.Object) bool {
	if len(to.Planned.Names) == 0 || len(newName(was, to)) == 0 {
		return false
	}
	name := to.Planned.Names
	for place := range c.Differences(from, to) {
		prior, planned := tokensAt(from, to, place)
		switch {
		case !identity.Share(name, prior), !identity.Share(name, planned), slices.Equal(prior, planned):
		case identity.Among(planned, prior):
			return true
		case identity.Share(identity.Without(planned, prior), name) && !c.catchesUp(was, from, to):
			return true
		}
	}
	return false
}

// newName gives the tokens that name a planned object and are not in its old address.
func newName(was *identity.Identity, to *facts.Object) []string {
	name := to.Planned.Names
	if len(name) == 0 {
		name = to.Planned.Labels
	}
	return identity.Without(name, was.Tokens())
}

// tokensAt leaves out an old index: to give that up, as "subnet-0" does, is only to be re-keyed.
func tokensAt(from, to *facts.Object, place string) (prior, planned []string) {
	planned = to.Planned.TokensAt(place)
	isOldIndex := func(token string) bool { return from.Prior.SpellsIndex(token) && !slices.Contains(planned, token) }
	return slices.DeleteFunc(from.Prior.TokensAt(place), isOldIndex), planned
}

// catchesUp reports whether a label only catches up with a name that another value has had all along. It takes a second
// instance to show that this value names its object.
func (c Comparer) catchesUp(was *identity.Identity, from, to *facts.Object) bool {
	return len(c.pairs.Facts.PlannedInstances(to.Planned.Block)) > 1 && c.IsNamed(was, from, to)
}
