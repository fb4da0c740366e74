package allocate

import (
	"math/big"
	"net/netip"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// A Kind is a sort of thing that is given out. It reads those that come from outside, in an import id or a
// state, and so keeps a ledger that breaks the rules away from the allocators.
type Kind[V comparable] struct {
	exampleID string
	parse     func(*fault.Place, string) (V, *fault.Fault)
	// claims makes a function that refuses a value which clashes with one that it was given before.
	claims func() func(*fault.Place, V) *fault.Fault
}

// The kinds.
var (
	Subnets = Kind[netip.Prefix]{`{"web":"10.0.0.0/24"}`, cidrs.Parse, disjoint}
	Hosts   = Kind[netip.Addr]{`{"dns":"10.0.0.53"}`, cidrs.ParseAddr, distinct[netip.Addr]}
	Numbers = Kind[int64]{`{"ssh":110}`, ParseNumber, distinct[int64]}
	Zones   = Kind[string]{`{"node-1":"eu-west-1a"}`, parseZone, shared}
)

// Reader gives a function that reads the values of one ledger in turn. It refuses one that is malformed, or
// that clashes with an earlier one.
func (k Kind[V]) Reader() func(place *fault.Place, text string) (V, *fault.Fault) {
	claim := k.claims()
	return func(place *fault.Place, text string) (V, *fault.Fault) {
		value, f := k.parse(place, text)
		if f != nil {
			return value, f
		}
		return value, claim(place, value)
	}
}

// Renames gives those of the provider's renames whose text is a value of this kind.
func (k Kind[V]) Renames(entries []ProviderRename[string]) (renames []ProviderRename[V]) {
	for _, entry := range entries {
		if value, f := k.parse(fault.Root(renamed), entry.Holding); f == nil {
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
		if accuracy == big.Exact && -MaxNumber <= number && number <= MaxNumber {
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

func shared() func(*fault.Place, string) *fault.Fault {
	return func(*fault.Place, string) *fault.Fault { return nil }
}
