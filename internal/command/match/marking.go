package match

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// nextMarks gives a probe that repeats the latest true plan with marks in new allocations that have had none yet.
//
// Zones go first and alone, since another allocation may list its keys by the zone that they were given. Such an
// allocation waits for lastMarks: until the zones have their live values, it has the wrong keys.
func (w *world) nextMarks(sure *pairing) *Trial {
	waiting := slices.DeleteFunc(w.unmarked(sure), w.keysFollowMarks)
	isZones := func(o *object) bool { return o.Allocation.Kind == plan.Zones }
	zones := slices.DeleteFunc(slices.Clone(waiting), func(o *object) bool { return !isZones(o) })
	for _, against := range slices.Backward(w.rounds) {
		if against.Plan == nil || against.Trial.IsProbe() {
			continue
		}
		if trial := against.withMarks(zones); trial != nil {
			return trial
		}
		return against.withMarks(slices.DeleteFunc(waiting, isZones))
	}
	return nil
}

// lastMarks gives a probe for the allocations that have waited for the plan with all that is sure.
func (w *world) lastMarks(sure *pairing, last *view) *Trial {
	return last.withMarks(slices.DeleteFunc(w.unmarked(sure), func(o *object) bool { return !w.keysFollowMarks(o) }))
}

// unmarked gives the new allocations that have had no marks, unless nothing that is live could read them.
func (w *world) unmarked(sure *pairing) []*object {
	if !slices.ContainsFunc(w.objects, func(o *object) bool { return o.isOld() && o.Action != plan.Keep }) {
		return nil
	}
	return slices.DeleteFunc(sure.newAllocations(), func(o *object) bool { return w.markedIn(o) != nil })
}

// keysFollowMarks reports whether marks in another allocation have changed which keys one has.
func (w *world) keysFollowMarks(o *object) bool {
	return slices.ContainsFunc(w.rounds, func(v *view) bool {
		if len(v.Trial.marked) == 0 {
			return false
		}
		plain, marked := w.rounds[v.Trial.against].byName[o.Name], v.byName[o.Name]
		return plain != nil && marked != nil &&
			!slices.Equal(sortedKeys(plain.Allocation.After), sortedKeys(marked.Allocation.After))
	})
}

// withMarks gives a round's trial again, with marks in as many of some allocations as can have them together.
// It gives nil if none can. The round's moves must be sure, even if they were once guesses.
func (v *view) withMarks(allocations []*object) *Trial {
	trial := Trial{Set: v.Trial.Set, against: v.index}
	trial.Imports = slices.Clone(trial.Imports)
	b := batch{changes: map[[3]string]string{}}
	for _, o := range allocations {
		planned := v.byName[o.Name]
		if planned == nil || planned.Action != plan.Create || !planned.Allocation.IsKnown() {
			continue
		}
		if marks := marksFor(planned); b.admit(planned, marks) {
			trial.marked = append(trial.marked, o.Name)
			trial.Imports = append(trial.Imports, importOf(o, marks))
		}
	}
	if len(trial.marked) == 0 {
		return nil
	}
	return &trial
}

// newAllocations gives the allocations that would start with no memory.
func (p *pairing) newAllocations() []*object {
	return p.leftovers(func(o *object) bool { return arrival(o) && o.Allocation != nil })
}

// markedIn gives the round that had marks in an allocation, if any.
func (w *world) markedIn(o *object) *view {
	for _, v := range w.rounds {
		if slices.Contains(v.Trial.marked, o.Name) {
			return v
		}
	}
	return nil
}

// A batch is the allocations that can have marks in one plan. Marks in one must not change the arguments of another,
// and two blocks must not make the same change to the same key.
type batch struct {
	// ranges and changes have the name of the block that each belongs to.
	ranges  cidrs.Space[string]
	changes map[[3]string]string
}

func (b *batch) admit(planned *plan.Object, marks map[string]string) bool {
	name := planned.Address.Block()
	clash := false
	isOther := func(label string) bool { return label != "" && label != name }
	for _, within := range rangesOf(planned) {
		_, nested := b.ranges.Find(within, isOther)
		clash = clash || nested
	}
	for key, mark := range marks {
		clash = clash || isOther(b.changes[[3]string{key, planned.Allocation.After[key], mark}])
	}
	if clash {
		return false
	}
	for _, within := range rangesOf(planned) {
		b.ranges.Set(within, name)
	}
	for key, mark := range marks {
		b.changes[[3]string{key, planned.Allocation.After[key], mark}] = name
	}
	return true
}

// freshValues gives the values that allocations have just given out in a plan, where no marks have shown what
// follows them. They are never evidence: a new allocation may well give one key the block that another has today.
func (w *world) freshValues(v *view) map[string]*object {
	renamed := map[string]bool{}
	for _, entry := range slices.Concat(blocks.Entries(v.Trial.Renames), v.Plan.Renamed) {
		renamed[entry.To] = true
	}
	fresh := map[string]*object{}
	for _, planned := range v.Plan.Objects {
		o, a := w.byName[planned.Name], planned.Allocation
		if o == nil || a == nil || planned.Action == plan.Other {
			continue
		}
		if marks := w.markedIn(o); marks != nil && marks.Plan != nil || planned.Stays() && len(missingFrom(a.Before, a.After)) == 0 {
			continue
		}
		for _, key := range missingFrom(a.After, a.Before) {
			if !renamed[key] && a.After[key] != "" {
				fresh[a.After[key]] = o
			}
		}
	}
	return fresh
}

// missingFrom gives the keys of one map that another lacks, in order.
func missingFrom(these, others map[string]string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(these)), func(key string) bool {
		_, ok := others[key]
		return ok
	})
}
