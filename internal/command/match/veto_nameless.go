package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/likeness"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
)

// isOnlyLikeIt stops a nameless object from moving on its values: one password of 16 characters is like any other.
func isOnlyLikeIt(_ *search, c candidate) bool {
	return c.From.Prior.Nameless && isByValues(c)
}

func isByValues(c candidate) bool {
	return c.Evidence == pairing.SameValues || c.Evidence == pairing.MostValues
}

// isRenamedSecret stops a generated secret from following its block to a new name, which may be a way to ask for a new
// secret. It still goes with the rest of its module.
func isRenamedSecret(s *search, c candidate) bool {
	if !c.From.Prior.HoldsSecret || c.Evidence == pairing.Module {
		return false
	}
	return s.underEveryIdentity(c.From, func(was *identity.Identity) bool {
		return identity.IsRenamed(was, c.To.Planned.Identity)
	})
}

// referrerGivesWay stops a nameless object while something that referred to it gives way to another of its type.
// So a retired service's password does not become that of a new database.
func referrerGivesWay(s *search, c candidate) bool {
	if !c.From.Prior.Nameless {
		return false
	}
	if s.memo.givingWay == nil {
		s.memo.givingWay = s.givingWay()
	}
	return slices.ContainsFunc(c.From.Prior.Referrers, func(o *facts.Object) bool { return s.memo.givingWay[o] })
}

// givingWay gives the deleted objects whose type has created ones that are left, and none that could be them.
//
// One that could be a created object is only waiting: a secret's version, which holds nothing but its password, is
// matched once the password is.
func (s *search) givingWay() map[*facts.Object]bool {
	going := map[*facts.Object]bool{}
	for _, all := range s.OpenTypes() {
		deleted := s.Leftovers(all, facts.Deleted)
		for _, o := range deleted {
			going[o] = true
		}
		left := slices.Concat(deleted, s.Leftovers(all, facts.Created))
		for _, class := range s.compare.Classes(left, likeness.Nothing) {
			for _, o := range class.Rivals {
				delete(going, o)
			}
		}
		// A tag may have changed for all. But where a block has one instance, so has its name.
		for _, class := range s.compare.Classes(left, s.compare.ChangedForAll(all)) {
			for _, o := range class.Rivals {
				if len(s.Facts.PriorInstances(o.Prior.Block)) > 1 {
					delete(going, o)
				}
			}
		}
	}
	return going
}
