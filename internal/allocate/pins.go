package allocate

import (
	"maps"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// PinPlace gives the place of a key's pin.
func PinPlace(key string) *fault.Place { return fault.Root(kinds.Pinned).Key(key) }

// checkPinsDiffer requires that no two keys are pinned to one number or address.
func checkPinsDiffer[V comparable](pins map[string]V, faults *fault.List) {
	owners := make(map[V]string, len(pins))
	for _, key := range slices.Sorted(maps.Keys(pins)) {
		pin := pins[key]
		if other, clash := owners[pin]; clash {
			faults.Add(fault.At(PinPlace(key), "is %v, and so is %s. "+
				"Two keys cannot share that: change one pin, or take it out.",
				pin, PinPlace(other)))
			continue
		}
		owners[pin] = key
	}
}

// checkPinsDisjoint requires that no two keys are pinned to blocks that overlap.
func checkPinsDisjoint(pins map[string]netip.Prefix, faults *fault.List) {
	var owners cidrs.Space[*fault.Place]
	blocks := make(map[*fault.Place]netip.Prefix, len(pins))
	for _, key := range slices.Sorted(maps.Keys(pins)) {
		place := PinPlace(key)
		blocks[place] = pins[key]
		if other, clash := owners.Claim(pins[key], place); clash {
			faults.Add(fault.At(place, "is %s, which overlaps %s, the block in %s. Two keys cannot share addresses: "+
				"change one pin, or take it out.", pins[key], blocks[other], other))
		}
	}
}
