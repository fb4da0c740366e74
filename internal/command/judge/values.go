package judge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

type value struct{ place, text string }

func valueOf(leaf plan.Leaf) value { return value{leaf.Place, leaf.Text} }

// onlyIn gives the known leaves of one side that the other lacks.
func onlyIn(these, others []plan.Leaf) []plan.Leaf {
	there := map[value]bool{}
	for _, leaf := range others {
		there[valueOf(leaf)] = true
	}
	return slices.DeleteFunc(slices.Clone(these), func(leaf plan.Leaf) bool { return leaf.Unknown || there[valueOf(leaf)] })
}

// forcedChanges gives the known values for whose sake an object is replaced: those that it gets, and those that it
// gives up.
func forcedChanges(o *plan.Object) (gets, loses []plan.Leaf) {
	if !isReplaced(o) {
		return nil, nil
	}
	updatable := func(leaf plan.Leaf) bool { return !slices.Contains(o.Forcing, plan.Attribute(leaf.Place)) }
	return slices.DeleteFunc(onlyIn(o.After, o.Before), updatable), slices.DeleteFunc(onlyIn(o.Before, o.After), updatable)
}

func isReplaced(o *plan.Object) bool { return o.Action == plan.Replace }

func blockOf(o *plan.Object) string { return o.Address.Block() }

// A group has, for each value, the instances that hold it before the plan and after.
type group struct{ before, after map[value][]*plan.Object }

// groupsOf gives the group of each object that is wanted.
func groupsOf(p *plan.Plan, wanted func(*plan.Object) bool, by func(*plan.Object) string) map[*plan.Object]*group {
	named, groups := map[string]*group{}, map[*plan.Object]*group{}
	for _, o := range p.Objects {
		if name := by(o); wanted(o) {
			if named[name] == nil {
				named[name] = &group{map[value][]*plan.Object{}, map[value][]*plan.Object{}}
			}
			groups[o] = named[name]
		}
	}
	for _, o := range p.Objects {
		if g := named[by(o)]; g != nil {
			addHolder(g.before, o, o.Before)
			addHolder(g.after, o, o.After)
		}
	}
	return groups
}

func addHolder(holders map[value][]*plan.Object, o *plan.Object, leaves []plan.Leaf) {
	for _, leaf := range leaves {
		if others := holders[valueOf(leaf)]; !leaf.Unknown && (len(others) == 0 || others[len(others)-1] != o) {
			holders[valueOf(leaf)] = append(others, o)
		}
	}
}

// neighbour finds the instance that an object takes its new values from, or else the one that it gives its old ones to.
func neighbour(o *plan.Object, gets, loses []plan.Leaf, groups []*group) (*plan.Object, string) {
	for _, g := range groups {
		if other := passedBetween(o, gets, g.before, g.after); other != nil {
			return other, "to become what is now"
		}
		if other := passedBetween(o, loses, g.after, g.before); other != nil {
			return other, "and what it is now becomes"
		}
	}
	return nil, ""
}

// passedBetween finds the other instance that has all of some values on one side of the plan, where only the object
// has one of them on the other. Values that many have, such as a size, pass between nobody.
func passedBetween(o *plan.Object, leaves []plan.Leaf, there, here map[value][]*plan.Object) *plan.Object {
	for _, leaf := range leaves {
		if len(there[valueOf(leaf)]) != 1 || len(here[valueOf(leaf)]) != 1 {
			continue
		}
		other := there[valueOf(leaf)][0]
		if other != o && !slices.ContainsFunc(leaves, func(l plan.Leaf) bool { return !slices.Contains(there[valueOf(l)], other) }) {
			return other
		}
	}
	return nil
}
