// Package facts says what plans show of each object: its prior and planned values, what they refer to, and whether
// it is nameless. Facts are read once, and never changed.
//
// One plan never says which instance an unknown comes from. So Read also takes the plans that had blocks added, in
// which the ids of moved objects show in the planned values of whatever reads them.
package facts

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// Facts are about the objects of the first plan.
type Facts struct {
	// Objects are in the plan's order.
	Objects []*Object
	Rounds  []*Round
	// Types has the objects of each type of which the plan both deletes and creates some.
	Types [][]*Object

	byName map[string]*Object
	// prior and planned have the instances of each block.
	prior, planned map[string][]*Object
	generated      map[attribute]bool
	owners         map[string]owner
	// forces says of each attribute that has been seen to change whether that replaces the object.
	forces map[attribute]bool
}

type attribute struct{ resourceType, name string }

// Of reads one plan.
func Of(p *plan.Plan) *Facts { return Read([]*Round{NewRound(Trial{}, p, nil)}) }

// Read reads some rounds, of which the first has no blocks.
func Read(rounds []*Round) *Facts {
	f := &Facts{Rounds: rounds}
	f.readObjects(rounds[0].Plan.Objects)
	f.readOwners()
	f.readPriorValues()
	f.readForces()
	f.readPlannedValues(f.followers())
	return f
}

// readObjects gives each object its identity on each side of the plan that has it.
func (f *Facts) readObjects(all []*plan.Object) {
	f.byName = make(map[string]*Object, len(all))
	f.prior, f.planned = map[string][]*Object{}, map[string][]*Object{}
	reader := identity.NewReader(addressesOf(all))
	for i, each := range all {
		o := &Object{Object: each, ID: i}
		if each.Stays() || each.Action == plan.Delete {
			o.Prior = &Prior{Identity: reader.Prior(priorAddress(each))}
			f.prior[o.Prior.Block] = append(f.prior[o.Prior.Block], o)
		}
		if each.Stays() || each.Action == plan.Create {
			o.Planned = &Planned{Identity: reader.Planned(each.Address)}
			f.planned[o.Planned.Block] = append(f.planned[o.Planned.Block], o)
		}
		f.Objects, f.byName[o.Name] = append(f.Objects, o), o
	}
	byType := group.By(f.Objects, (*Object).Type)
	for _, name := range slices.Sorted(maps.Keys(byType)) {
		if objects := byType[name]; slices.ContainsFunc(objects, Deleted) && slices.ContainsFunc(objects, Created) {
			f.Types = append(f.Types, objects)
		}
	}
}

// priorAddress gives the address that an object would move from. For one that a pending move keeps, that is where
// the state has it. So a key is the same position before its neighbours' moves are written and after.
func priorAddress(o *plan.Object) moves.Address {
	if o.Previous != nil && o.Stays() {
		return o.Previous
	}
	return o.Address
}

func addressesOf(all []*plan.Object) (inState, inConfiguration []moves.Address) {
	for _, o := range all {
		if o.Action != plan.Delete {
			inConfiguration = append(inConfiguration, o.Address)
		}
		if !o.Stays() && o.Action != plan.Delete {
			continue
		}
		inState = append(inState, priorAddress(o))
		// A block that is moved whole has all its keys under the new name too.
		if o.Previous != nil && identity.SpellingOf(o.Previous) == identity.SpellingOf(o.Address) {
			inState = append(inState, o.Previous, o.Address)
		}
	}
	return inState, inConfiguration
}

// Named gives the object at an address, or nil.
func (f *Facts) Named(address string) *Object { return f.byName[address] }

// PriorInstances gives the instances that a block has in the state, in all instances of its module.
func (f *Facts) PriorInstances(block string) []*Object { return f.prior[block] }

// PlannedInstances gives those that it has in the configuration.
func (f *Facts) PlannedInstances(block string) []*Object { return f.planned[block] }

// AreRelated reports whether an object may have gone from one block to another: they have the same name, or one of
// them has come or gone.
func (f *Facts) AreRelated(from, to *Object) bool {
	if from.Prior.ResourceName() == to.Planned.ResourceName() {
		return true
	}
	return len(f.planned[from.Prior.Block]) == 0 || len(f.prior[to.Planned.Block]) == 0
}
