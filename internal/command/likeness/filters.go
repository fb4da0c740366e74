package likeness

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// Exactly leaves nothing out of a comparison of some objects.
func (c Comparer) Exactly([]*facts.Object) Filter { return Nothing }

// Updatable leaves out every place that can change in objects of one type, with the object kept.
func (c Comparer) Updatable(ofOneType []*facts.Object) Filter {
	return func(place string) bool { return c.pairs.Facts.IsUpdatable(ofOneType[0], place) }
}

// ChangedForAll leaves out only the updatable places at which no deleted object's value is left. So it passes over a
// tag that every instance has changed, and still compares the other tags. Blocks that are wholly matched do not count.
func (c Comparer) ChangedForAll(ofOneType []*facts.Object) Filter {
	deleted := map[plan.PlacedText]bool{}
	for _, o := range c.inOpenBlocks(ofOneType, facts.Deleted) {
		for _, leaf := range o.Before {
			deleted[leaf.PlacedText()] = true
		}
	}
	mayBeLeft := func(v facts.PlannedValue) bool {
		return v.Kind != facts.Literal || deleted[v.PlacedText()]
	}
	survives := map[string]bool{}
	for _, o := range c.inOpenBlocks(ofOneType, facts.Created) {
		for place, values := range o.Planned.Values {
			survives[place] = survives[place] || slices.ContainsFunc(values, mayBeLeft)
		}
	}
	updatable := c.Updatable(ofOneType)
	return func(place string) bool { return updatable(place) && !survives[place] }
}

// inOpenBlocks gives the objects on one side, facts.Deleted or facts.Created, of the blocks that have a leftover there.
func (c Comparer) inOpenBlocks(objects []*facts.Object, side func(*facts.Object) bool) []*facts.Object {
	block := func(o *facts.Object) string { return o.Address.Block() }
	open := group.By(c.pairs.Leftovers(objects, side), block)
	return slices.DeleteFunc(slices.Clone(objects), func(o *facts.Object) bool { return !side(o) || open[block(o)] == nil })
}
