package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

const deleteBlock = "Those moved blocks hold for another state. Delete them, and run stablekeys moves here."

func blockOf(o *facts.Object) string {
	if o.MovedBy == "" {
		return "a moved block"
	}
	return "the moved block at " + o.MovedBy
}

// stranded finds the objects that a pending move takes to a key which this state's configuration does not have.
func stranded(r *review) []Finding {
	var found []Finding
	for _, o := range r.Leftovers(r.Facts.Objects, facts.Deleted) {
		if isStranded(o) {
			problem := fmt.Sprintf("does not exist, and %s takes %s there, where it %s", blockOf(o), o.Previous, fate(o))
			found = append(found, newFinding(Stranded, o, o.Previous.String(), problem, deleteBlock))
		}
	}
	return found
}

// isStranded reports whether a pending move has given a deleted object a new key. One that a whole block takes along,
// or that becomes the [0] of a switch which is off, would have been deleted anyway.
func isStranded(o *facts.Object) bool {
	if o.Previous == nil {
		return false
	}
	isNew := func(step moves.Step) bool {
		hasSameKey := func(old moves.Step) bool { return identity.Compare(old.Key, step.Key) <= identity.Respelt }
		return step.Repeat == moves.ForEach && !slices.ContainsFunc(o.Previous, hasSameKey)
	}
	return slices.ContainsFunc(o.Address, isNew)
}

// handedOver finds the pending moves that give an object another name: from a position, or while its own name or its
// values live on in another instance. One that only renames is meant.
func handedOver(r *review) []Finding {
	var rekeyed []*facts.Object
	for _, o := range r.Facts.Objects {
		if o.IsMoving() && !keepsKeys(o) {
			rekeyed = append(rekeyed, o)
		}
	}
	problems := map[*facts.Object]string{}
	for block, objects := range group.By(rekeyed, plannedBlock) {
		instances := r.Facts.PlannedInstances(block)
		byNames := pairing.SoleBy(instances, func(o *facts.Object) string { return identity.Join(o.Planned.Names) })
		values := holdersIn(instances)
		for _, o := range objects {
			problems[o] = cmp.Or(r.takesAnotherName(o, byNames), r.passesValues(o, values))
		}
	}
	var found []Finding
	for _, o := range rekeyed {
		if problems[o] != "" {
			problem := fmt.Sprintf("takes over %s, %s, by %s", o.Previous, problems[o], blockOf(o))
			found = append(found, newFinding(HandedOver, o, o.Previous.String(), problem, deleteBlock))
		}
	}
	return found
}

// keepsKeys reports whether a pending move only gives an object's block another name or module.
func keepsKeys(o *facts.Object) bool {
	return o.Prior.Spelling == o.Planned.Spelling && o.Prior.IsPositional() == o.Planned.IsPositional()
}

func (r *review) takesAnotherName(o *facts.Object, byNames map[string]pairing.Sole) string {
	if r.takesNameFromPosition(o, o) {
		return "which has another name"
	}
	losesName := !identity.Among(o.Prior.Names, o.Planned.Tokens())
	if losesName && byNames[identity.Join(o.Prior.Names)].HasOtherThan(o) {
		return "whose name lives on in another instance"
	}
	return ""
}

// takesNameFromPosition reports whether a move from a position would have a value give up one name for the new key.
// Nothing in the addresses then shows that the two belong together.
func (r *review) takesNameFromPosition(from, to *facts.Object) bool {
	was, is := from.Prior.Identity, to.Planned.Identity
	givesUpPosition := len(is.Indexes) < len(was.Indexes)
	if !givesUpPosition || len(is.Names) == 0 {
		return false
	}
	return r.compare.NameTakenAt(was, from, to) != ""
}

// passesValues finds a move that has an object trade all its changing values with another instance.
func (r *review) passesValues(o *facts.Object, values holders) string {
	if o.Action == plan.Keep || r.compare.IsNamed(o.Prior.Identity, o, o) {
		return ""
	}
	gets, loses := r.changedArguments(o)
	if other := values.giverOf(o, gets); other != nil {
		return "while its values are those of " + other.Prior.Address.String()
	}
	if other := values.takerOf(o, loses); other != nil {
		return "whose values live on in " + other.Name
	}
	return ""
}
