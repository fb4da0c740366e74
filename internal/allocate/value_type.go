package allocate

import (
	"math/big"
	"net/netip"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// A ValueType is a sort of thing that is given out. It reads those that come from outside, in an import id or a
// state, and so keeps a ledger that breaks the rules away from the allocators.
type ValueType[V comparable] struct {
	exampleID string
	parse     func(*fault.Place, string) (V, *fault.Fault)
	// newClashCheck makes a function that refuses a value which clashes with one that it was given before.
	newClashCheck func() func(*fault.Place, V) *fault.Fault
}

// Reader gives a function that reads the values of one ledger in turn. It refuses one that is malformed, or
// that clashes with an earlier one.
func (t ValueType[V]) Reader() func(place *fault.Place, text string) (V, *fault.Fault) {
	checkClash := t.newClashCheck()
	return func(place *fault.Place, text string) (V, *fault.Fault) {
		value, f := t.parse(place, text)
		if f != nil {
			return value, f
		}
		return value, checkClash(place, value)
	}
}

// Renames gives those of the provider's renames whose text is a value of this type.
func (t ValueType[V]) Renames(entries []ProviderRename[string]) (renames []ProviderRename[V]) {
	for _, entry := range entries {
		if value, f := t.parse(fault.Root(kinds.Renamed), entry.Holding); f == nil {
			renames = append(renames, ProviderRename[V]{From: entry.From, To: entry.To, Holding: value})
		}
	}
	return renames
}

// ParseNumber reads a whole number in any spelling that the engine takes for one, such as 110, 0110 or 110.0.
// Spaces around it are fine.
func ParseNumber(place *fault.Place, text string) (int64, *fault.Fault) {
	if parsed, err := cty.ParseNumberVal(strings.TrimSpace(text)); err == nil {
		number, accuracy := parsed.AsBigFloat().Int64()
		inBounds := -MaxNumber <= number && number <= MaxNumber
		if accuracy == big.Exact && inBounds {
			return number, nil
		}
	}
	return 0, fault.At(place, "is not a whole number within ±10^18. Write one, such as 110.")
}

func parseZone(place *fault.Place, text string) (string, *fault.Fault) {
	if strings.TrimSpace(text) == "" {
		return "", fault.At(place, "is empty. Write the name of a zone.")
	}
	return text, nil
}

// disjoint is the clash check of blocks, which may not overlap.
func disjoint() func(*fault.Place, netip.Prefix) *fault.Fault {
	var owners cidrs.Space[*fault.Place]
	return func(place *fault.Place, block netip.Prefix) *fault.Fault {
		if other, clash := owners.Claim(block, place); clash {
			return fault.At(place, "is %s, which overlaps %s. "+
				"The blocks of one allocation are disjoint: correct one, or import them into two.", block, other)
		}
		return nil
	}
}

// distinct is the clash check of values that belong to one key each.
func distinct[V comparable]() func(*fault.Place, V) *fault.Fault {
	owners := map[V]*fault.Place{}
	return func(place *fault.Place, value V) *fault.Fault {
		if other, clash := owners[value]; clash {
			return fault.At(place, "is %v, and so is %s. "+
				"The keys of one allocation cannot share that: correct one, or import them into two.", value, other)
		}
		owners[value] = place
		return nil
	}
}

// shared is the clash check of values that any number of keys may have.
func shared() func(*fault.Place, string) *fault.Fault {
	return func(*fault.Place, string) *fault.Fault { return nil }
}
