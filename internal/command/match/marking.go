package match

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// nextMarks gives a probe that repeats an earlier plan with marks in the new allocations that have had none yet.
func (w *world) nextMarks(sure *pairing) *Trial {
	if !slices.ContainsFunc(w.objects, func(o *object) bool { return o.isOld() && o.Action != plan.Keep }) {
		return nil // Nothing that is live reads them.
	}
	waiting := slices.DeleteFunc(sure.newAllocations(), func(o *object) bool { return w.markedIn(o) != nil })
	for _, against := range slices.Backward(w.rounds) {
		if len(waiting) == 0 || against.Plan == nil || against.Trial.IsProbe() {
			continue
		}
		trial := against.Trial
		trial.Imports = slices.Clone(trial.Imports)
		trial.against = against.index
		var b batch
		for _, o := range waiting {
			planned := against.byName[o.Name]
			if planned == nil || planned.Action != plan.Create || !planned.Allocation.IsKnown() {
				continue
			}
			if marks := marksFor(planned); b.admit(planned, marks) {
				trial.marked = append(trial.marked, o.Name)
				trial.Imports = append(trial.Imports, importOf(o, marks))
			}
		}
		if len(trial.marked) > 0 {
			return &trial
		}
		break
	}
	return nil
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
	kinds   map[plan.Kind]bool
	changes map[[3]string]string
}

func (b *batch) admit(planned *plan.Object, marks map[string]string) bool {
	if b.kinds == nil {
		b.kinds, b.changes = map[plan.Kind]bool{}, map[[3]string]string{}
	}
	name, kind := planned.Address.Block(), planned.Allocation.Kind
	// Hosts are often listed by the zone that they were given.
	clash := kind == plan.Hosts && b.kinds[plan.Zones] || kind == plan.Zones && b.kinds[plan.Hosts]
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
	b.kinds[kind] = true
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
	for _, entry := range slices.Concat(v.Trial.Renames, v.Plan.Renamed) {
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
