// Package adopt keeps what allocations have given out. It starts a new allocation from the values that its readers have
// today, and renames the keys inside one that is kept.
//
// No plan says which attribute reads which key of an allocation. A probe finds out: it imports made-up values, the
// decoys, and whatever changes with them follows the allocation.
package adopt

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// NextDecoys gives a probe that repeats the latest true plan, with decoys in new allocations that have had none yet.
//
// Zones go first and alone, since another allocation may list its keys by the zone that they were given. Such an
// allocation waits for LastDecoys: until the zones have their live values, it has the wrong keys.
func NextDecoys(pairs *pairing.Pairing) *facts.Trial {
	var zones, others []*facts.Object
	for _, o := range untraced(pairs) {
		switch {
		case keysFollowDecoys(pairs.Facts, o):
		case o.Allocation.Kind == kinds.Zone:
			zones = append(zones, o)
		default:
			others = append(others, o)
		}
	}
	for _, against := range slices.Backward(pairs.Facts.Rounds) {
		if against.Plan == nil || against.IsProbe() {
			continue
		}
		if trial := withDecoys(against, zones); trial != nil {
			return trial
		}
		return withDecoys(against, others)
	}
	return nil
}

// LastDecoys gives a probe for the allocations that have waited for the plan with all that is proved.
func LastDecoys(pairs *pairing.Pairing, last *facts.Round) *facts.Trial {
	hasNotWaited := func(o *facts.Object) bool { return !keysFollowDecoys(pairs.Facts, o) }
	return withDecoys(last, slices.DeleteFunc(untraced(pairs), hasNotWaited))
}

// newAllocations gives the allocations that would start with no memory.
func newAllocations(pairs *pairing.Pairing) []*facts.Object {
	return pairs.Leftovers(pairs.Facts.Objects, func(o *facts.Object) bool { return facts.Created(o) && o.Allocation != nil })
}

// untraced gives the new allocations that have had no decoys, unless nothing that is live could read them.
func untraced(pairs *pairing.Pairing) []*facts.Object {
	changes := func(o *facts.Object) bool { return o.Prior != nil && o.Action != plan.Keep }
	if !slices.ContainsFunc(pairs.Facts.Objects, changes) {
		return nil
	}
	return slices.DeleteFunc(newAllocations(pairs), func(o *facts.Object) bool { return pairs.Facts.DecoyedIn(o) != nil })
}

// keysFollowDecoys reports whether decoys in another allocation have changed which keys one has.
func keysFollowDecoys(f *facts.Facts, o *facts.Object) bool {
	return slices.ContainsFunc(f.Rounds, func(r *facts.Round) bool {
		if len(r.Decoyed) == 0 {
			return false
		}
		plain, decoyed := r.Against.At(o), r.At(o)
		if plain == nil || decoyed == nil {
			return false
		}
		return !maps.EqualFunc(plain.Allocation.After, decoyed.Allocation.After, func(_, _ string) bool { return true })
	})
}

// withDecoys gives a round's trial again, with decoys in as many of some allocations as can have them together.
// It gives nil if none can.
func withDecoys(against *facts.Round, allocations []*facts.Object) *facts.Trial {
	trial := facts.Trial{Set: against.Set, Against: against}
	trial.Imports = slices.Clone(trial.Imports)
	b := batch{swaps: map[[3]string]string{}}
	for _, o := range allocations {
		planned := against.At(o)
		if planned == nil || planned.Action != plan.Create {
			continue
		}
		if !planned.Allocation.IsKnown() {
			continue
		}
		if decoys := decoysFor(planned); b.admit(planned, decoys) {
			trial.Decoyed = append(trial.Decoyed, o.Name)
			trial.Imports = append(trial.Imports, importOf(o, decoys))
		}
	}
	if len(trial.Decoyed) == 0 {
		return nil
	}
	return &trial
}

// A batch is the allocations that can have decoys in one plan. Those in one must not change the arguments of another,
// and two blocks must not make the same swap for the same key.
type batch struct {
	// ranges and swaps have the name of the block that each belongs to.
	ranges cidrs.Space[string]
	swaps  map[[3]string]string
}

// admit adds an allocation to the batch, unless its decoys could be confused with those that are in it.
func (b *batch) admit(planned *plan.Object, decoys map[string]string) bool {
	name := planned.Address.Block()
	isOther := func(label string) bool { return label != "" && label != name }
	swap := func(key string) [3]string { return [3]string{key, planned.Allocation.After[key], decoys[key]} }
	for _, within := range rangesOf(planned) {
		if _, nested := b.ranges.Find(within, isOther); nested {
			return false
		}
	}
	for key := range decoys {
		if isOther(b.swaps[swap(key)]) {
			return false
		}
	}
	for _, within := range rangesOf(planned) {
		b.ranges.Set(within, name)
	}
	for key := range decoys {
		b.swaps[swap(key)] = name
	}
	return true
}
