package facts

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// freshValues gives the values that allocations have just given out in a plan, where no decoys have shown what
// follows them. They are never evidence: a new allocation may well give one key the block that another has today.
func (f *Facts) freshValues(r *Round) map[string]*Object {
	renamed := map[string]bool{}
	for _, entry := range r.Renames {
		renamed[entry.To] = true
	}
	for _, entry := range r.Plan.Renamed {
		renamed[entry.To] = true
	}
	fresh := map[string]*Object{}
	for _, o := range f.Objects {
		planned := r.At(o)
		if planned == nil || !f.mayReassign(o, planned) {
			continue
		}
		a := planned.Allocation
		for _, key := range MissingFrom(a.After, a.Before) {
			if !renamed[key] && a.After[key] != "" {
				fresh[a.After[key]] = o
			}
		}
	}
	return fresh
}

// mayReassign reports whether an object is an allocation whose new keys may stand for ones that are live.
func (f *Facts) mayReassign(o *Object, planned *plan.Object) bool {
	a := planned.Allocation
	if a == nil || planned.Action == plan.Other {
		return false
	}
	if decoyed := f.DecoyedIn(o); decoyed != nil && decoyed.Plan != nil {
		return false
	}
	return !planned.Stays() || len(MissingFrom(a.Before, a.After)) > 0
}

// MissingFrom gives the keys of one map that another lacks, in order.
func MissingFrom(these, others map[string]string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(these)), func(key string) bool {
		_, ok := others[key]
		return ok
	})
}
