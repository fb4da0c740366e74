package judge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// alikeKeys finds the created objects whose keys are alike, and that differ in nothing else.
func alikeKeys(r *review, left leftovers) func(*facts.Object) shortlist {
	return func(from *facts.Object) shortlist {
		return shortlist{objects: left.near(from)}.filter(func(to *facts.Object) bool {
			if !haveAlikeKeys(from, to) || !r.Facts.AreRelated(from, to) {
				return false
			}
			return r.compare.Alike(from, to, func(place string) bool { return plan.IsTag(place) || differsByKeys(from, to, place) })
		})
	}
}

// haveAlikeKeys leaves out keys that are only positions: [1] is within "web-1", and that says nothing.
func haveAlikeKeys(from, to *facts.Object) bool {
	if len(from.Prior.Names) == 0 || len(to.Planned.Names) == 0 {
		return false
	}
	if len(to.Planned.Indexes) < len(from.Prior.Indexes) {
		return identity.AreAlike(from.Prior.Names, to.Planned.Names)
	}
	return identity.AreAlike(from.Prior.Keys, to.Planned.Keys)
}

// differsByKeys reports whether the texts at a place differ only in the words of the two keys.
func differsByKeys(from, to *facts.Object, place string) bool {
	var was, is []string
	for _, v := range from.Prior.Values[place] {
		was = append(was, identity.Words(v.Text)...)
	}
	for _, v := range to.Planned.Values[place] {
		is = append(is, identity.Words(v.Text)...)
	}
	keys := identity.Words(from.Prior.Spelling + " " + to.Planned.Spelling)
	return slices.Equal(identity.Without(was, keys), identity.Without(is, keys))
}

// newFormatOfKey finds alike keys where none of a block's several keys stays, as when each gains a prefix. That is no
// turnover of leavers and joiners, whatever else changes with it.
func newFormatOfKey(r *review, left leftovers) func(*facts.Object) shortlist {
	isRekeyed := map[string]bool{}
	keepsKey := func(o *facts.Object) bool { return o.Stays() && !o.IsMoving() }
	for block := range group.By(left.deleted, func(o *facts.Object) string { return o.Prior.Block }) {
		instances := r.Facts.PriorInstances(block)
		isRekeyed[block] = len(instances) > 1 && !slices.ContainsFunc(instances, keepsKey)
	}
	return func(from *facts.Object) shortlist {
		if !isRekeyed[from.Prior.Block] {
			return shortlist{}
		}
		return shortlist{objects: left.near(from)}.filter(func(to *facts.Object) bool {
			return isSameResource(from, to) && haveAlikeKeys(from, to)
		})
	}
}

// isSameResource reports whether two objects are of one block, or of one that a module is put around or taken from.
func isSameResource(from, to *facts.Object) bool {
	lost, gained := identity.Relabelling(from.Prior.Identity, to.Planned.Identity)
	return len(lost) == 0 || len(gained) == 0
}

// newKindOfKey finds the new instances of a block that gives up its positions, or that had one instance and now has
// keys. The end of a list and a switch that is turned off do neither.
func newKindOfKey(r *review, left leftovers) func(*facts.Object) shortlist {
	created := newAddressIndex(left.created)
	positional := map[[2]string]bool{}
	for block := range group.By(left.created, plannedBlock) {
		for _, o := range r.Facts.PlannedInstances(block) {
			for depth, step := range o.Address {
				positional[[2]string{block, step.Block()}] = positional[[2]string{block, step.Block()}] || o.Planned.IsPositionalAt(depth)
			}
		}
	}
	return func(from *facts.Object) shortlist {
		return created.nearest(from).filter(func(to *facts.Object) bool {
			if from.Prior.Block != to.Planned.Block {
				return r.isWrappedWithKeys(from, to)
			}
			changes := false
			for depth, was := range from.Address {
				is := to.Address[depth]
				givesUpPositions := from.Prior.IsPositionalAt(depth) && !positional[[2]string{to.Planned.Block, is.Block()}]
				switch {
				case was.Repeat != is.Repeat, givesUpPositions:
					changes = true
				case identity.Compare(was.Key, is.Key) > identity.Respelt:
					return false
				}
			}
			return changes
		})
	}
}

// isWrappedWithKeys reports whether a module is put around a block that has positions, or taken from it.
func (r *review) isWrappedWithKeys(from, to *facts.Object) bool {
	was, is := from.Prior.Identity, to.Planned.Identity
	if !isSameResource(from, to) {
		return false
	}
	if len(r.Facts.PlannedInstances(was.Block)) > 0 || len(r.Facts.PriorInstances(is.Block)) > 0 {
		return false
	}
	return was.IsPositional()
}
