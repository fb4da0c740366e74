package allocate

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
)

var block = netip.MustParsePrefix

type blocks = map[string]netip.Prefix

// after applies requests in turn from nothing, and spells the last answer.
func after[V comparable, R Request[V]](t *testing.T, requests ...R) string {
	t.Helper()
	var ledger Ledger[V]
	for i, request := range requests {
		outcome, faults := Plan(ledger, Config[V]{Request: request})
		if faults.Any() && i < len(requests)-1 {
			t.Fatal(faults)
		} else if faults.Any() {
			return faults.String()
		}
		ledger = outcome.Ledger
	}
	return fmt.Sprint(ledger.Assigned, ledger.Released)
}

func expect(t *testing.T, rule, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%s:\nwant %s\n got %s", rule, want, got)
	}
}

func TestSubnetRules(t *testing.T) {
	type lengths = map[string]int
	base := block("10.0.0.0/24")
	sized := func(l lengths) SubnetRequest { return SubnetRequest{Base: base, Lengths: l} }
	check := func(rule, want string, requests ...SubnetRequest) {
		t.Helper()
		expect(t, rule, after(t, requests...), want)
	}
	check("largest first, then by key", "map[a:10.0.0.128/26 b:10.0.0.192/26 c:10.0.0.0/25] []", sized(lengths{"a": 26, "b": 26, "c": 25}))
	check("the smallest free block that fits", "map[a:10.0.0.192/27] []",
		SubnetRequest{Base: base, Lengths: lengths{"a": 27}, Reserved: []netip.Prefix{block("10.0.0.128/26")}})
	check("a key that shrinks keeps its first address", "map[a:10.0.0.0/26] [{a 10.0.0.64/26}]", sized(lengths{"a": 25}), sized(lengths{"a": 26}))
	check("and grows back", "map[a:10.0.0.0/25 b:10.0.0.128/26] []", sized(lengths{"a": 25}), sized(lengths{"a": 27, "b": 26}), sized(lengths{"a": 25, "b": 26}))
	check("a released block is the last to be given", "map[b:10.0.0.128/25 c:10.0.0.0/26] [{a 10.0.0.64/26}]", sized(lengths{"a": 25}), sized(nil), sized(lengths{"b": 25, "c": 26}))
	check("and never in the change that gives it up", `no room for a /24 for "b". Nothing is free. This change gives up 10.0.0.0/24`, sized(lengths{"a": 24}), sized(lengths{"b": 24}))
	check("but by a pin", "map[b:10.0.0.0/24] []", sized(lengths{"a": 24}), SubnetRequest{Base: base, Pinned: blocks{"b": base}})
	check("IPv6 is not enumerated", "map[a:2001:db8::/33 b:2001:db8:8000::/128] []", SubnetRequest{Base: block("2001:db8::/32"), Lengths: lengths{"a": 33, "b": 128}})

	held := sized(lengths{"a": 25})
	check("a base that no longer holds a key", `does not hold 10.0.0.0/25, the block of "a"`, held, SubnetRequest{Base: block("10.1.0.0/24"), Lengths: held.Lengths})
	check("a reservation over a key", `overlaps 10.0.0.0/25, the block of "a"`, held, SubnetRequest{Base: base, Lengths: held.Lengths, Reserved: []netip.Prefix{base}})
	check("a pin over a key", `pinned["b"] is 10.0.0.0/24, which overlaps 10.0.0.0/25, the block of "a"`, held, SubnetRequest{Base: base, Lengths: held.Lengths, Pinned: blocks{"b": base}})
	check("a pin of another length", `prefix_lengths["a"] is 25, and the key is pinned to 10.0.0.0/24`, SubnetRequest{Base: base, Lengths: held.Lengths, Pinned: blocks{"a": base}})
	check("a length past the base", "Choose from 24 to 32", sized(lengths{"a": 33}))
}

func TestNumberRules(t *testing.T) {
	ordered := func(keys string, step int64) NumberRequest {
		return NumberRequest{Keys: strings.Fields(keys), Min: 100, Max: MaxNumber, Step: step, Ordered: true}
	}
	check := func(rule, want string, requests ...NumberRequest) {
		t.Helper()
		expect(t, rule, after(t, requests...), want)
	}
	check("bytewise, from min", "map[B:-5 a:0] []", NumberRequest{Keys: []string{"a", "B"}, Min: -5, Max: 0, Step: 5})
	check("by step, or else spread", "map[a:110 b:120 c:130 w:104 x:113 y:116] []", ordered("a b", 10), ordered("w a x y b c", 10))
	check("only the key that was moved is renumbered", "map[a:110 b:120 c:104] [{c 130}]", ordered("a b c", 10), ordered("c a b", 10))
	check("a key that returns takes its own again", "map[a:110 b:120 c:130] [{x 119}]", ordered("a b c", 10), ordered("a x c", 10), ordered("a b c", 10))
	check("no gap", `no room for "x" between "b" (102) and "c" (103). These entries in pinned make room:
  "x" = 103
  "c" = 104 # renumbered from 103
`, ordered("a b c", 1), ordered("a b x c", 1))
	check("ordered is switched on", `"b" comes before "a" in keys, but their numbers are 101 and 100`,
		NumberRequest{Keys: []string{"b", "a"}, Min: 100, Max: 200, Step: 1}, ordered("b a", 10))
	check("no room", `there is no room for "b"`, NumberRequest{Keys: []string{"a", "b"}, Min: 1, Max: 1, Step: 1})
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
