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

func mayBeList(l layer) bool {
	return value.IsSequence(l.Value.Type()) || l.Value.Type() == cty.DynamicPseudoType
}

// join makes one tuple of lists and lone values.
func (m *merger) join(layers []layer) cty.Value {
	var elements []cty.Value
	for _, l := range layers {
		switch ty := l.Value.Type(); {
		case value.ElementsUnknown(l.Value), ty.IsSetType() && !l.Value.IsWhollyKnown():
			return cty.DynamicVal
		case value.IsSequence(ty):
			for item := range l.Items() {
				elements = append(elements, item.Value)
			}
		default:
			elements = append(elements, l.Value)
		}
	}
	m.made += len(elements)
	if m.lists == Append || len(elements) == 1 {
		return cty.TupleVal(elements)
	}
	if slices.ContainsFunc(elements, func(v cty.Value) bool { return !v.IsWhollyKnown() }) {
		return cty.DynamicVal // An unknown may turn out to be a repeat.
	}
	seen := make(map[string]bool, len(elements))
	return cty.TupleVal(slices.DeleteFunc(elements, func(v cty.Value) bool {
		fingerprint := value.Fingerprint(v)
		repeated := seen[fingerprint]
		seen[fingerprint] = true
		return repeated
	}))
}
