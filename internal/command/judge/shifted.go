package judge

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// shifted finds the instances that are replaced to take over another's values, or to pass their own on. At a
// position, that is a list that has shifted. Under a name, it is a block or a number that came from a position.
func shifted(p *plan.Plan) []Finding {
	byBlock := groupsOf(p, isReplaced, blockOf)
	byType := groupsOf(p, isReplaced, (*plan.Object).Type)
	byModule := groupsOf(p, isReplaced, func(o *plan.Object) string { return o.Address.Module().String() + "." + o.Address.Resource().Block() })
	allocated := map[string]bool{}
	for _, o := range p.Objects {
		if o.Allocation != nil {
			for _, text := range o.Allocation.After {
				allocated[text] = true
			}
		}
	}

	var found []Finding
	for _, o := range p.Objects {
		gets, loses := forcedChanges(o)
		if len(gets) == 0 {
			continue
		}
		own := []*group{byModule[o], byBlock[o]}
		isOther := func(leaf plan.Leaf) bool {
			return allocated[leaf.Text] || !isNetwork(leaf.Text) && !isNumber(leaf.Text)
		}
		if other, how := neighbour(o, gets, loses, own); other != nil && isAtPosition(o) {
			found = append(found, Finding{
				Kind: Shifted, Address: o.Name, Other: other.Name,
				Problem: fmt.Sprintf("is replaced, %s %s: the list has shifted", how, other.Name),
				Cure:    "Key them by name with for_each, and run stablekeys moves. Until then, add and remove only at the end of the list.",
			})
			continue
		}
		if !slices.ContainsFunc(gets, func(leaf plan.Leaf) bool { return !isNetwork(leaf.Text) }) {
			own = append(own, byType[o]) // One resource's blocks often start where another's end.
		}
		if other, how := neighbour(o, gets, loses, own); other != nil && !slices.ContainsFunc(gets, isOther) {
			found = append(found, Finding{
				Kind: Renumbered, Address: o.Name, Other: other.Name,
				Problem: fmt.Sprintf("is replaced, %s %s: its block or number comes from a position", how, other.Name),
				Cure: "Take the values from a stablekeys_subnet_allocation, host_allocation or number_allocation, " +
					"and run stablekeys moves to start it from today's.",
			})
		}
	}
	return found
}

// isAtPosition reports whether any key of an object has a number as a word, as [2] and "web-2" do.
func isAtPosition(o *plan.Object) bool {
	return slices.ContainsFunc(o.Address, func(step moves.Step) bool { return slices.ContainsFunc(words.Of(step.Key), moves.IsIndex) })
}

func isNetwork(text string) bool {
	_, notBlock := netip.ParsePrefix(text)
	_, notAddress := netip.ParseAddr(text)
	return notBlock == nil || notAddress == nil
}

func isNumber(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}
