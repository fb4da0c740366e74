package provider

import (
	"iter"
	"maps"
	"math/big"
	"net/netip"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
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

// isBlank reports whether a value is null, or text as an empty CSV cell gives it.
func isBlank(v tftypes.Value) bool {
	if v.IsNull() {
		return true
	}
	isText := v.IsKnown() && v.Type().Is(tftypes.String)
	return isText && strings.TrimSpace(as[string](v)) == ""
}

// isPresent reports whether a value of an argument is known and not null. It records an unknown.
func (a *arguments) isPresent(argument string, v tftypes.Value) bool {
	if !v.IsKnown() {
		a.noteUnknown(argument)
	}
	return v.IsKnown() && !v.IsNull()
}

func (a *arguments) noteUnknown(argument string) {
	if !slices.Contains(a.unknown.Arguments, argument) {
		a.unknown.Arguments = append(a.unknown.Arguments, argument)
	}
}

// get gives an argument, and whether it is present.
func (a *arguments) get(argument string) (tftypes.Value, bool) {
	return a.values[argument], a.isPresent(argument, a.values[argument])
}

// list gives the elements of a list.
func (a *arguments) list(argument string) []tftypes.Value {
	if v, ok := a.get(argument); ok {
		return as[[]tftypes.Value](v)
	}
	return nil
}

// elements gives the elements of a map in bytewise order, unknowns and nulls too.
func (a *arguments) elements(argument string) iter.Seq2[string, tftypes.Value] {
	return func(yield func(string, tftypes.Value) bool) {
		v, ok := a.get(argument)
		if !ok {
			return
		}
		elements := as[map[string]tftypes.Value](v)
		for _, key := range slices.Sorted(maps.Keys(elements)) {
			if !yield(key, elements[key]) {
				return
			}
		}
	}
}

// texts gives the strings of a list with their places. It skips blanks, as optional attributes and empty cells give them.
func (a *arguments) texts(argument string) iter.Seq2[*fault.Place, string] {
	return func(yield func(*fault.Place, string) bool) {
		for i, v := range a.list(argument) {
			if !a.isPresent(argument, v) || isBlank(v) {
				continue
			}
			if !yield(fault.Root(argument).Index(i), as[string](v)) {
				return
			}
		}
	}
}

// distinctNames reads a list that may have no null and no repeat. It gives the known names, and the position of each.
func (a *arguments) distinctNames(argument string) (names []string, positions map[string]int) {
	positions = map[string]int{}
	for i, v := range a.list(argument) {
		place := fault.Root(argument).Index(i)
		if v.IsNull() {
			a.faults.Add(fault.At(place, "is null. Take it out, or wrap the list in compact()."))
		}
		if !a.isPresent(argument, v) {
			continue
		}
		name := as[string](v)
		if first, repeated := positions[name]; repeated {
			a.faults.Add(fault.At(place, "is %q, and so is %s[%d]. Take one out, or wrap the list in distinct().",
				name, argument, first))
			continue
		}
		names = append(names, name)
		positions[name] = i
	}
	return names, positions
}

// flag reads a bool, which has a fallback while it is null or unknown.
func (a *arguments) flag(argument string, fallback bool) bool {
	if v, ok := a.get(argument); ok {
		return as[bool](v)
	}
	return fallback
}

// readdress reads allow_readdress, which is unset while it is null or unknown.
func (a *arguments) readdress() allocate.Readdress {
	switch v, ok := a.get(kinds.AllowReaddress); {
	case !ok:
		return allocate.ReaddressUnset
	case as[bool](v):
		return allocate.ReaddressAllowed
	default:
		return allocate.ReaddressRefused
	}
}

// number reads a whole number within bounds, which has a fallback while it is null, unknown or unsound.
func (a *arguments) number(argument string, fallback, least, most int64) int64 {
	if v, ok := a.get(argument); ok {
		if number, ok := a.wholeNumber(fault.Root(argument), v, least, most); ok {
			return number
		}
	}
	return fallback
}

// network reads a CIDR whose host bits are ignored. It gives the zero value for one that is null, unknown or unsound.
func (a *arguments) network(argument string) netip.Prefix {
	v, ok := a.get(argument)
	if !ok {
		return netip.Prefix{}
	}
	network, f := cidrs.ParseBase(fault.Root(argument), as[string](v))
	a.faults.Add(f)
	return network
}

// blocks reads a list of CIDRs.
func (a *arguments) blocks(argument string, parse func(*fault.Place, string) (netip.Prefix, *fault.Fault)) (blocks []netip.Prefix) {
	for place, text := range a.texts(argument) {
		if block, f := parse(place, text); !a.faults.Add(f) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// wholeNumber reads a known number that must be whole and within bounds.
func (a *arguments) wholeNumber(place *fault.Place, v tftypes.Value, least, most int64) (int64, bool) {
	number := as[big.Float](v)
	result, accuracy := number.Int64()
	inBounds := least <= result && result <= most
	if accuracy != big.Exact || !inBounds {
		a.faults.Add(fault.At(place, "is %s. Write a whole number from %d to %d.", number.Text('g', 20), least, most))
		return 0, false
	}
	return result, true
}
