// Package likeness compares the prior values of one object with the planned values of another. A reference agrees if
// it leads to the same object, as far as a pairing knows.
package likeness

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A Comparer compares the objects of one pairing, which may grow meanwhile.
type Comparer struct {
	pairs *pairing.Pairing
	// lenient takes a reference to a leftover, or an unknown, for any reference at all.
	lenient bool
	// naming remembers the answers of IsNamingPlace, by block and place.
	naming map[[2]string]bool
}

// New makes a comparer.
func New(pairs *pairing.Pairing) Comparer {
	return Comparer{pairs: pairs, naming: map[[2]string]bool{}}
}

// A Filter picks places.
type Filter func(place string) bool

// Nothing picks no place.
func Nothing(string) bool { return false }

// Everything picks every place.
func Everything(string) bool { return true }

// Differences gives the places at which a prior object cannot be what a planned one will hold, in no order.
func (c Comparer) Differences(from, to *facts.Object) iter.Seq[string] {
	return func(yield func(string) bool) {
		for place := range to.Planned.Values {
			if !c.AgreeAt(from, to, place) && !yield(place) {
				return
			}
		}
		for place := range from.Prior.Values {
			if to.Planned.Values[place] != nil || isOpenAbove(to, place) {
				continue
			}
			if !yield(place) {
				return
			}
		}
	}
}

// Alike reports whether two objects differ only in places that are left out. No place that held a reference is left
// out: what belongs to one object does not come to belong to another on likeness.
func (c Comparer) Alike(from, to *facts.Object, leftOut Filter) bool {
	for place := range c.Differences(from, to) {
		if !leftOut(place) || slices.ContainsFunc(from.Prior.Values[place], isWholeReference) {
			return false
		}
	}
	return true
}

func isWholeReference(v facts.PriorValue) bool { return v.Whole != "" }

// DifferInText reports whether two objects have different literals at one of some places.
func (c Comparer) DifferInText(from, to *facts.Object, wanted Filter) bool {
	isOther := func(v facts.PlannedValue) bool { return v.Kind != facts.Literal }
	for place := range c.Differences(from, to) {
		if wanted(place) && !slices.ContainsFunc(to.Planned.Values[place], isOther) {
			return true
		}
	}
	return false
}

// WouldReplace reports whether the plans so far show that a move would only have the object replaced.
func (c Comparer) WouldReplace(from, to *facts.Object) bool {
	if from.Type() != to.Type() {
		return false // Only the provider knows which attribute becomes which.
	}
	return c.DifferInText(from, to, func(place string) bool { return c.pairs.Facts.IsForcing(to, place) })
}

// isOpenAbove reports whether a place lies inside a planned value that is not known.
func isOpenAbove(o *facts.Object, place string) bool {
	isOpen := func(v facts.PlannedValue) bool { return !v.IsResolved() }
	for place = plan.Parent(place); place != ""; place = plan.Parent(place) {
		if slices.ContainsFunc(o.Planned.Values[place], isOpen) {
			return true
		}
	}
	return false
}

// AgreeAt compares one place that has planned values. Each literal and reference needs a prior value of its own, and
// the other planned values take what is left.
func (c Comparer) AgreeAt(from, to *facts.Object, place string) bool {
	planned := to.Planned.Values[place]
	if len(planned) == 1 {
		return c.agreesWith(from, planned[0])
	}
	texts, refs := map[string]int{}, map[string]int{}
	open := 0
	for _, v := range planned {
		switch {
		case v.Kind == facts.Literal:
			texts[v.Text]++
		case v.Kind == facts.Reference && !c.isAnyReference(v):
			refs[c.PlannedRefs(v.Refs)]++
		default:
			open++
		}
	}
	wanted, spare := len(planned)-open, 0
	for _, v := range from.Prior.Values[place] {
		if texts[v.Text] > 0 {
			texts[v.Text]--
			wanted--
		} else if key := c.PriorRefs(v.Refs); refs[key] > 0 {
			refs[key]--
			wanted--
		} else {
			spare++
		}
	}
	if wanted > 0 {
		return false
	}
	return spare == 0 || open > 0
}

// agreesWith compares the only planned value at a place.
func (c Comparer) agreesWith(from *facts.Object, v facts.PlannedValue) bool {
	prior := from.Prior.Values[v.Place]
	var only facts.PriorValue
	if len(prior) == 1 {
		only = prior[0]
	}
	switch v.Kind {
	case facts.Literal:
		return len(prior) == 1 && only.Text == v.Text
	case facts.Reference:
		if c.isAnyReference(v) {
			return len(only.Refs) > 0
		}
		return len(prior) == 1 && c.PriorRefs(only.Refs) == c.PlannedRefs(v.Refs)
	case facts.Unknown:
		if only.Whole == "" || c.lenient {
			mayBeNothing := v.InList() || v.MayBeUnset()
			return mayBeNothing || from.Had(v.Place)
		}
		// If it read the same object as before, a plan that knew that object's value would have shown it.
		referent := c.pairs.Successor(only.Refs[0])
		return referent == nil || !v.SeenIn.Shows(referent, only.Whole)
	case facts.Allocated:
		return from.Had(v.Place) && only.Whole != "id"
	default:
		return true
	}
}

func (c Comparer) isAnyReference(v facts.PlannedValue) bool { return c.lenient && !c.isSettled(v) }

// isSettled reports whether every address that a value reads has its prior object.
func (c Comparer) isSettled(v facts.PlannedValue) bool {
	return !slices.ContainsFunc(v.Refs, c.pairs.IsLeft)
}

// PriorRefs and PlannedRefs spell references so that they are equal if they may be to the same objects. An object
// that has no partner yet is known only by its type.
func (c Comparer) PriorRefs(refs []*facts.Object) string {
	return c.spellRefs(refs, func(o *facts.Object) *facts.Object { return o })
}

// PlannedRefs is PriorRefs for references to planned objects.
func (c Comparer) PlannedRefs(refs []*facts.Object) string {
	return c.spellRefs(refs, c.pairs.Predecessor)
}

func (c Comparer) spellRefs(refs []*facts.Object, prior func(*facts.Object) *facts.Object) string {
	keys := make([]string, len(refs))
	for i, ref := range refs {
		if c.pairs.IsLeft(ref) {
			keys[i] = ref.Type()
		} else {
			keys[i] = strconv.Itoa(prior(ref).ID)
		}
	}
	slices.Sort(keys)
	return strings.Join(keys, " ")
}
