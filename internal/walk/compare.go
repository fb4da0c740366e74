package walk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// test compares a part with the wanted values. A match that is known settles it, whatever else is unknown.
func (w *Wanted) test(n value.Node) verdict {
	v := w.testWhole(n)
	if !v.met {
		v.unknownAt = either(v.unknownAt, w.unknownAt)
	}
	return v
}

func (w *Wanted) testWhole(n value.Node) verdict {
	wantsEmpty := w.empty || w.emptyTuple
	switch v := n.Value; {
	case w.countsAsNull(v):
		return verdict{met: w.null}
	case w.null && value.MayBeNull(v), wantsEmpty && mayTurnOutEmpty(v):
		return verdict{unknownAt: n.Place}
	case w.empty && value.Empty(v):
		return verdict{met: true}
	case w.emptyTuple && value.Empty(v):
		return verdict{fault: fault.At(n.Place, "is empty, and so is %s, which could mean two things. To test for an empty list or map, write {} there. "+
			"If it lists the wanted values, and none is to match now, give it a type with tolist().", w.place)}
	case len(w.names) == 0 && w.unknownAt == nil:
		return verdict{}
	default:
		return w.testNames(n)
	}
}

// countsAsNull reports whether a value is null, or a blank in a column of true and false. A blank that is wanted is not.
func (w *Wanted) countsAsNull(v cty.Value) bool {
	if v.IsNull() {
		return true
	}
	isBlankFlag := w.bools && value.Blank(v)
	return isBlankFlag && !w.has(v.AsString())
}

// readsAsBool reports whether a value of some type is compared as a bool. Where a bool is wanted, "yes" is one.
// So is the number 1, unless a string or a number is wanted too.
func (w *Wanted) readsAsBool(ty cty.Type) bool {
	switch ty {
	case cty.Bool:
		return true
	case cty.String:
		return w.bools
	default:
		return w.bools && !w.others
	}
}

func mayTurnOutEmpty(v cty.Value) bool { return !v.IsKnown() && !v.Type().IsPrimitiveType() }

// testNames compares a part, or any element of a list, with the strings, numbers and bools.
func (w *Wanted) testNames(n value.Node) verdict {
	switch v := n.Value; {
	case v.IsNull(), !v.IsKnown() && w.rulesOut(v):
		return verdict{}
	case !v.IsKnown():
		return verdict{unknownAt: n.Place}
	case v.Type().IsPrimitiveType():
		return w.testScalar(n)
	case value.IsMapping(v.Type()):
		return verdict{fault: fault.At(n.Place, "is %s, which cannot be compared with a value. Name one of its attributes in the condition.", value.Describe(v))}
	}
	var unknowns []*fault.Place
	var first *fault.Fault
	for item := range n.Items() {
		v := w.testNames(item)
		if v.met {
			return v
		}
		if v.unknownAt != nil {
			unknowns = append(unknowns, v.unknownAt)
		}
		first = cmp.Or(first, v.fault)
	}
	return verdict{unknownAt: fault.Several(unknowns...), fault: first}
}

func (w *Wanted) has(text string) bool {
	_, found := slices.BinarySearch(w.names, w.comparison.Canonical(text))
	return found
}

// testScalar compares a known string, number or bool with what is wanted. Where true is wanted, the text "yes" meets
// it, "no" and "" do not, and "maybe" is a fault.
func (w *Wanted) testScalar(n value.Node) verdict {
	scalar, readAsBool := value.ScalarOf(n.Value), w.readsAsBool(n.Value.Type())
	truth, isAnswer := spelling.Answer(scalar.Text)
	isBool, isNoBool := readAsBool && isAnswer, readAsBool && !isAnswer
	switch {
	case w.has(scalar.Text):
		return verdict{met: true}
	case isBool && w.truths[truth]:
		return verdict{met: true}
	case isNoBool && !value.Blank(n.Value):
		return verdict{fault: fault.At(n.Place, "is %s that is neither true nor false, and the condition compares it with a bool. "+
			"Write true or false, or yes or no, or leave it blank.", value.Describe(n.Value))}
	case isBool && !scalar.Bool:
		return verdict{}
	case w.all.names[w.comparison.Canonical(scalar.Text)]:
		return verdict{} // Another condition names it, so it is meant to differ.
	default:
		return w.testNearMiss(n.Place, scalar)
	}
}

// testNearMiss refuses a value that equals no wanted one, but nearly does. It quotes neither.
func (w *Wanted) testNearMiss(place *fault.Place, scalar value.Scalar) verdict {
	candidates := w.scalars[scalar.Loose()]
	i := slices.IndexFunc(candidates, func(wanted wantedScalar) bool { return scalar.Near(wanted.Scalar) })
	if i < 0 {
		return verdict{}
	}
	return verdict{unknownAt: w.all.unknownAt, fault: fault.At(place, "is not the wanted value at %s, but %s If it is meant to differ, name its spelling in a condition too.",
		candidates[i].place, nearMiss(scalar, candidates[i].Scalar))}
}

func nearMiss(a, b value.Scalar) value.NearMiss {
	return value.NearMiss{A: a, B: b, MayIgnoreCase: true}
}

// rulesOut reports whether what is known of an unknown shows that it is none of the names: "web-${id}" is not "db".
func (w *Wanted) rulesOut(v cty.Value) bool {
	wantsOnlyKnownTexts := !w.bools && w.unknownAt == nil
	if v.Type() != cty.String || !wantsOnlyKnownTexts {
		return false
	}
	// The names that have a prefix are the first that do not sort before it.
	prefix := w.comparison.Canonical(v.Range().StringPrefix())
	i, _ := slices.BinarySearch(w.names, prefix)
	return i == len(w.names) || !strings.HasPrefix(w.names[i], prefix)
}
