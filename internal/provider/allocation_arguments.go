package provider

import (
	"cmp"
	"iter"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// arguments reads an allocation's attributes. Each reader gives only what is there, known and sound, and
// records the rest as a fault or an unknown.
type arguments struct {
	values  map[string]tftypes.Value
	faults  fault.List
	unknown allocate.Unknown
}

func newArguments(object tftypes.Value) *arguments {
	return &arguments{values: as[map[string]tftypes.Value](object), unknown: allocate.Unknown{Keys: map[string]string{}}}
}

// as gives a known value in its Go form, which for null is the zero value.
func as[T string | bool | big.Float | []tftypes.Value | map[string]tftypes.Value](v tftypes.Value) T {
	var result T
	err := v.As(&result)
	return must(result, err)
}

// blank reports whether a value is null, or text as an empty CSV cell gives it.
func blank(v tftypes.Value) bool {
	return v.IsNull() || v.IsKnown() && v.Type().Is(tftypes.String) && strings.TrimSpace(as[string](v)) == ""
}

// present reports whether a value of an argument is known and not null.
func (a *arguments) present(argument string, v tftypes.Value) bool {
	if !v.IsKnown() {
		a.unknown.Argument = cmp.Or(a.unknown.Argument, argument)
	}
	return v.IsKnown() && !v.IsNull()
}

func (a *arguments) get(argument string) (tftypes.Value, bool) {
	return a.values[argument], a.present(argument, a.values[argument])
}

// list gives the elements of a list.
func (a *arguments) list(argument string) []tftypes.Value {
	if v, ok := a.get(argument); ok {
		return as[[]tftypes.Value](v)
	}
	return nil
}

// keysUnknown records that an argument leaves in doubt which keys there are.
func (a *arguments) keysUnknown(argument string) {
	a.unknown.KeySet = cmp.Or(a.unknown.KeySet, argument)
}

// byKey gives the known elements, nulls too, of a map whose keys are keys of the allocation.
func (a *arguments) byKey(argument string) iter.Seq2[string, tftypes.Value] {
	return func(yield func(string, tftypes.Value) bool) {
		v, ok := a.get(argument)
		if !v.IsKnown() {
			a.keysUnknown(argument)
		}
		if !ok {
			return
		}
		elements := as[map[string]tftypes.Value](v)
		for _, key := range slices.Sorted(maps.Keys(elements)) {
			if a.present(argument, elements[key]); !elements[key].IsKnown() {
				a.unknown.Keys[key] = argument
			} else if !yield(key, elements[key]) {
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
		for key, v := range a.byKey("pinned") {
			if blank(v) && !listed(key) && a.unknown.KeySet == "" {
				a.faults.Add(fault.At(fault.Root("pinned").Key(key), "is null or empty, and the key is not in %s either. Give it a pin, list it, or leave it out.", listedIn))
			}
			if !blank(v) && !yield(key, v) {
				return
			}
		}
	}
}

// whole reads a known number that must be whole and within bounds.
func (a *arguments) whole(place *fault.Place, v tftypes.Value, least, most int64) (int64, bool) {
	number := as[big.Float](v)
	result, accuracy := number.Int64()
	if accuracy != big.Exact || result < least || result > most {
		a.faults.Add(fault.At(place, "is %s. Write a whole number from %d to %d.", number.Text('g', 20), least, most))
		return 0, false
	}
	return result, true
}
