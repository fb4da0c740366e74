package ops

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/merge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

const listsChoices = "`\"replace\"`, the default, takes the later list. `\"append\"` puts the lists one after another, and `\"union\"` does so and keeps the first of equal values."

var listsOption = Param{"lists", cty.String,
	"What to do where several maps have a list. " + listsChoices + " Under the last two, a lone value beside a list counts as a list of one."}

var deepMerge = &Operation{
	Name:    "deep_merge",
	Summary: "Merges layers of settings at every depth, the later winning.",
	Description: "A null counts as left out, so the nulls of `optional()` attributes and of blank YAML erase nothing. An attribute that is only ever null stays null. " +
		"A map against anything but a map is an error that names both places. A value that only one layer has is untouched.\n\n" +
		"An unknown makes unknown only the place that it could change. An unknown map could add attributes, so the map that it is merged with becomes unknown.",
	Params: []Param{{"maps", cty.DynamicPseudoType, "A list of maps, from the most general to the most particular. Nulls are skipped."}},
	Options: []Param{listsOption, {"match", cty.String,
		"The attribute by which objects in lists are merged, such as `\"name\"`. They come in the order of first appearance. " +
			"Where several layers have a list, and one object in those has it, all must. Other lists follow `lists`."}},
	Returns: cty.DynamicPseudoType,
	compile: func(s *settings) job {
		match, _ := s.attrs("match")
		rules := merge.Rules{Lists: s.lists(), Match: match}
		return func(r *fault.Report) cty.Value {
			layers := layersOf(r, s.data("maps"))
			if r.Refuse(limit.Entries("maps", float64(countKeys(layers)))) {
				return cty.DynamicVal
			}
			merged := rules.Merge(layers...)
			for _, f := range merged.Faults {
				r.Faults.Add(f)
			}
			if !merged.Value.IsKnown() {
				r.KeysUnknown(merged.Place)
				return cty.DynamicVal
			}
			// The place of a merged value is found by a search of all the layers, so no entry is given one.
			entries := maps.Collect(value.UnsortedEntries(merged.Value))
			for _, key := range slices.Sorted(maps.Keys(entries)) {
				r.Faults.Add(value.CheckKey(fault.Root("maps"), key))
			}
			return keyedResult(r, "maps", entries)
		}
	},
}

// layersOf gives the maps to merge, after an empty one that makes the result an object whatever they are.
func layersOf(r *fault.Report, list value.Node) []value.Node {
	layers := []value.Node{value.At(cty.EmptyObjectVal, list.Place)}
	if value.KnownNotNull(list.Value) && list.Value.Type().IsSetType() {
		r.Faults.Add(fault.At(list.Place, "is a set, which has no order, so no map would be the later. Pass a list."))
	} else if isListOfMaps(r, list) {
		for n := range list.Items() {
			if value.IsKnownNonMapping(n.Value) {
				r.Faults.Add(fault.At(n.Place, "is %s. Write a map, or null.", value.Describe(n.Value)))
			} else {
				layers = append(layers, n)
			}
		}
	}
	return layers
}

// isListOfMaps reports whether the argument maps is a list whose elements can be told.
func isListOfMaps(r *fault.Report, list value.Node) bool {
	switch {
	case value.IsSequence(list.Value.Type()) && !value.ElementsUnknown(list.Value):
		return true
	case !list.Value.IsKnown():
		r.KeysUnknown(list.Place)
	default:
		r.Faults.Add(fault.At(list.Place, "is %s. Write a list of maps, such as [var.defaults, var.overrides], with no ... after it.", value.Describe(list.Value)))
	}
	return false
}

// countKeys counts the keys that the known layers give, before the work of merging them.
func countKeys(layers []value.Node) int {
	keys := map[string]bool{}
	for _, layer := range layers {
		if value.KnownNotNull(layer.Value) {
			for key := range value.Names(layer.Value) {
				keys[key] = true
			}
		}
	}
	return len(keys)
}

// lists reads the option lists.
func (s *settings) lists() merge.Lists {
	choices := []string{string(merge.Replace), string(merge.Append), string(merge.Union)}
	switch source, ok := s.text("lists"); {
	case !ok:
	case slices.Contains(choices, source.Text):
		return merge.Lists(source.Text)
	default:
		s.Faults.Add(source.Fault("is no way to merge lists. %s", fault.Choices{Given: source.Text, Valid: slices.Values(choices)}))
	}
	return merge.Replace
}
