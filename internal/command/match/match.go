// Package match proves which deleted object of a plan is which created one.
//
// A wrong move is worse than none, since it hands one name's object to another with nothing to destroy. So a rule only
// proposes. A pair is taken if it is the only one for both its objects, and no veto applies.
package match

import (
	"iter"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/likeness"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
)

// A rule gives one or more attempts, the strictest first. Each is weighed by itself.
type rule struct {
	name    string
	propose func(*search) iter.Seq[[]proposal]
}

// rules are in order of strength. A rule has its turn only when the stronger ones find nothing.
var rules = []rule{
	{"same key", sameKey},
	{"referrers", byReferrers},
	{"same values", sameValues},
	{"module", withItsModule},
	{"new type", newType},
	{"same values but those that changed for all", sameButChangedForAll},
	{"same values but updatable ones", sameButUpdatable},
	{"same index", sameIndex},
	{"same index and values", sameIndexAndValues},
}

// A veto stands for one way in which two objects can look like one.
type veto struct {
	name    string
	applies func(*search, candidate) bool
}

// vetoes apply to every rule.
var vetoes = []veto{
	{"it would be replaced", wouldBeReplaced},
	{"its key changes its name", changesName},
	{"a value takes the new name", takesName},
	{"another fits better", anotherFitsBetter},
	{"its block is renumbered", isRenumbered},
	{"its secret is renamed", isRenamedSecret},
	{"it is nameless", isOnlyLikeIt},
	{"its referrer gives way", referrerGivesWay},
	{"a sibling changes hands", siblingChangesHands},
	{"a sibling tells a lone pair apart", siblingTellsApart},
	{"not all indexes carry over", indexesShift},
}

// A candidate is a pair that a rule has found to be unique.
type candidate struct {
	pairing.Pair
	pairing.Reason
}

// Aliases has the addresses that the user's renames could make of each deleted object's.
type Aliases map[*facts.Object][]*identity.Identity

// A search adds to one pairing.
type search struct {
	*pairing.Pairing
	compare likeness.Comparer
	aliases Aliases
	rules   []rule
	vetoes  []veto
	// memo holds until a pair is added.
	memo memo
}

// Complete adds every pair that can be proved.
func Complete(pairs *pairing.Pairing, aliases Aliases) {
	(&search{Pairing: pairs, compare: likeness.New(pairs), aliases: aliases, rules: rules, vetoes: vetoes}).run()
}

func (s *search) run() {
	for s.hasLeftovers() {
		found := s.strongest()
		if len(found) == 0 {
			return
		}
		for _, c := range found {
			s.Add(c.From, c.To, c.Reason)
		}
		s.memo = memo{}
	}
}

func (s *search) hasLeftovers() bool {
	all := s.Facts.Objects
	return len(s.Leftovers(all, facts.Deleted)) > 0 && len(s.Leftovers(all, facts.Created)) > 0
}

// strongest gives all pairs of the first attempt that has any. None is added until all are found, so none depends on
// the order of the objects.
func (s *search) strongest() []candidate {
	for _, r := range s.rules {
		for attempt := range r.propose(s) {
			if found := slices.DeleteFunc(s.unique(attempt), s.isVetoed); len(found) > 0 {
				return found
			}
		}
	}
	return nil
}

// unique gives the free pairs in which each object is the other's only candidate.
func (s *search) unique(attempt []proposal) []candidate {
	ofPrior, ofPlanned := map[*facts.Object]pairing.Sole{}, map[*facts.Object]pairing.Sole{}
	for _, p := range attempt {
		for _, o := range p.forPrior {
			ofPrior[o] = ofPrior[o].And(p.planned)
		}
		for _, o := range p.forPlanned {
			ofPlanned[o] = ofPlanned[o].And(p.prior)
		}
	}
	var found []candidate
	for _, p := range attempt {
		from, to := p.prior.Get(), p.planned.Get()
		if !s.IsFree(from, to) {
			continue
		}
		if ofPrior[from].Get() != to || ofPlanned[to].Get() != from {
			continue
		}
		if reason, ok := p.explain(from, to); ok {
			found = append(found, candidate{pairing.Pair{From: from, To: to}, reason})
			delete(ofPrior, from) // Another proposal may have the same pair.
		}
	}
	return found
}

func (s *search) isVetoed(c candidate) bool {
	return slices.ContainsFunc(s.vetoes, func(v veto) bool { return v.applies(s, c) })
}

// identitiesOf gives the identity of a prior object, and those that the user's renames could give it.
func (s *search) identitiesOf(o *facts.Object) []*identity.Identity {
	return append([]*identity.Identity{o.Prior.Identity}, s.aliases[o]...)
}

// underEveryIdentity reports whether something is true of a prior object under each of its identities. So a veto is
// lifted where a rename accounts for it.
func (s *search) underEveryIdentity(o *facts.Object, test func(*identity.Identity) bool) bool {
	return !slices.ContainsFunc(s.identitiesOf(o), func(was *identity.Identity) bool { return !test(was) })
}

// A memo has what vetoes work out once for many pairs.
type memo struct {
	siblings   *siblings
	lengthened map[[2]string]bool
	reindexed  map[string]bool
	carried    map[indexedList]bool
	bestFits   bestFits
	givingWay  map[*facts.Object]bool
}
