package match

import (
	"iter"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
)

// sameKey pairs objects of one resource whose keys are the same or respelt, or differ only in a spare position:
// "hub-web" and "hub/web", or "cy-2" and "cy".
func sameKey(s *search) iter.Seq[[]proposal] {
	return s.byKeys(func(o *facts.Object) bool { return !o.Prior.NeedsIndex })
}

// sameIndex is sameKey where only an index tells an object from another, as from [1] to ["1"].
func sameIndex(s *search) iter.Seq[[]proposal] {
	return s.byKeys(func(o *facts.Object) bool { return o.Prior.NeedsIndex })
}

// sameIndexAndValues is sameIndex for a block that is renamed, where the values agree too.
func sameIndexAndValues(s *search) iter.Seq[[]proposal] {
	index := func(id *identity.Identity) []string {
		if !id.NeedsIndex {
			return nil
		}
		return anyKey(id)
	}
	tie := tieBreak{prior: ofPrior(index), planned: ofPlanned(anyKey), says: "same position", isKey: true}
	return func(yield func([]proposal) bool) {
		needsIndex := func(o *facts.Object) bool { return o.Prior.NeedsIndex }
		if !slices.ContainsFunc(s.Leftovers(s.Facts.Objects, facts.Deleted), needsIndex) {
			return
		}
		for attempt := range s.byValues(pairing.SameValues, s.compare.Exactly, []tieBreak{tie}) {
			if !yield(attempt) {
				return
			}
		}
		s.byValues(pairing.MostValues, s.compare.Updatable, []tieBreak{tie})(yield)
	}
}

// byKeys looks first in the same block, and then where a module has been put around it or taken away.
func (s *search) byKeys(wanted func(*facts.Object) bool) iter.Seq[[]proposal] {
	type aspect = func(*identity.Identity) string
	scopes := []aspect{func(id *identity.Identity) string { return id.Block }, (*identity.Identity).ResourceName}
	forms := []aspect{
		func(id *identity.Identity) string { return id.Spelling },
		func(id *identity.Identity) string { return id.Core },
	}
	return func(yield func([]proposal) bool) {
		types := s.OpenTypes()
		for _, scope := range scopes {
			for _, form := range forms {
				trait := func(id *identity.Identity) [2]string { return [2]string{scope(id), form(id)} }
				var attempt []proposal
				for _, all := range types {
					attempt = append(attempt, s.sameTrait(all, trait, wanted)...)
				}
				if !yield(attempt) {
					return
				}
			}
		}
	}
}

// sameTrait proposes the objects that have the trait of a deleted one which is wanted.
func (s *search) sameTrait(all []*facts.Object, trait func(*identity.Identity) [2]string, wanted func(*facts.Object) bool) []proposal {
	type group struct{ prior, planned []*facts.Object }
	var groups []*group
	byTrait := map[[2]string]*group{}
	for _, o := range s.Leftovers(all, facts.Deleted) {
		if t := trait(o.Prior.Identity); wanted(o) && byTrait[t] == nil {
			byTrait[t] = &group{}
			groups = append(groups, byTrait[t])
		}
	}
	if len(groups) == 0 {
		return nil
	}
	for _, o := range all {
		if o.Prior != nil {
			if g := byTrait[trait(o.Prior.Identity)]; g != nil {
				g.prior = append(g.prior, o)
			}
		}
		if o.Planned != nil {
			if g := byTrait[trait(o.Planned.Identity)]; g != nil {
				g.planned = append(g.planned, o)
			}
		}
	}
	var proposals []proposal
	for _, g := range groups {
		if len(g.planned) > 0 {
			proposals = append(proposals, propose(g.prior, g.planned, explainKey))
		}
	}
	return proposals
}

func explainKey(from, to *facts.Object) (pairing.Reason, bool) {
	reason := pairing.Reason{Evidence: keyEvidence(from)}
	switch {
	case from.Prior.NeedsIndex:
		reason.Text = "same position"
	case len(from.Prior.Names) == 0:
		reason.Text = "same name"
	default:
		reason.Text = "same words in the key"
	}
	// Many modules call a resource "this". Where one module gives way to another, that name says nothing.
	return reason, !identity.IsRenamed(from.Prior.Identity, to.Planned.Identity)
}

// keyEvidence says what it is worth that an object keeps its key.
func keyEvidence(o *facts.Object) pairing.Evidence {
	if o.Prior.NeedsIndex {
		return pairing.SameIndex
	}
	return pairing.SameKey
}
