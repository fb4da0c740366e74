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

// leaverFromList is where an object at a position would give up its name for the new key, at a place where the kept
// instances of its block have always had theirs. What it alone refers to leaves with it.
func leaverFromList(r *review) func(from, to *facts.Object) bool {
	kept, created := map[string][2]*facts.Object{}, map[[2]string]*facts.Object{}
	for from, to := range r.Moving() {
		kept[to.Planned.Block] = [2]*facts.Object{from, to}
	}
	for _, o := range r.Leftovers(r.Facts.Objects, facts.Created) {
		created[[2]string{o.Planned.Block, o.Planned.Spelling}] = o
	}
	leaves := func(from, to *facts.Object) bool {
		if to == nil || !from.Prior.IsPositional() {
			return false
		}
		example, ok := kept[to.Planned.Block]
		if !ok || len(example[1].Planned.Names) == 0 {
			return false
		}
		place := r.compare.NameTakenAt(from.Prior.Identity, from, to)
		return place != "" && identity.Share(example[1].Planned.Names, example[0].Prior.TokensAt(place))
	}
	return func(from, to *facts.Object) bool {
		if leaves(from, to) {
			return !sharesID(from, to)
		}
		referrers := from.Prior.Referrers
		if len(referrers) == 0 || len(referrers) > mostExamined {
			return false
		}
		if slices.ContainsFunc(referrers, func(o *facts.Object) bool { return !r.IsLeft(o) }) {
			return false
		}
		return from.Prior.Nameless && slices.ContainsFunc(referrers, func(o *facts.Object) bool {
			return leaves(o, created[[2]string{o.Prior.Block, to.Planned.Spelling}])
		})
	}
}
