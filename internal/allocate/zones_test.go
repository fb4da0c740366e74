package allocate

import (
	"strings"
	"testing"
)

func TestZoneRules(t *testing.T) {
	spread := func(keys, zones string, retired ...string) ZoneRequest {
		return ZoneRequest{Keys: strings.Fields(keys), Zones: strings.Fields(zones), Retired: retired}
	}
	check := func(rule, want string, requests ...ZoneRequest) {
		t.Helper()
		expect(t, rule, after(t, requests...), want)
	}
	start := spread("c b a", "y x")
	check("bytewise, to the first of the emptiest", "map[a:y b:x c:y] []", start)
	check("a new zone takes new keys only", "map[a:y b:x c:y d:z e:x] []", start, spread("a b c d e", "y x z"))
	check("a zone that holds keys", `zones does not have "y", the zone of "a" and "c". Put it back, or list it in retired`, start, spread("a b c", "x z"))
	check("unless it is retired", "map[a:z b:x c:x] [{a y} {c y}]", start, spread("a b c", "x z", "y"))
	check("a key returns though another has filled its zone", "map[a:y b:x c:y d:y] []", start, spread("b c d", "y x"), spread("a b c d", "y x"))
	const six = "1 2 3 4 5 6"
	check("keys that leave a retired zone are spread, wherever they have been", "map[1:a 2:c 3:d 4:a 5:c 6:d]",
		spread(six, "a"), spread(six, "b", "a"), spread(six, "a c d", "b"))
	check("no zones", `there is no zone for "a"`, spread("a", ""))

	misspelt := spread("a", "eu-west-1a")
	misspelt.Pinned = map[string]string{"a": "eu-west1a"}
	check("a pin to no zone", `pinned["a"] is "eu-west1a", which is not in zones. Add it there, or pin another. Did you mean "eu-west-1a"?`, misspelt)

	pinned := func(request ZoneRequest, pins map[string]string) ZoneRequest {
		request.Pinned = pins
		return request
	}
	check("a pin counts towards its zone, and pins may share one", "map[a:x b:x p:y q:y]", pinned(spread("a b", "y x"), map[string]string{"p": "y", "q": "y"}))
	check("a pin moves its key, and no other", "map[a:x b:x c:y] [{a y}]", start, pinned(start, map[string]string{"a": "x"}))
	check("a pin to a retired zone", `pinned["a"] is "y", which is retired`, start, pinned(spread("a b c", "x", "y"), map[string]string{"a": "y"}))

	prior := Ledger[string]{Assigned: map[string]string{"a": "y"}}
	nullZones := func(keys string, pins map[string]string, retired ...string) string {
		request := ZoneRequest{Keys: strings.Fields(keys), Pinned: pins, Retired: retired, AnyZone: true}
		return spell(Plan(prior, Config[string]{Request: request, Null: []string{"zones"}}))
	}
	expect(t, "with null zones, keys stay and pins hold", nullZones("a", map[string]string{"p": "q"}), "map[a:y p:q] []")
	expect(t, "but a new key needs them", nullZones("a b", nil), `zones is null, and is needed for "b"`)
	expect(t, "and so does one whose zone is retired", nullZones("a", nil, "y"), `zones is null, and is needed for "a"`)
	expect(t, "unless it is pinned elsewhere", nullZones("a", map[string]string{"a": "x"}, "y"), "map[a:x] [{a y}]")
	expect(t, "and a retired zone takes no pin", nullZones("a", map[string]string{"a": "y"}, "y"), "which is retired")

	partly := func(request ZoneRequest, unknown string) string {
		return spell(Plan(prior, Config[string]{Request: request, Unknown: unknownIn(unknown)}))
	}
	expect(t, "unknown zones move no key", partly(spread("a b", ""), "zones"), "map[a:y] [] [b]")
	expect(t, "a zone in use cannot be retired", partly(spread("a", "y"), "retired"), "map[a:y] [] []")
	expect(t, "another may be", partly(spread("a", "x"), "retired"), `"a" is in a zone that may be retired while retired is not known`)
	expect(t, "a retired zone beside an unknown", partly(spread("a", "", "y"), "zones"), `"a" is in a retired zone while zones is not known`)
}
