package judge

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// reallocated finds the objects that are replaced because an allocation starts with no memory, or is gone.
func reallocated(r *review) []Finding {
	added, destroyed := newAllocationSet(), newAllocationSet()
	for _, o := range r.Facts.Objects {
		if o.Allocation == nil {
			continue
		}
		if o.Action == plan.Create || o.Action == plan.Replace {
			added.add(o, o.Allocation.After)
		}
		if o.Action == plan.Delete || o.Action == plan.Replace {
			destroyed.add(o, o.Allocation.Before)
		}
	}
	if len(added.byBlock)+len(destroyed.byBlock) == 0 {
		return nil
	}
	var found []Finding
	for _, o := range r.Facts.Objects {
		gets, loses := forcingChanges(o)
		if from := destroyed.source(loses); from != nil {
			const cure = "If the allocation was renamed or moved, run stablekeys moves. Otherwise keep it, " +
				"or give its readers the values that they have."
			problem := fmt.Sprintf("is replaced, as %s is destroyed with its memory", from.Name)
			found = append(found, newFinding(Reallocated, o, from.Name, problem, cure))
		} else if from := cmp.Or(added.source(gets), added.referredToBy(o, gets)); from != nil {
			const cure = "Run stablekeys moves, which starts the allocation from the live values."
			problem := fmt.Sprintf("is replaced, as the new %s gives it another value", from.Name)
			found = append(found, newFinding(Reallocated, o, from.Name, problem, cure))
		}
	}
	return found
}

// An allocationSet is the allocations that a plan adds, or those that it destroys.
type allocationSet struct {
	// byValue has one of them for each value that they give, and byBlock for each block.
	byValue, byBlock map[string]*facts.Object
}

func newAllocationSet() allocationSet {
	return allocationSet{map[string]*facts.Object{}, map[string]*facts.Object{}}
}

func (set allocationSet) add(o *facts.Object, values map[string]string) {
	set.byBlock[o.Address.Block()] = o
	for _, text := range values {
		set.byValue[text] = o
	}
	delete(set.byValue, "") // That stands for an unknown.
}

func (set allocationSet) source(leaves []plan.Leaf) *facts.Object {
	for _, leaf := range leaves {
		if o := set.byValue[leaf.Text]; o != nil {
			return o
		}
	}
	return nil
}

// referredToBy finds an allocation that a forcing argument names. That shows a reader whose value is only worked out
// from the allocation's, or is unknown.
func (set allocationSet) referredToBy(o *facts.Object, gets []plan.Leaf) *facts.Object {
	// An argument that still has one of the allocation's values changes for another reason.
	if len(gets) > 0 && set.source(o.After) != nil {
		return nil
	}
	for _, name := range o.Forcing {
		for _, reference := range o.Configured[name] {
			if found := set.byBlock[strings.TrimPrefix(o.Address.Module().Block()+"."+reference, ".")]; found != nil {
				return found
			}
		}
	}
	return nil
}
