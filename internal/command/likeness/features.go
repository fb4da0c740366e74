package likeness

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A feature is something that a prior object must have to be like a planned one. Its kind is facts.Literal or
// facts.Reference for that very value, and facts.Unknown for any value at the place.
type feature struct {
	place string
	kind  facts.Kind
	text  string
}

// index files a prior object under each feature that it has.
func (c Comparer) index(o *facts.Object, having map[feature][]*facts.Object) {
	add := func(f feature) {
		if others := having[f]; len(others) == 0 || others[len(others)-1] != o {
			having[f] = append(others, o)
		}
	}
	for place, values := range o.Prior.Values {
		for _, v := range values {
			add(feature{place, facts.Literal, v.Text})
			if len(v.Refs) > 0 {
				add(feature{place, facts.Reference, c.PriorRefs(v.Refs)})
			}
		}
		for ; place != ""; place = plan.Parent(place) {
			add(feature{place: place, kind: facts.Unknown})
		}
	}
}

// features gives those that a planned object asks for.
func (c Comparer) features(o *facts.Object, leftOut Filter) []feature {
	var all []feature
	for place, values := range o.Planned.Values {
		for _, v := range values {
			switch {
			case leftOut(place), v.MayBeUnset():
			case v.Kind == facts.Literal:
				all = append(all, feature{place, facts.Literal, v.Text})
			case v.Kind == facts.Reference && c.isSettled(v):
				all = append(all, feature{place, facts.Reference, c.PlannedRefs(v.Refs)})
			case v.Kind == facts.Reference, v.Kind == facts.Unknown && !v.InList():
				all = append(all, feature{place: place, kind: facts.Unknown})
			}
		}
	}
	return all
}

// signature is the same for two planned objects if every prior object is like both or neither.
func (c Comparer) signature(o *facts.Object, leftOut Filter) string {
	parts := make([]string, 0, len(o.Planned.Values))
	for place, values := range o.Planned.Values {
		for _, v := range values {
			text := ""
			switch v.Kind {
			case facts.Literal:
				if text = v.Text; leftOut(place) && !c.pairs.Facts.IsOwned(text) {
					continue
				}
			case facts.Reference:
				text = c.PlannedRefs(v.Refs)
			case facts.Unknown:
				text = strconv.Itoa(slices.Index(c.pairs.Facts.Rounds, v.SeenIn))
			default:
			}
			// The lengths keep one part from running into the next.
			head := strconv.Itoa(len(place)) + string(rune('a'+v.Kind)) + strconv.Itoa(len(text))
			parts = append(parts, head+":"+place+text)
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, "")
}
