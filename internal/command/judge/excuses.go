package judge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// An excuse is one everyday change in which an object is meant to give way to another that could be it.
type excuse struct {
	name string
	// tester reads a plan, and gives the test for a pair.
	tester func(*review) func(from, to *facts.Object) bool
}

var excuses = []excuse{
	{"a rotation", rotation},
	{"a leaver and a joiner", leaverAndJoiner},
	{"a leaver from a list", leaverFromList},
}

// rotation is where keys or block names differ only in a number or a date that is no position.
func rotation(r *review) func(from, to *facts.Object) bool {
	numbers := func(id *identity.Identity) []string {
		return slices.DeleteFunc(slices.Concat(id.Labels, id.Names), func(token string) bool { return !identity.HasNumber(token) })
	}
	return func(from, to *facts.Object) bool {
		if from.Prior.Stem() != to.Planned.Stem() {
			return false
		}
		was, is := numbers(from.Prior.Identity), numbers(to.Planned.Identity)
		if slices.Equal(was, is) {
			return false
		}
		// "db" may become "db-1" only because a second one comes.
		if len(was) != len(is) && !from.Prior.Nameless {
			return false
		}
		// "web-0" becomes "web-443" if that has been its port all along.
		if gained := identity.Without(is, was); len(gained) > 0 && r.compare.Bears(from, to, gained) {
			return false
		}
		return !sharesID(from, to)
	}
}

// sharesID reports whether a created object asks for the id that a deleted one has, so that the two cannot both exist.
func sharesID(from, to *facts.Object) bool {
	return slices.ContainsFunc(from.Before, func(leaf plan.Leaf) bool { return isID(from, leaf) && has(to.After, leaf.PlacedText()) })
}
