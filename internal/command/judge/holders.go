package judge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

func has(leaves []plan.Leaf, v plan.PlacedText) bool {
	return slices.ContainsFunc(leaves, func(leaf plan.Leaf) bool { return !leaf.Unknown && leaf.PlacedText() == v })
}

// onlyIn gives the known leaves of one side that the other lacks.
func onlyIn(these, others []plan.Leaf) []plan.Leaf {
	there := make(map[plan.PlacedText]bool, len(others))
	for _, leaf := range others {
		there[leaf.PlacedText()] = true
	}
	return slices.DeleteFunc(slices.Clone(these), func(leaf plan.Leaf) bool { return leaf.Unknown || there[leaf.PlacedText()] })
}

// changedArguments gives the known arguments that an object which stays gets, and those that it gives up.
func (r *review) changedArguments(o *facts.Object) (gets, loses []plan.Leaf) {
	isOther := func(leaf plan.Leaf) bool { return !r.Facts.IsArgument(o, leaf.Place) }
	return slices.DeleteFunc(onlyIn(o.After, o.Before), isOther), slices.DeleteFunc(onlyIn(o.Before, o.After), isOther)
}

// forcingChanges gives the known values for whose sake an object is replaced: those that it gets, and those that it
// gives up.
func forcingChanges(o *facts.Object) (gets, loses []plan.Leaf) {
	if o.Action != plan.Replace {
		return nil, nil
	}
	updatable := func(leaf plan.Leaf) bool { return !slices.Contains(o.Forcing, plan.Attribute(leaf.Place)) }
	return slices.DeleteFunc(onlyIn(o.After, o.Before), updatable), slices.DeleteFunc(onlyIn(o.Before, o.After), updatable)
}

// holders has, for each value, which of some objects hold it before the plan and after.
type holders struct {
	prior, planned map[plan.PlacedText]pairing.Sole
}

func holdersIn(objects []*facts.Object) holders {
	h := holders{map[plan.PlacedText]pairing.Sole{}, map[plan.PlacedText]pairing.Sole{}}
	add := func(side map[plan.PlacedText]pairing.Sole, o *facts.Object, leaves []plan.Leaf) {
		for _, leaf := range leaves {
			if !leaf.Unknown {
				side[leaf.PlacedText()] = side[leaf.PlacedText()].And(pairing.SoleOf(o))
			}
		}
	}
	for _, o := range objects {
		add(h.prior, o, o.Before)
		add(h.planned, o, o.After)
	}
	return h
}

// passage gives the object that a value passes from, and the other one that it passes to. A value that many have,
// such as a size, passes between nobody.
func (h holders) passage(v plan.PlacedText) (from, to *facts.Object, ok bool) {
	from, to = h.prior[v].Get(), h.planned[v].Get()
	if from == nil || to == nil {
		return nil, nil, false
	}
	return from, to, from != to
}

// giverOf finds the other object that had all of the values which one gets.
func (h holders) giverOf(o *facts.Object, gets []plan.Leaf) *facts.Object {
	for _, leaf := range gets {
		if from, to, ok := h.passage(leaf.PlacedText()); ok && to == o {
			return ifHasAll(from, from.Before, gets)
		}
	}
	return nil
}

// takerOf finds the other object that gets all of the values which one gives up.
func (h holders) takerOf(o *facts.Object, loses []plan.Leaf) *facts.Object {
	for _, leaf := range loses {
		if from, to, ok := h.passage(leaf.PlacedText()); ok && from == o {
			return ifHasAll(to, to.After, loses)
		}
	}
	return nil
}

func ifHasAll(o *facts.Object, side, wanted []plan.Leaf) *facts.Object {
	if slices.ContainsFunc(wanted, func(leaf plan.Leaf) bool { return !has(side, leaf.PlacedText()) }) {
		return nil
	}
	return o
}
