package provider

import (
	"cmp"
	"iter"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// keys reads the list of keys. It gives those that are known, and a test for being one of them.
func (a *arguments) keys() (keys []string, listed func(key string) bool) {
	keys, positions := a.distinctNames("keys")
	if !a.values["keys"].IsFullyKnown() {
		a.keysUnknown("keys")
	}
	return keys, func(key string) bool {
		_, ok := positions[key]
		return ok
	}
}

// keysUnknown records that an argument leaves it open which keys there are.
func (a *arguments) keysUnknown(argument string) {
	a.unknown.KeySet = cmp.Or(a.unknown.KeySet, argument)
}

// byKey gives the elements, unknowns and nulls too, of a map whose keys are keys of the allocation.
func (a *arguments) byKey(argument string) iter.Seq2[string, tftypes.Value] {
	return func(yield func(string, tftypes.Value) bool) {
		if !a.values[argument].IsKnown() {
			a.keysUnknown(argument)
		}
		for key, v := range a.elements(argument) {
			if !v.IsKnown() {
				a.noteUnknown(argument)
				a.unknown.Keys[key] = argument
			}
			if !yield(key, v) {
				return
			}
		}
	}
}

// pins gives the pins that are known and not blank.
//
// A blank pin is none, as an optional attribute gives it. On a key that is not listed it is a fault, since
// a plan in which it was still unknown has promised the key.
func (a *arguments) pins(listedIn string, listed func(key string) bool) iter.Seq2[string, tftypes.Value] {
	return func(yield func(string, tftypes.Value) bool) {
		for key, v := range a.byKey(kinds.Pinned) {
			mayBeListed := listed(key) || a.unknown.KeySet != ""
			if isBlank(v) && !mayBeListed {
				a.faults.Add(fault.At(allocate.PinPlace(key), "is null or empty, and the key is not in %s either. "+
					"Give it a pin, list it, or leave it out.", listedIn))
			}
			isPin := v.IsKnown() && !isBlank(v)
			if isPin && !yield(key, v) {
				return
			}
		}
	}
}

// renames gives the entries of renamed that are known. One whose new key is blank is none.
func (a *arguments) renames() map[string]string {
	renames := map[string]string{}
	for old, v := range a.elements(kinds.Renamed) {
		if a.isPresent(kinds.Renamed, v) && !isBlank(v) {
			renames[old] = as[string](v)
		}
	}
	return renames
}
