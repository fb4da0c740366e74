package judge

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A list is instances that only their positions tell apart, with what each element of the user's list has given them.
type list struct {
	elements []*element
	// passing are the places that an element takes along when it shifts, and steady those that stay at each index.
	passing, steady []string
}

// An element is one instance, with the text at each place before the plan and after.
type element struct {
	*facts.Object
	prior, planned map[string]string
	// The tuples spell the texts at the passing places. They are empty on a side that lacks the instance.
	priorTuple, plannedTuple string
}

// unknownText stands for a value that is not known. It equals no prior text.
const unknownText = "\x00unknown"

// newList sorts the places of some instances into those that go with the elements, and those that stay at each index.
// If the first of three subnets is taken out, their names pass down, while a block that is cut by the index stays.
func (r *review) newList(instances []*facts.Object) *list {
	l, places := &list{}, map[string]bool{}
	isInPlace := !slices.ContainsFunc(instances, func(o *facts.Object) bool { return o.Action != plan.Keep && o.Action != plan.Update })
	for _, o := range instances {
		e := &element{Object: o, prior: textsOf(o.Before), planned: textsOf(o.After)}
		l.elements = append(l.elements, e)
		for place := range e.prior {
			places[place] = true
		}
	}
	for _, place := range slices.Sorted(maps.Keys(places)) {
		l.spreadUnknowns(place)
		l.maskIndex(place)
		switch {
		case !l.hasOldValueLeft(place):
			// As with a new image for all.
		case !l.isSteady(place):
			l.passing = append(l.passing, place)
		case isInPlace && !l.belongsToPosition(place):
			// Where all are only updated, what stays names the instance: blue and green may trade their weights.
			l.passing = append(l.passing, place)
		default:
			l.steady = append(l.steady, place)
		}
	}
	for _, e := range l.elements {
		if e.Prior != nil {
			e.priorTuple = l.tuple(e.prior)
		}
		if e.Planned != nil {
			e.plannedTuple = l.tuple(e.planned)
		}
	}
	return l
}

// textsOf spells the values at each place, in an order that does not depend on a set's.
func textsOf(leaves []plan.Leaf) map[string]string {
	byPlace := map[string][]string{}
	for _, leaf := range leaves {
		if leaf.Unknown {
			leaf.Text = unknownText
		}
		if leaf.Text != "" {
			byPlace[leaf.Place] = append(byPlace[leaf.Place], leaf.Text)
		}
	}
	texts := make(map[string]string, len(byPlace))
	for place, all := range byPlace {
		slices.Sort(all)
		if texts[place] = strings.Join(all, "\x00"); all[0] == unknownText {
			texts[place] = unknownText
		}
	}
	return texts
}

func (l *list) tuple(texts map[string]string) string {
	var tuple strings.Builder
	for _, place := range l.passing {
		tuple.WriteString(strconv.Quote(texts[place]))
	}
	return tuple.String()
}

// spreadUnknowns makes a place unknown where it lies inside an unknown.
func (l *list) spreadUnknowns(place string) {
	for _, e := range l.elements {
		for above := plan.Parent(place); above != ""; above = plan.Parent(above) {
			if e.planned[above] == unknownText {
				e.planned[place] = unknownText
			}
		}
	}
}

func (l *list) hasOldValueLeft(place string) bool {
	old := map[string]bool{}
	for _, e := range l.elements {
		old[e.prior[place]] = true
	}
	delete(old, "")
	return slices.ContainsFunc(l.elements, func(e *element) bool { return old[e.planned[place]] })
}

// isSteady reports whether each index keeps its value at a place, as far as that is known.
func (l *list) isSteady(place string) bool {
	givenUp := map[string]bool{}
	for _, e := range l.elements {
		switch was, is := e.prior[place], e.planned[place]; {
		case !e.Stays(), was == is:
		case is == unknownText:
			givenUp[was] = true
		default:
			return false
		}
	}
	// An id that is not known yet may have pushed a known one to a new instance.
	return !slices.ContainsFunc(l.elements, func(e *element) bool { return !e.Stays() && givenUp[e.planned[place]] })
}

// belongsToPosition reports whether a place holds what no element of a list can have given it: something that the
// provider has filled in, or a generated secret.
func (l *list) belongsToPosition(place string) bool {
	isSecret := func(o *facts.Object) bool { return o.Prior.HoldsSecret }
	first := l.elements[0]
	if _, configured := first.Configured[plan.Attribute(place)]; !configured {
		return true
	}
	return slices.ContainsFunc(first.Prior.Values[place], func(v facts.PriorValue) bool {
		return v.Secret || slices.ContainsFunc(v.Refs, isSecret)
	})
}
