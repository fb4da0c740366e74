package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

var safeMerge = &Operation{
	Name:    "safe_merge",
	Summary: "Merges maps as `merge()` does, but a key that two of them share is an error that names both places.",
	Description: "It makes a hand-written loop safe by changing one word: `merge([for … : { … }]...)` becomes `safe_merge([for … : { … }]...)`. " +
		"The values are untouched, and may be unknown.",
	Params: []Param{{"maps", cty.DynamicPseudoType, "A list of maps. Lists inside it are opened, so nested loops need no `flatten`, and nulls are skipped."}},
	Rest: &Param{"maps", cty.DynamicPseudoType, "Any number of maps and lists of maps. Lists are opened at every depth, and nulls in them are skipped. " +
		"The engine refuses an argument that is itself null, so leave the `...` out after a list that may hold one."},
	Returns: cty.DynamicPseudoType,
	compile: func(s *settings) job {
		return func(r *fault.Report) cty.Value {
			u := disjointMerge{Report: r, entries: map[string]cty.Value{}, places: map[string]*fault.Place{}}
			u.add(s.data("maps"), true)
			return keyedResult(r, "maps", u.entries)
		}
	},
}

// A disjointMerge gathers the entries of maps that must share no key.
type disjointMerge struct {
	*fault.Report
	entries map[string]cty.Value
	places  map[string]*fault.Place
}

// add takes in a map, or all the maps in a list. Unless it is certain, it may turn out to be the same as another.
func (u *disjointMerge) add(n value.Node, certain bool) {
	switch ty := n.Value.Type(); {
	case n.Value.IsNull():
	case value.ElementsUnknown(n.Value), !n.Value.IsKnown() && ty.IsPrimitiveType():
		u.KeysUnknown(n.Place)
	case value.IsSequence(ty):
		certain = certain && !value.IsUnsettledSet(n.Value)
		for item := range n.Items() {
			u.add(item, certain)
		}
	case value.IsMapping(ty):
		for key, element := range n.Entries() {
			if pastEntryLimit(u.Report, "maps", u.entries) {
				return
			}
			u.put(key, element, certain)
		}
	default:
		u.Faults.Add(fault.At(n.Place, "is %s. Write a map, a list of maps, or null.", value.Describe(n.Value)))
	}
}

func (u *disjointMerge) put(key string, element value.Node, certain bool) {
	switch first, taken := u.places[key]; {
	case !taken:
		u.entries[key], u.places[key] = element.Value, element.Place
		u.Faults.Add(value.CheckKey(element.Place, key))
	case certain:
		u.Faults.Add(fault.In("maps", "two maps have the key %q:\n  %s\n  %s\nMake the keys differ, or use deep_merge if the later is meant to win.", key, first, element.Place))
	default:
		u.KeysUnknown(element.Place)
	}
}
