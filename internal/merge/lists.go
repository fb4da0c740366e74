package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// Lists says what becomes of lists that several layers have in one place.
type Lists string

// The ways to merge lists. Under Append and Union, a lone value beside a list is a list of one.
const (
	// Replace takes the last list.
	Replace Lists = "replace"
	// Append puts the lists one after another.
	Append Lists = "append"
	// Union appends, and keeps the first of equal values.
	Union Lists = "union"
)

// Concatenates reports whether the lists of several layers become one.
func (l Lists) Concatenates() bool { return l == Append || l == Union }

func mayBeList(l layer) bool {
	return value.IsSequence(l.Value.Type()) || l.Value.Type() == cty.DynamicPseudoType
}

// concatenate makes one tuple of lists and lone values.
func (m *merger) concatenate(layers []layer) cty.Value {
	var elements []cty.Value
	for _, l := range layers {
		for _, v := range partsOf(l) {
			switch ty := v.Type(); {
			case v.IsNull():
			case value.ElementsUnknown(v), value.IsUnsettledSet(v):
				return cty.DynamicVal
			case !value.IsSequence(ty):
				elements = append(elements, v)
			case v.IsKnown():
				elements = append(elements, v.AsValueSlice()...)
			default:
				for _, elementType := range ty.TupleElementTypes() {
					elements = append(elements, cty.UnknownVal(elementType))
				}
			}
		}
	}
	if m.Lists == Append || len(elements) == 1 {
		m.made += len(elements)
		return cty.TupleVal(elements)
	}
	return m.union(elements)
}

// partsOf gives what a layer adds to a list. A lone value that an earlier merge chose among several stands for them
// all, so that merging onto a result gives the same as merging all its layers at once: "a" and "b" merge to "b",
// and that with ["c"] to ["a", "b", "c"].
func partsOf(l layer) (parts []cty.Value) {
	if value.IsSequence(l.Value.Type()) || value.ElementsUnknown(l.Value) {
		return []cty.Value{l.Value}
	}
	for _, source := range l.Sources() {
		parts = append(parts, source.Value)
	}
	return parts
}

// union makes a tuple of the first of equal values.
func (m *merger) union(elements []cty.Value) cty.Value {
	const bytesForAValue = 256 // Comparing this much text costs about as much as comparing one value.
	if slices.ContainsFunc(elements, func(v cty.Value) bool { return !v.IsWhollyKnown() }) {
		m.made += len(elements)
		return cty.DynamicVal // An unknown may turn out to be a repeat.
	}
	var fingerprint value.Fingerprint
	seen := make(map[string]bool, len(elements))
	return cty.TupleVal(slices.DeleteFunc(elements, func(v cty.Value) bool {
		fingerprint.Take(v)
		m.made += fingerprint.Values + len(fingerprint.Text)/bytesForAValue
		repeated := seen[string(fingerprint.Text)]
		seen[string(fingerprint.Text)] = true
		return repeated
	}))
}
