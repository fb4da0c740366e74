package allocate

import (
	"encoding/json"
	"fmt"
	"maps"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

var subnetIDs = map[string]string{
	`{"a": " 10.0.0.0/24", "e\u0301": "2001:DB8::/64"}`: "map[a:10.0.0.0/24 é:2001:db8::/64]",
	`{"a":"10.0.0.0/16","b":"10.0.1.0/24"}`:             `id["b"] is 10.0.1.0/24, which overlaps id["a"]`,
	`{"a":"10.0.0.1/24"}`:                               "has host bits set",
	`10.0.0.0/24`:                                       "not a JSON object",
}

var numberIDs = map[string]string{
	`{"a":1,"b":"-2"}`: "map[a:1 b:-2]",
	`{}`:               "map[]",
	`{"a":1,"a":2}`:    `id["a"] is there twice`,
	`{"a":1,"b":1}`:    `id["b"] is 1, and so is id["a"]`,
	`{"a":1.5}`:        "not a whole number",
	`{"a":null}`:       "not a JSON object",
	`{"a":1} x`:        "not a JSON object",
	`{"a":1`:           "not a JSON object",
	`{a:1}`:            "not a JSON object",
}

var hostIDs = map[string]string{
	`{"a":"10.0.0.5 ","b":"2001:DB8::5"}`: "map[a:10.0.0.5 b:2001:db8::5]",
	`{"a":"10.0.0.5","b":"10.0.0.5"}`:     `id["b"] is 10.0.0.5, and so is id["a"]`,
	`{"a":"10.0.0.5/32"}`:                 "has a prefix length",
}

var zoneIDs = map[string]string{
	`{"a":"e\u0301","b":"\u00e9","c":1}`: "map[a:é b:é c:1]",
	`{"a":" "}`:                          `id["a"] is empty`,
}

func TestImportIDs(t *testing.T) {
	for id, want := range subnetIDs {
		expect(t, id, spellImport(Subnets.Import(id)), want)
	}
	for id, want := range numberIDs {
		expect(t, id, spellImport(Numbers.Import(id)), want)
	}
	for id, want := range hostIDs {
		expect(t, id, spellImport(Hosts.Import(id)), want)
	}
	for id, want := range zoneIDs {
		expect(t, id, spellImport(Zones.Import(id)), want)
	}
}

func spellImport[V comparable](ledger Ledger[V], faults *fault.List) string {
	if faults.Any() {
		return faults.String()
	}
	return fmt.Sprint(ledger.Assigned)
}

func FuzzImportID(f *testing.F) {
	for _, ids := range []map[string]string{subnetIDs, numberIDs, hostIDs, zoneIDs} {
		for id := range ids {
			f.Add(id)
		}
	}
	f.Fuzz(func(t *testing.T, id string) {
		survivesExport(t, id, Subnets.Import)
		survivesExport(t, id, Numbers.Import)
		survivesExport(t, id, Hosts.Import)
		survivesExport(t, id, Zones.Import)
	})
}

// survivesExport requires of an accepted id that it is JSON, and that the JSON of its result imports alike.
func survivesExport[V comparable](t *testing.T, id string, parse func(string) (Ledger[V], *fault.List)) {
	ledger, faults := parse(id)
	if faults.Any() {
		return
	}
	exported, err := json.Marshal(ledger.Assigned)
	if again, faults := parse(string(exported)); err != nil || !json.Valid([]byte(id)) || faults.Any() || !maps.Equal(again.Assigned, ledger.Assigned) {
		t.Fatalf("%q gave %s, and that gave %v %s", id, exported, again.Assigned, faults)
	}
}

func TestTheImportChecksFollowARename(t *testing.T) {
	imported := Ledger[int64]{Assigned: map[string]int64{"a": 5, "b": 6}, Imported: true}
	plan := func(pinned map[string]int64, keys ...string) string {
		request := NumberRequest{Keys: keys, Min: 1, Max: 9, Step: 1, Pinned: pinned}
		return spell(Plan(imported, Config[int64]{Request: request, Renamed: map[string]string{"a": "x"}}))
	}
	expect(t, "a renamed key is not dropped", plan(nil, "x", "b"), "map[b:6 x:5] [] [] []")
	expect(t, "another may not be", plan(nil, "x"), `the import gave "b" 6, and the configuration would drop it`)
	expect(t, "and it may not change", plan(map[string]int64{"x": 7}, "x", "b"), `the import gave "x" 5, and the configuration would change it to 7`)
}
