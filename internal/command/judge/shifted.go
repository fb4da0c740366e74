package judge

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// shifted finds the instances at positions that take over another's values, or pass their own on, whether they are
// replaced or updated in place.
func shifted(r *review) []Finding {
	var found []Finding
	for _, instances := range r.changingLists() {
		l := r.newList(instances)
		gives, takes := map[string]*facts.Object{}, map[string]*facts.Object{}
		for _, e := range l.elements {
			if e.priorTuple != e.plannedTuple {
				gives[e.priorTuple], takes[e.plannedTuple] = cmp.Or(gives[e.priorTuple], e.Object), cmp.Or(takes[e.plannedTuple], e.Object)
			}
		}
		delete(gives, "")
		delete(takes, "")
		cure := sync.OnceValue(l.cure)
		for _, e := range l.elements {
			other := cmp.Or(gives[e.plannedTuple], takes[e.priorTuple])
			if other == nil || !isChanged(e.Object) {
				continue
			}
			if e.priorTuple != e.plannedTuple {
				problem := fmt.Sprintf("%s, %s %s: the list has shifted", fate(e.Object), direction(other == gives[e.plannedTuple]), other.Name)
				found = append(found, newFinding(Shifted, e.Object, other.Name, problem, cure()))
			}
		}
	}
	return found
}

func isChanged(o *facts.Object) bool { return o.Action == plan.Update || o.Action == plan.Replace }

// changingLists gives the instances that only their positions tell apart, for each such list in which one changes.
func (r *review) changingLists() [][]*facts.Object {
	positional := slices.DeleteFunc(slices.Clone(r.Facts.Objects), func(o *facts.Object) bool { return positionOf(o) == nil })
	lists := group.InOrder(positional, func(o *facts.Object) [2]string {
		id := positionOf(o)
		return [2]string{id.Block, identity.Join(id.Names)}
	})
	return slices.DeleteFunc(lists, func(list []*facts.Object) bool { return len(list) < 2 || !slices.ContainsFunc(list, isChanged) })
}

// positionOf gives an object's identity if it is at a position, and has not just been moved there.
func positionOf(o *facts.Object) *identity.Identity {
	var id *identity.Identity
	switch {
	case o.IsMoving() && !keepsKeys(o):
	case o.Planned != nil:
		id = o.Planned.Identity
	case o.Prior != nil:
		id = o.Prior.Identity
	}
	if id == nil || !id.IsPositional() {
		return nil
	}
	return id
}
