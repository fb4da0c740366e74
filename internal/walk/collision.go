package walk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// collision is the fault of two rows with one key.
func (q *Query) collision(key string, a, b row) *fault.Fault {
	return fault.In(q.argument, "two entries have the key %q:\n  %s\n  %s\n%s", key, q.placeOf(a), q.placeOf(b), q.collisionRemedy(a, b))
}

// placeOf gives the places of a row's bindings, less those that another leads through or settles.
func (q *Query) placeOf(r row) string {
	var places []string
	for i, level := range q.levels {
		place := r[i].Original().Place
		passed := func(below *Level) bool { return !below.isSingleJoin() && r[below.index].Original().Place.Within(place) }
		if !level.isSingleJoin() && !slices.ContainsFunc(level.below, passed) {
			places = append(places, place.String())
		}
	}
	return strings.Join(places, " with ")
}

// collisionRemedy says how to give two colliding rows keys of their own.
func (q *Query) collisionRemedy(a, b row) string {
	if q.CollisionRemedy != "" && !q.templated {
		return q.CollisionRemedy
	}
	remedy := "Rename one, or add an attribute that tells them apart to the key"
	sameSpelling := func(x, y string) bool { return q.Comparison.Canonical(x) == q.Comparison.Canonical(y) }
	for i, level := range slices.Backward(q.levels) {
		switch x, y := a[i].keyTexts, b[i].keyTexts; {
		case slices.Equal(x, y):
		case slices.EqualFunc(x, y, sameSpelling):
			return "They differ only in letter case, which ignore_case ignores. Rename one, or take it out."
		default:
			return "Different names join to the same text. Separate them in the key with a character that no name holds, or rename one."
		}
		if named := a[i].name.IsKnown() && b[i].name.IsKnown(); named && !a[i].name.RawEquals(b[i].name) {
			remedy = fmt.Sprintf("Add {%s} to the key", level.spec.Name)
		}
	}
	if q.fromPaths {
		remedy += ", or use group_map if they belong together"
	}
	return remedy + "."
}
