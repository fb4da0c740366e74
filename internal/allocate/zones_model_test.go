package allocate

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestZonesAgainstTheModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		subject[string, ZoneRequest]{edit: editZones, rename: renameInZones, hide: hideZones, model: modelZones, check: checkZones}.run(t, ZoneRequest{Zones: []string{"y", "x"}})
	})
}

func editZones(t *rapid.T, req ZoneRequest, _ Ledger[string]) ZoneRequest {
	req.Pinned = cloned(req.Pinned)
	key, zone := draw(t, modelKeys...), draw(t, "w", "x", "y", "z")
	switch draw(t, "add", "add", "remove", "add", "open", "retire", "pin", "unpin", "open", "drop") {
	case "add":
		req.Keys = append(without(req.Keys, key), key)
	case "remove":
		req.Keys = without(req.Keys, key)
	case "pin":
		req.Pinned[key] = zone
	case "unpin":
		delete(req.Pinned, key)
	case "open":
		others := without(req.Zones, zone)
		req.Zones, req.Retired = slices.Insert(others, rapid.IntRange(0, len(others)).Draw(t, "position"), zone), without(req.Retired, zone)
	case "retire":
		req.Zones, req.Retired = without(req.Zones, zone), append(without(req.Retired, zone), zone)
	case "drop":
		req.Zones, req.Retired = without(req.Zones, zone), without(req.Retired, zone)
	}
	return req
}

func renameInZones(req ZoneRequest, from, to string) ZoneRequest {
	req.Keys, req.Pinned = renamedIn(req.Keys, from, to), rekeyed(req.Pinned, from, to)
	return req
}

func hideZones(t *rapid.T, req ZoneRequest) (ZoneRequest, Unknown) {
	unknown := unknownIn(draw(t, "zones", "retired", "pinned"))
	switch unknown.Arguments[0] {
	case "zones":
		req.Zones = nil
	case "retired":
		req.Retired = nil
	case "pinned":
		req.Pinned, unknown = hideOne(t, "pinned", req.Pinned)
	}
	return req, unknown
}

func keysIn(placements map[string]string, zone string) int {
	return len(placements) - len(without(valuesOf(placements), zone))
}

func modelZones(req ZoneRequest, prior Ledger[string]) map[string]string {
	result, keys := cloned(req.Pinned), slices.Sorted(slices.Values(req.Keys))
	for _, key := range keys {
		if was, exists := prior.Assigned[key]; exists && !has(result, key) && !slices.Contains(req.Retired, was) {
			result[key] = was
		}
	}
	for _, zone := range result {
		if !slices.Contains(req.Zones, zone) {
			return nil
		}
	}
	for _, release := range slices.Backward(prior.Released) {
		returns := slices.Contains(keys, release.Key) && !has(prior.Assigned, release.Key)
		if returns && !has(result, release.Key) && slices.Contains(req.Zones, release.Value) {
			result[release.Key] = release.Value
		}
	}
	for _, key := range keys {
		if !has(result, key) && len(req.Zones) == 0 {
			return nil
		} else if !has(result, key) {
			result[key] = slices.MinFunc(req.Zones, func(a, b string) int { return cmp.Compare(keysIn(result, a), keysIn(result, b)) })
		}
	}
	return result
}

func checkZones(t *rapid.T, req ZoneRequest, prior Ledger[string], next Outcome[string]) {
	checkWarnedOf(t, next.Warnings, nil)
	for key, zone := range next.Assigned {
		if !slices.Contains(req.Zones, zone) {
			t.Fatalf("%q is in no zone of the list", key)
		}
		if was, existed := prior.Assigned[key]; existed && zone != was && !has(req.Pinned, key) && !slices.Contains(req.Retired, was) {
			t.Fatalf("%q moved though its zone stays", key)
		}
		returned := !has(prior.Assigned, key) && slices.Contains(prior.Released, Release[string]{key, zone})
		isNew := !has(req.Pinned, key) && prior.Assigned[key] != zone && !returned
		for _, other := range req.Zones {
			if isNew && keysIn(next.Assigned, zone) > keysIn(next.Assigned, other)+1 {
				t.Fatalf("%q went to %s, though %s has fewer keys", key, zone, other)
			}
		}
	}
	if want := slices.DeleteFunc(everHeld(prior), func(r Release[string]) bool { return next.Assigned[r.Key] == r.Value }); !slices.Equal(next.Released, want) {
		t.Fatalf("released should be %v", want)
	}
}
