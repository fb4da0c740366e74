package allocate

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// Zones reads the zones of a zone allocation.
var Zones = ValueType[string]{`{"node-1":"eu-west-1a"}`, parseZone, shared}

// A ZoneRequest asks for keys to be spread over zones. Its keys differ, and no zone is in it twice.
type ZoneRequest struct {
	Keys    []string
	Zones   []string
	Retired []string
	Pinned  map[string]string
	// AnyZone lets keys have zones that are not in Zones, unless those are retired.
	AnyZone bool
}

// Listed implements Request.
func (req ZoneRequest) Listed() (string, []string) { return "keys", req.Keys }

// Pins implements Request.
func (req ZoneRequest) Pins() map[string]string { return req.Pinned }

// CheckPins implements Request. Keys may share a zone.
func (ZoneRequest) CheckPins(*fault.List) {}

// MayMove implements Request. It counts no key whose zone is known to be in use: if that zone turned out to be
// retired as well, the apply would fail rather than move the key.
func (req ZoneRequest) MayMove(prior Ledger[string], unknown Unknown) (reasons []MoveReason) {
	open := setOf(req.Zones)
	retired := setOf(req.Retired)
	for _, key := range req.Keys {
		switch zone, exists := prior.Assigned[key]; {
		case !exists || has(req.Pinned, key):
		case retired[zone]:
			reasons = append(reasons, MoveReason{key, "is in a retired zone"})
		case unknown.has("retired") && !open[zone]:
			reasons = append(reasons, MoveReason{key, "is in a zone that may be retired"})
		}
	}
	return reasons
}

// Allocate implements Request.
func (req ZoneRequest) Allocate(prior Ledger[string], r *Report) Ledger[string] {
	assigned, waiting := req.keep(prior, r.faults)
	waiting = req.takeBack(prior, assigned, waiting)
	if len(waiting) > 0 && len(req.Zones) == 0 {
		r.faults.Add(fault.At(fault.Root(kinds.Zones), "is empty, so there is no zone for %s. List at least one.",
			fault.Quoted(waiting)))
	}
	if r.faults.Any() {
		return prior
	}
	req.spread(assigned, waiting)

	// Zones are shared, so what another key takes is still worth remembering for the key that gave it up.
	return Ledger[string]{Assigned: assigned, Released: prior.releasesAfter(assigned, func(key, zone string) []string {
		if assigned[key] == zone {
			return nil
		}
		return []string{zone}
	})}
}

// takeBack gives each key that returns the open zone that it gave up last. It gives the keys that still wait.
//
// A key that leaves a retired zone is not returning. If it counted as one, all the keys of that zone could go back
// to the one that they came from, and leave the others empty.
func (req ZoneRequest) takeBack(prior Ledger[string], assigned map[string]string, keys []string) (waiting []string) {
	open := setOf(req.Zones)
	releasedBy := prior.releasedBy()
	for _, key := range keys {
		latest := slices.IndexFunc(releasedBy[key], func(zone string) bool { return open[zone] })
		if latest < 0 || has(prior.Assigned, key) {
			waiting = append(waiting, key)
			continue
		}
		assigned[key] = releasedBy[key][latest]
	}
	return waiting
}

// keep assigns the pins, and leaves existing keys where they are. It gives the keys that need a zone, in bytewise order.
func (req ZoneRequest) keep(prior Ledger[string], faults *fault.List) (assigned map[string]string, waiting []string) {
	open := setOf(req.Zones)
	retired := setOf(req.Retired)
	assigned = make(map[string]string, len(req.Keys))
	for _, key := range slices.Sorted(maps.Keys(req.Pinned)) {
		zone := req.Pinned[key]
		place := PinPlace(key)
		if retired[zone] {
			faults.Add(fault.At(place, "is %q, which is retired. "+
				"Pin the key to one of zones, or take the pin out to let it move.", zone))
		} else if !open[zone] && !req.AnyZone {
			faults.Add(fault.At(place, "is %q, which is not in zones. Add it there, or pin another. %s",
				zone, fault.Choices{Given: zone, Valid: slices.Values(req.Zones)}))
		}
		assigned[key] = zone
	}

	inMissingZone := map[string][]string{}
	for _, key := range slices.Sorted(slices.Values(req.Keys)) {
		switch zone, exists := prior.Assigned[key]; {
		case has(req.Pinned, key):
		case !exists || retired[zone]:
			waiting = append(waiting, key)
		case open[zone] || req.AnyZone:
			assigned[key] = zone
		default:
			inMissingZone[zone] = append(inMissingZone[zone], key)
		}
	}
	for _, zone := range slices.Sorted(maps.Keys(inMissingZone)) {
		faults.Add(fault.At(fault.Root(kinds.Zones), "does not have %q, the zone of %s. "+
			"Put it back, or list it in retired to move its keys to the other zones.",
			zone, fault.Quoted(inMissingZone[zone])))
	}
	return assigned, waiting
}

// spread gives each key in turn the zone that has the fewest, and the first in the list among equals.
//
// It goes in rounds, each of which gives one key to every zone that has the fewest. If x has two keys and y has none,
// four new keys go to y, y, x and y. A zone that has joined stays in every later round, so the work follows the
// number of keys.
func (req ZoneRequest) spread(assigned map[string]string, keys []string) {
	counts := map[string]int{}
	for _, zone := range assigned {
		counts[zone]++
	}
	joining := map[int][]int{} // the positions of the zones that have each number of keys
	for position, zone := range req.Zones {
		joining[counts[zone]] = append(joining[counts[zone]], position)
	}
	var emptiest []int
	for fewest := 0; len(keys) > 0; fewest++ {
		emptiest = append(emptiest, joining[fewest]...)
		slices.Sort(emptiest)
		for _, position := range emptiest[:min(len(emptiest), len(keys))] {
			assigned[keys[0]] = req.Zones[position]
			keys = keys[1:]
		}
	}
}
