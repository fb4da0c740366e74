package allocate

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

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

// Unsettled implements Request. It counts no key whose zone is known to be in use: if that zone turned out to be
// retired as well, the apply would fail rather than move the key.
func (req ZoneRequest) Unsettled(prior Ledger[string], unknown Unknown) (changes []Change) {
	open := setOf(req.Zones)
	retired := setOf(req.Retired)
	for _, key := range req.Keys {
		switch zone, exists := prior.Assigned[key]; {
		case !exists || has(req.Pinned, key):
		case retired[zone]:
			changes = append(changes, Change{key, "is in a retired zone"})
		case unknown.has("retired") && !open[zone]:
			changes = append(changes, Change{key, "is in a zone that may be retired"})
		}
	}
	return changes
}

// Allocate implements Request.
func (req ZoneRequest) Allocate(prior Ledger[string], r *Report) Ledger[string] {
	assigned, waiting := req.keep(prior, r.faults)
	waiting = req.bringBack(prior, assigned, waiting)
	if len(waiting) > 0 && len(req.Zones) == 0 {
		r.faults.Add(fault.At(fault.Root("zones"), "is empty, so there is no zone for %s. List at least one.",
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

// bringBack gives each key that returns the open zone that it gave up last. It gives the keys that still wait.
//
// A key that leaves a retired zone is not returning. If it counted as one, all the keys of that zone could go back
// to the one that they came from, and leave the others empty.
func (req ZoneRequest) bringBack(prior Ledger[string], assigned map[string]string, keys []string) (waiting []string) {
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
	for _, key := range sortedKeys(req.Pinned) {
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

	stranded := map[string][]string{}
	for _, key := range slices.Sorted(slices.Values(req.Keys)) {
		switch zone, exists := prior.Assigned[key]; {
		case has(req.Pinned, key):
		case !exists || retired[zone]:
			waiting = append(waiting, key)
		case open[zone] || req.AnyZone:
			assigned[key] = zone
		default:
			stranded[zone] = append(stranded[zone], key)
		}
	}
	for _, zone := range sortedKeys(stranded) {
		faults.Add(fault.At(fault.Root("zones"), "does not have %q, the zone of %s. "+
			"Put it back, or list it in retired to move its keys to the other zones.",
			zone, fault.Quoted(stranded[zone])))
	}
	return assigned, waiting
}

// spread gives each key in turn the zone that has the fewest, and the first in the list among equals.
//
// It goes in rounds, as water fills a basin: each round gives one key to every zone that is at the lowest level.
// A zone that has joined stays in every later round, so the work follows the number of keys.
func (req ZoneRequest) spread(assigned map[string]string, keys []string) {
	counts := map[string]int{}
	for _, zone := range assigned {
		counts[zone]++
	}
	joining := map[int][]int{} // the positions of the zones that have each number of keys
	for position, zone := range req.Zones {
		joining[counts[zone]] = append(joining[counts[zone]], position)
	}
	var lowest []int
	for level := 0; len(keys) > 0; level++ {
		lowest = append(lowest, joining[level]...)
		slices.Sort(lowest)
		for _, position := range lowest[:min(len(lowest), len(keys))] {
			assigned[keys[0]] = req.Zones[position]
			keys = keys[1:]
		}
	}
}
