package match

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// HandedOver gives the objects that a pending move takes from one name to another: a value gives up a name for the
// new key, or a chosen key gives way to one that nothing in the object bears.
func HandedOver(first *plan.Plan) []*plan.Object {
	// Each pending move is undone, into a doomed object and an arrival.
	undone := &plan.Plan{}
	var pending []*plan.Object
	for _, o := range first.Objects {
		if o.Previous != nil && o.Stays() {
			was, is := *o, *o
			was.Address, was.Name, was.Action, was.After = o.Previous, o.Previous.String(), plan.Delete, nil
			is.Action, is.Before = plan.Create, nil
			pending, undone.Objects = append(pending, o), append(undone.Objects, &was, &is)
		}
	}
	p := worldOf([]Round{{Plan: undone}}, nil).newPairing()
	var handed []*plan.Object
	for i, o := range pending {
		was, is := p.objects[2*i], p.objects[2*i+1]
		losesName := len(lostWords(was, is)) > 0 && len(is.chosen) > 0 && p.changesName(was, is)
		if losesName || len(is.chosen) > 0 && p.takesName(was, is) {
			handed = append(handed, o)
		}
	}
	return handed
}
