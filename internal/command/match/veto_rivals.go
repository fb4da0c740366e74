package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/likeness"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
)

// A fit is how well two objects go together. All values count for more than the same resource name.
type fit int

const (
	fitsButForUpdates fit = iota
	fitsButForUpdatesInItsResource
	fitsExactly
	fitsExactlyInItsResource
)

// anotherFitsBetter stops a move to a resource of another name, while either object has a better fit. That a veto or
// a tie-break has ruled that one out does not make this one right: where user["it-ben"] could be user["ben"], its key
// alone does not make it admin["it/ben"].
func anotherFitsBetter(s *search, c candidate) bool {
	if c.Evidence == pairing.Referrer || c.From.Prior.ResourceName() == c.To.Planned.ResourceName() {
		return false
	}
	if s.memo.bestFits == nil {
		s.memo.bestFits = s.bestFits()
	}
	own := fitsButForUpdates
	if s.compare.Alike(c.From, c.To, likeness.Nothing) {
		own = fitsExactly
	}
	return max(s.memo.bestFits[c.From], s.memo.bestFits[c.To]) > own
}

// bestFits gives each leftover's best fit with one on the other side of the plan.
func (s *search) bestFits() bestFits {
	best := bestFits{}
	for _, all := range s.OpenTypes() {
		left := slices.Concat(s.Leftovers(all, facts.Deleted), s.Leftovers(all, facts.Created))
		for _, class := range s.compare.Classes(left, likeness.Nothing) {
			best.note(class, fitsExactly, fitsExactlyInItsResource)
		}
		for _, class := range s.compare.Classes(left, s.compare.Updatable(all)) {
			best.note(class, fitsButForUpdates, fitsButForUpdatesInItsResource)
		}
	}
	return best
}

type bestFits map[*facts.Object]fit

// note takes in a class, whose objects have one fit with those of other resources, and another within their own.
func (best bestFits) note(class *likeness.Class, across, within fit) {
	if len(class.Prior) == 0 {
		return
	}
	name := func(o *facts.Object) string { return o.Address.Resource().Name }
	prior, planned := group.By(class.Prior, name), group.By(class.Planned, name)
	for _, o := range slices.Concat(class.Prior, class.Planned) {
		best[o] = max(best[o], across)
		if prior[name(o)] != nil && planned[name(o)] != nil {
			best[o] = max(best[o], within)
		}
	}
}
