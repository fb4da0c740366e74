package likeness

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// Exactly leaves nothing out of a comparison of some objects.
func (c Comparer) Exactly([]*facts.Object) Filter { return Nothing }

// Updatable leaves out every place that can change in objects of one type, with the object kept.
func (c Comparer) Updatable(ofOneType []*facts.Object) Filter {
	return func(place string) bool { return c.pairs.Facts.IsUpdatable(ofOneType[0], place) }
}

// ChangedForAll leaves out only the updatable places at which no deleted object's value is left. So it passes over a
// tag that every instance has changed, and still compares the other tags.
func (c Comparer) ChangedForAll(ofOneType []*facts.Object) Filter {
	deleted := map[plan.PlacedText]bool{}
	for _, o := range ofOneType {
		for _, leaf := range o.Before {
			if facts.Deleted(o) {
				deleted[leaf.PlacedText()] = true
			}
		}
	}
	mayBeLeft := func(v facts.PlannedValue) bool {
		return v.Kind != facts.Literal || deleted[v.PlacedText()]
	}
	survives := map[string]bool{}
	for _, o := range ofOneType {
		if !facts.Created(o) {
			continue
		}
		for place, values := range o.Planned.Values {
			survives[place] = survives[place] || slices.ContainsFunc(values, mayBeLeft)
		}
	}
	updatable := c.Updatable(ofOneType)
	return func(place string) bool { return updatable(place) && !survives[place] }
}
