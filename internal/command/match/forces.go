package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// readForces notes which attributes have changed in place in some plan, and which have replaced their object. One
// that has done both counts as updatable: the last plan catches a move that this lets through.
func (w *world) readForces() {
	w.forces = map[attribute]bool{}
	for _, v := range w.rounds {
		if !v.informative() {
			continue
		}
		for _, planned := range v.Plan.Objects {
			o := w.byName[planned.Name]
			if o != nil && planned.Stays() && (arrival(o) || planned.Action != plan.Keep) {
				w.noteChanges(o, planned)
			}
		}
	}
}

func (w *world) noteChanges(o *object, planned *plan.Object) {
	for _, name := range planned.Forcing {
		if _, seen := w.forces[attribute{o.Type(), name}]; !seen {
			w.forces[attribute{o.Type(), name}] = true
		}
	}
	if planned.Action == plan.Replace && len(planned.Forcing) == 0 {
		return // It is tainted, or something else has triggered it.
	}
	// The first plan has the arguments as they are written, where this one may keep an old value that is ignored.
	before := plan.ByAttribute(planned.Before)
	for _, after := range []map[string][]plan.Leaf{plan.ByAttribute(planned.After), plan.ByAttribute(o.After)} {
		for _, side := range []map[string][]plan.Leaf{before, after} {
			for name := range side {
				if !slices.Contains(planned.Forcing, name) && knownToDiffer(before[name], after[name]) {
					w.forces[attribute{o.Type(), name}] = false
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

func (w *world) isForcing(o *object, place string) bool {
	return w.forces[attribute{o.Type(), plan.Attribute(place)}]
}

// isUpdatable reports whether a place can change with its object kept. A few are taken to until a plan shows
// otherwise, which is all that check has to go by.
func (w *world) isUpdatable(o *object, place string) bool {
	name := plan.Attribute(place)
	if forces, seen := w.forces[attribute{o.Type(), name}]; seen {
		return !forces
	}
	isLabels := name == "tags" || name == "tags_all" || name == "labels"
	return o.Allocation != nil || isLabels || name == "input" && o.Type() == "terraform_data"
}
