package judge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// leaverFromList is where an object at a position would give up its name for the new key, at a place where the kept
// instances of its block have always had theirs. So if login[1] was "cy" and is now login["cy"], the login[0] that was
// "ann" is not login["bob"]. What it alone refers to leaves with it.
func leaverFromList(r *review) func(from, to *facts.Object) bool {
	l := r.readListLeavers()
	return func(from, to *facts.Object) bool {
		if l.nameGivenUpAt(from, to) != "" {
			return !sharesID(from, to)
		}
		return from.Prior.Nameless && l.leavesWithReferrer(from, to)
	}
}

// listLeavers has what shows that an element has left a list, as the list gets names.
type listLeavers struct {
	*review
	// examples has one instance that moves, for each block that has any.
	examples map[string]pairing.Pair
	// created has the leftovers by their blocks and keys, and createdValues what they hold.
	created       map[[2]string]*facts.Object
	createdValues map[valueInBlock]bool
}

type valueInBlock struct {
	block string
	plan.PlacedText
}

func (r *review) readListLeavers() listLeavers {
	l := listLeavers{r, map[string]pairing.Pair{}, map[[2]string]*facts.Object{}, map[valueInBlock]bool{}}
	for from, to := range r.Moving() {
		l.examples[to.Planned.Block] = pairing.Pair{From: from, To: to}
	}
	for _, o := range r.Leftovers(r.Facts.Objects, facts.Created) {
		l.created[[2]string{o.Planned.Block, o.Planned.Spelling}] = o
		for _, leaf := range o.After {
			l.createdValues[valueInBlock{o.Planned.Block, leaf.PlacedText()}] = true
		}
	}
	return l
}

// nameGivenUpAt gives the place at which an object at a position would give up its name for a new key, or "".
func (l listLeavers) nameGivenUpAt(from, to *facts.Object) string {
	if to == nil || !from.Prior.IsPositional() {
		return ""
	}
	example, ok := l.examples[to.Planned.Block]
	if !ok || len(example.To.Planned.Names) == 0 {
		return ""
	}
	place := l.compare.NameTakenAt(from.Prior.Identity, from, to)
	if !identity.Share(example.To.Planned.Names, example.From.Prior.TokensAt(place)) {
		return ""
	}
	return place
}

// leavesWithReferrer reports whether only leftovers refer to an object, and one of them is a leaver beside the new key.
func (l listLeavers) leavesWithReferrer(from, to *facts.Object) bool {
	referrers := from.Prior.Referrers
	isKept := func(o *facts.Object) bool { return !l.IsLeft(o) }
	if len(referrers) > mostExamined || slices.ContainsFunc(referrers, isKept) {
		return false
	}
	return slices.ContainsFunc(referrers, func(o *facts.Object) bool {
		place := l.nameGivenUpAt(o, l.created[[2]string{o.Prior.Block, to.Planned.Spelling}])
		// Any referrer would give up its name for another's key. It is no leaver while a new instance has that name.
		livesOn := func(v facts.PriorValue) bool { return l.createdValues[valueInBlock{o.Prior.Block, v.PlacedText()}] }
		return place != "" && !slices.ContainsFunc(o.Prior.Values[place], livesOn)
	})
}
