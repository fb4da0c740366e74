package allocate

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// Readdress is the value of allow_readdress.
type Readdress uint8

const (
	// ReaddressUnset refuses as ReaddressRefused does, but only where the plan can see that a key is out of range.
	// Where it cannot, the user must choose.
	ReaddressUnset Readdress = iota
	// ReaddressRefused keeps every key where it is, and fails if its range has gone.
	ReaddressRefused
	// ReaddressAllowed gives a key whose range has gone a new assignment.
	ReaddressAllowed
)

// A ranged request gives out addresses, and can let keys follow their network to a new range.
type ranged[V comparable] interface {
	// ReaddressArguments gives the value of allow_readdress, and the arguments that hold the ranges.
	ReaddressArguments() (permission Readdress, rangeArguments []string)
	// KeysOutOfRange gives the existing keys that no known range holds.
	KeysOutOfRange(prior Ledger[V], unknown Unknown) keySet
	// OutOfRangeFault is the fault of an existing key that no range holds.
	OutOfRangeFault(key string, was V) *fault.Fault
}

var (
	_ ranged[netip.Prefix] = SubnetRequest{}
	_ ranged[netip.Addr]   = HostRequest{}
)

// freeToMove gives the existing keys that allow_readdress lets a partial plan treat as new: all of them while a range
// is unknown, and otherwise those that no range holds. Without that permission, it refuses what may leave a key
// out of range.
func (c Config[V]) freeToMove(prior Ledger[V], keys keySet, faults *fault.List) keySet {
	request, isRanged := c.Request.(ranged[V])
	if !isRanged || prior.Imported { // The first apply after an import moves nothing, or fails.
		return nil
	}
	permission, rangeArguments := request.ReaddressArguments()
	unknownRanges := slices.DeleteFunc(rangeArguments, func(argument string) bool { return !c.Unknown.has(argument) })
	outOfRange := request.KeysOutOfRange(prior, c.Unknown)
	pins := c.Request.Pins()
	atRisk := slices.DeleteFunc(slices.Sorted(maps.Keys(outOfRange)), func(key string) bool {
		checkedElsewhere := has(pins, key) || has(c.Unknown.Keys, key) // The pin or the unknown has faults of its own.
		return !keys[key] || checkedElsewhere
	})

	switch {
	case permission == ReaddressAllowed && len(unknownRanges) > 0:
		return keys
	case permission == ReaddressAllowed:
		return outOfRange
	case c.Unknown.has(kinds.AllowReaddress):
		faults.Add(cannotTell(kinds.AllowReaddress, atRisk))
	case len(unknownRanges) == 0:
		for _, key := range atRisk {
			faults.Add(request.OutOfRangeFault(key, prior.Assigned[key]))
		}
	case permission == ReaddressUnset && len(atRisk) > 0:
		faults.Add(mustChoose(unknownRanges[0], atRisk))
	}
	return nil
}

// mustChoose is the fault of a range that may or may not still hold some keys. Neither answer is safe for both.
func mustChoose(rangeArgument string, keys []string) *fault.Fault {
	return fault.At(fault.Root(rangeArgument), "is not known until apply, "+
		"so the plan cannot tell whether a range still holds %s. "+
		applyFirst+", or set allow_readdress for this change.\n\n"+
		"If the range stays as it is, write allow_readdress = false. The keys stay where they are. "+
		"Should the range change after all, the apply fails, and may by then have destroyed what uses them.\n\n"+
		"If the range is to change, write allow_readdress = true. The keys follow it. "+
		"Whatever uses them may be replaced, even if they come out the same.", fault.Quoted(keys), "it")
}

// warnReaddressed tells of the keys that allow_readdress has moved.
func warnReaddressed[V comparable](r *Report, keys []string, was, now map[string]V) {
	notes := make([]note, len(keys))
	for i, key := range keys {
		notes[i] = note{key, fmt.Sprintf("moves from %v to %v", was[key], now[key])}
	}
	r.warn(kinds.AllowReaddress, "New addresses", notes,
		"No range holds these keys any longer, and allow_readdress is true. Whatever uses them may be replaced:",
		"If that is not meant, put the range back before you apply.")
}
