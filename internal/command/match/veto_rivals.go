package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/likeness"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
)

// anotherFitsBetter stops a move to a block of another name that passes over some values, while one of the two objects
// agrees in all of them with a third. That a veto has stopped the closer pair does not make this one right: where
// user["ben"] could be staff["it/ben"] as it is, it does not become an admin["ben"] that has other tags.
func anotherFitsBetter(s *search, c candidate) bool {
	if c.Evidence == pairing.Referrer || c.From.Prior.ResourceName() == c.To.Planned.ResourceName() {
		return false
	}
	if s.compare.Alike(c.From, c.To, likeness.Nothing) {
		return false
	}
	if s.memo.hasEqual == nil {
		s.memo.hasEqual = s.leftoversWithAnEqual()
	}
	return s.memo.hasEqual[c.From] || s.memo.hasEqual[c.To]
}

// leftoversWithAnEqual gives the leftovers that agree in every value with one on the other side of the plan.
func (s *search) leftoversWithAnEqual() map[*facts.Object]bool {
	found := map[*facts.Object]bool{}
	for _, all := range s.OpenTypes() {
		left := slices.Concat(s.Leftovers(all, facts.Deleted), s.Leftovers(all, facts.Created))
		for _, class := range s.compare.Classes(left, likeness.Nothing) {
			if len(class.Prior) == 0 || len(class.Agreeing) == 0 {
				continue
			}
			for _, o := range slices.Concat(class.Prior, class.Planned) {
				found[o] = true
			}
		}
	}
	return found
}
