package judge

import (
	"fmt"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// handedOver finds the pending moves that take an object to another name, or to the address that another object's
// values are planned for.
func handedOver(p *plan.Plan) []Finding {
	var found []Finding
	add := func(o *plan.Object, problem string) {
		found = append(found, Finding{
			Kind: HandedOver, Address: o.Name, Other: o.Previous.String(),
			Problem: fmt.Sprintf("takes over %s, %s", o.Previous, problem),
			Cure:    "If the moved blocks were written for another state, delete them and run stablekeys moves here.",
		})
	}
	for _, o := range match.HandedOver(p) {
		add(o, "which has another name")
	}
	changesOnMoving := func(o *plan.Object) bool {
		return o.Previous != nil && (o.Action == plan.Update || o.Action == plan.Replace)
	}
	byBlock := groupsOf(p, changesOnMoving, blockOf)
	for _, o := range p.Objects {
		if !changesOnMoving(o) {
			continue
		}
		if other := passedBetween(o, onlyIn(o.After, o.Before), byBlock[o].before, byBlock[o].after); other != nil && other.Previous != nil {
			add(o, fmt.Sprintf("while its values are those of %s", other.Previous))
		}
	}
	return found
}
