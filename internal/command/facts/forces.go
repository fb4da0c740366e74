package facts

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// readForces notes which attributes have changed in place in some plan, and which have replaced their object. One
// that has done both counts as updatable: the last plan catches a move that this lets through.
func (f *Facts) readForces() {
	f.forces = map[attribute]bool{}
	for _, r := range f.Rounds {
		if !r.isInformative() {
			continue
		}
		for _, o := range f.Objects {
			planned := r.At(o)
			if planned == nil || !planned.Stays() {
				continue
			}
			if Created(o) || planned.Action != plan.Keep {
				f.noteChanges(o, planned)
			}
		}
	}
}

// noteChanges learns from one plan of an object which of its attributes replace it, and which change in place.
func (f *Facts) noteChanges(o *Object, planned *plan.Object) {
	for _, name := range planned.Forcing {
		if _, seen := f.forces[attribute{o.Type(), name}]; !seen {
			f.forces[attribute{o.Type(), name}] = true
		}
	}
	if planned.Action == plan.Replace && len(planned.Forcing) == 0 {
		return // It is tainted, or something else has triggered it.
	}
	// The first plan has the arguments as they are written, where this one may keep a prior value that is ignored.
	before := plan.ByAttribute(planned.Before)
	for _, after := range []map[string][]plan.Leaf{plan.ByAttribute(planned.After), plan.ByAttribute(o.After)} {
		for _, side := range []map[string][]plan.Leaf{before, after} {
			for name := range side {
				if !slices.Contains(planned.Forcing, name) && knownToDiffer(before[name], after[name]) {
					f.forces[attribute{o.Type(), name}] = false
				}
			}
		}
	}
}

func knownToDiffer(before, after []plan.Leaf) bool {
	if slices.ContainsFunc(after, func(leaf plan.Leaf) bool { return leaf.Unknown }) {
		return false
	}
	same := func(a, b plan.Leaf) bool { return a.Place == b.Place && a.Text == b.Text }
	return !slices.EqualFunc(withoutBlanks(before), withoutBlanks(after), same)
}

func withoutBlanks(leaves []plan.Leaf) []plan.Leaf {
	blank := func(leaf plan.Leaf) bool { return leaf.Blank }
	if !slices.ContainsFunc(leaves, blank) {
		return leaves
	}
	return slices.DeleteFunc(slices.Clone(leaves), blank)
}

// IsForcing reports whether a plan has shown that a change at a place replaces an object of this type.
func (f *Facts) IsForcing(o *Object, place string) bool {
	return f.forces[attribute{o.Type(), plan.Attribute(place)}]
}

// IsUpdatable reports whether a place can change with its object kept. A few are taken to until a plan shows
// otherwise, which is all that one plan has to go by.
func (f *Facts) IsUpdatable(o *Object, place string) bool {
	name := plan.Attribute(place)
	if forces, seen := f.forces[attribute{o.Type(), name}]; seen {
		return !forces
	}
	switch {
	case plan.IsTag(place):
		return true
	case name == "input":
		return o.Type() == "terraform_data"
	default:
		return o.Allocation != nil
	}
}
