package allocate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// after applies requests in turn from nothing, and spells the last answer.
func after[V comparable, R Request[V]](t *testing.T, requests ...R) string {
	t.Helper()
	var ledger Ledger[V]
	last := len(requests) - 1
	for _, request := range requests[:last] {
		outcome, faults := Plan(ledger, Config[V]{Request: request})
		if ledger = outcome.Ledger; faults.Any() {
			t.Fatal(faults)
		}
	}
	return spell(Plan(ledger, Config[V]{Request: requests[last]}))
}

// spell gives the faults of a plan, or else its assignments, releases, pending keys and warnings.
func spell[V comparable](outcome Outcome[V], faults *fault.List) string {
	if faults.Any() {
		return faults.String()
	}
	return fmt.Sprint(outcome.Assigned, outcome.Released, outcome.Pending, outcome.Warnings)
}

func expect(t *testing.T, rule, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%s:\nwant %s\n got %s", rule, want, got)
	}
}

func manyKeys(count int) []string {
	keys := make([]string, count)
	for i := range keys {
		keys[i] = fmt.Sprintf("k%05d", i)
	}
	return keys
}

func TestReleasedKeepsTheLatest(t *testing.T) {
	var ledger Ledger[int64]
	for _, step := range []struct{ keys, released int }{{300, 0}, {150, 150}, {150, 150}, {149, 100}} {
		outcome, faults := Plan(ledger, Config[int64]{Request: NumberRequest{Keys: manyKeys(step.keys), Max: 1000, Step: 1}})
		if ledger = outcome.Ledger; faults.Any() || len(ledger.Released) != step.released {
			t.Fatalf("with %d keys, %d are released: %s", step.keys, len(ledger.Released), faults)
		}
	}
	if first, last := ledger.Released[0], ledger.Released[99]; first.Key != "k00201" || last.Key != "k00149" {
		t.Errorf("released runs from %v to %v", first, last)
	}
}

func TestKeyLimit(t *testing.T) {
	request := NumberRequest{Keys: manyKeys(10_000), Max: 1e9, Step: 10, Ordered: true}
	expect(t, "at the limit", after(t, request), "k09999:100000]")
	request.Pinned = map[string]int64{"one more": 1}
	expect(t, "past it", after(t, request), "10,001 keys, and the limit is 10,000")
}

func TestUnknownArguments(t *testing.T) {
	prior := Ledger[int64]{Assigned: map[string]int64{"a": 10, "b": 20}, Order: []string{"a", "b"}}
	plan := func(prior Ledger[int64], keys string, pinned map[string]int64, unknown Unknown) string {
		outcome, faults := Plan(prior, Config[int64]{Request: NumberRequest{Keys: strings.Fields(keys), Pinned: pinned, Ordered: true}, Unknown: unknown})
		return fmt.Sprint(faults, outcome.Assigned, outcome.Pending, outcome.Partial, outcome.KeysUnknown)
	}
	bound, keySet := Unknown{Arguments: []string{"max"}}, Unknown{Arguments: []string{"keys"}, KeySet: "keys"}
	expect(t, "existing and pinned keys stay known", plan(prior, "a x", map[string]int64{"p": 5}, bound), "map[a:10 p:5] [x] true false")
	expect(t, "unknown keys of a new allocation", plan(Ledger[int64]{}, "", nil, keySet), "map[] [] true true")
	expect(t, "unknown keys", plan(prior, "", nil, keySet), `cannot tell what becomes of "a" and "b"`)
	expect(t, "an unknown pin", plan(prior, "a b", nil, Unknown{Arguments: []string{"pinned"}, Keys: map[string]string{"b": "pinned"}}), `pinned["b"] is not known until apply`)
	expect(t, "a new pin", plan(prior, "a b", map[string]int64{"b": 30}, bound), `"b" is pinned anew while max is not known`)
	expect(t, "a reordering", plan(prior, "b a", nil, bound), `"a" is moved in the list while max is not known`)
}

func TestRenames(t *testing.T) {
	type names = map[string]string
	prior := Ledger[int64]{Assigned: map[string]int64{"a": 5, "b": 6}, Released: []Release[int64]{{"a", 9}}}
	plan := func(keys string, renames names, pinned map[string]int64, unknown Unknown) string {
		request := NumberRequest{Keys: strings.Fields(keys), Min: 1, Max: 9, Step: 1, Pinned: pinned}
		return spell(Plan(prior, Config[int64]{Request: request, Renamed: renames, Unknown: unknown}))
	}
	for rule, c := range map[string]struct {
		keys    string
		renames names
		want    string
	}{
		"the new key takes over, in released too": {"x b", names{"a": "x"}, "map[b:6 x:5] [{x 9}] [] []"},
		"a chain is followed":                     {"y b", names{"a": "x", "x": "y"}, "map[b:6 y:5] [{y 9}] [] []"},
		"as far as the first listed key":          {"x y b", names{"a": "x", "x": "y"}, "map[b:6 x:5 y:1]"},
		"a swap does nothing":                     {"a b", names{"a": "b", "b": "a"}, "map[a:5 b:6] [{a 9}] [] []"},
		"an old key that is still listed stays":   {"a b x", names{"a": "x"}, "map[a:5 b:6 x:1] [{a 9}] [] []"},
		"a misspelt new key":                      {"x b", names{"a": "z"}, `"a" gives up 5: "z" is not one of the keys`},
		"a circle":                                {"b", names{"a": "x", "x": "y", "y": "x"}, `"a" gives up 5`},
		"a new key that has a number":             {"b", names{"a": "b"}, `"a" gives up 5: "b" already has 6`},
		"two keys to one":                         {"x", names{"a": "x", "b": "y", "y": "x"}, `"a" and "b" are both renamed to "x"`},
	} {
		expect(t, rule, plan(c.keys, c.renames, nil, Unknown{}), c.want)
	}
	expect(t, "a pin left behind", plan("x b", names{"a": "x"}, map[string]int64{"a": 5}, Unknown{}), `"a" is still in pinned, so "x" does not get its 5`)
	expect(t, "beside an unknown", plan("x b y", names{"a": "x"}, nil, unknownIn("max")), "map[b:6 x:5] [] [y] []")
	expect(t, "unknown, with every key listed", plan("a b x", nil, nil, unknownIn("renamed")), "map[a:5 b:6] [] [x] []")
	expect(t, "unknown, with a key gone", plan("x b", nil, nil, unknownIn("renamed")), `renamed is not known until apply, so the plan cannot tell what becomes of "a"`)
}

func TestProviderRenames(t *testing.T) {
	type entries = []ProviderRename[int64]
	prior := Ledger[int64]{Assigned: map[string]int64{"a": 5, "b": 6}}
	for rule, c := range map[string]struct {
		keys    string
		own     map[string]string
		entries entries
		want    string
	}{
		"the new key takes over":                  {"x b", nil, entries{{"a", "x", 5}}, "map[b:6 x:5] [] [] []"},
		"not where the old key holds another":     {"x b", nil, entries{{"a", "x", 6}}, "map[b:6 x:1] [{a 5}] [] []"},
		"nor where it is still listed":            {"a b x", nil, entries{{"a", "x", 5}}, "map[a:5 b:6 x:1] [] [] []"},
		"a chain is followed":                     {"y b", nil, entries{{"x", "y", 5}, {"a", "x", 5}}, "map[b:6 y:5] [] [] []"},
		"and into the allocation's own entries":   {"y b", map[string]string{"x": "y"}, entries{{"a", "x", 5}}, "map[b:6 y:5] [] [] []"},
		"a circle ends":                           {"b", nil, entries{{"a", "x", 5}, {"x", "y", 5}, {"y", "x", 5}}, "map[b:6] [{a 5}]"},
		"an entry for another allocation is idle": {"x b", nil, entries{{"a", "q", 5}, {"a", "x", 5}}, "map[b:6 x:5] [] [] []"},
		"so is an outdated one of its own":        {"x b", map[string]string{"a": "q"}, entries{{"a", "x", 5}}, "map[b:6 x:5] [] [] []"},
		"both may say the same":                   {"x b", map[string]string{"a": "x"}, entries{{"a", "x", 5}}, "map[b:6 x:5] [] [] []"},
		"but may not disagree":                    {"x y b", map[string]string{"a": "y"}, entries{{"a", "x", 5}}, `"a" is renamed to "x" and "y"`},
		"a misspelt new key":                      {"x b", nil, entries{{"a", "z", 5}}, `"a" gives up 5: "z" is not one of the keys`},
	} {
		request := NumberRequest{Keys: strings.Fields(c.keys), Min: 1, Max: 9, Step: 1}
		expect(t, rule, spell(Plan(prior, Config[int64]{Request: request, Renamed: c.own, ProviderRenames: c.entries})), c.want)
	}

	unknown := func(keys ...string) string {
		request := NumberRequest{Keys: keys, Min: 1, Max: 9, Step: 1}
		return spell(Plan(prior, Config[int64]{Request: request, Unknown: Unknown{ProviderRenames: true}}))
	}
	expect(t, "unknown, with every key listed", unknown("a", "b", "x"), "map[a:5 b:6 x:1] [] [] []")
	expect(t, "unknown, with a key gone", unknown("b", "x"), `the provider's renamed setting is not known until apply, so the plan cannot tell what becomes of "a"`)
}

func TestRevertedRenames(t *testing.T) {
	type names = map[string]string
	for rule, c := range map[string]struct {
		applied, configured names
		keys, want          string
	}{
		"the old key takes its number back":      {names{"a": "x"}, nil, "a", "map[a:5] [{a 9}] [] []"},
		"not while the entry is there":           {names{"a": "x"}, names{"a": "x"}, "a", "map[a:1] [{x 9} {x 5}]"},
		"nor while the new key is":               {names{"a": "x"}, nil, "a x", "map[a:1 x:5]"},
		"two renames are reverted at once":       {names{"a": "b", "b": "x"}, nil, "a", "map[a:5]"},
		"or only the last":                       {names{"a": "b", "b": "x"}, names{"a": "b"}, "b", "map[b:5]"},
		"the nearer of a chain takes it":         {names{"a": "b", "b": "x"}, nil, "a b", "map[a:1 b:5]"},
		"an entry for the new key comes first":   {names{"a": "x"}, names{"x": "y"}, "a y", "map[a:1 y:5]"},
		"two old keys cannot both take it back":  {names{"a": "x", "b": "x"}, nil, "a b", `"a" and "b" were each renamed to "x" and are back`},
		"unless an entry says which of them may": {names{"a": "x", "b": "x"}, names{"x": "b"}, "a b", "map[a:1 b:5]"},
	} {
		prior := Ledger[int64]{Assigned: map[string]int64{"x": 5}, Released: []Release[int64]{{"x", 9}}, Renamed: c.applied}
		request := NumberRequest{Keys: strings.Fields(c.keys), Min: 1, Max: 9, Step: 1}
		expect(t, rule, spell(Plan(prior, Config[int64]{Request: request, Renamed: c.configured})), c.want)
	}
}

func TestAWarningAboutManyKeysCountsThem(t *testing.T) {
	prior, renames := Ledger[string]{Assigned: map[string]string{}}, map[string]string{}
	for _, key := range manyKeys(25) {
		prior.Assigned[key], renames[key] = "x", "typo"
	}
	got := spell(Plan(prior, Config[string]{Request: ZoneRequest{}, Renamed: renames}))
	expect(t, "in the summary", got, `No rename for "k00000" and 24 more`)
	expect(t, "after the lines", got, "\"k00019\" gives up x: \"typo\" is not one of the keys\n  and 5 more\n")
}

func TestNullArguments(t *testing.T) {
	prior := Ledger[int64]{Assigned: map[string]int64{"a": -5, "b": 6}, Order: []string{"a", "b"}}
	plan := func(null, keys string, pinned map[string]int64) string {
		request := NumberRequest{Keys: strings.Fields(keys), Min: -MaxNumber, Max: 9, Step: 1, Pinned: pinned, Ordered: true}
		return spell(Plan(prior, Config[int64]{Request: request, Null: []string{null}}))
	}
	expect(t, "keys that stay, go or are pinned need no bound", plan("min", "a x", map[string]int64{"x": 7}), "map[a:-5 x:7] [{b 6}]")
	expect(t, "a new key does", plan("min", "x a b", nil), `min is null, and is needed for "x"`)
	expect(t, "and so does a reordering", plan("min", "b a", nil), `min is null, and is needed for "a"`)
	expect(t, "a null list drops no key", plan("keys", "", map[string]int64{"b": 6}), `keys is null, and is needed for "a"`)
}
