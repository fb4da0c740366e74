package allocate

import (
	"net/netip"
	"strings"
	"testing"
)

const misspeltPin = "Correct the one that is misspelt"

func TestWhichPinsLookMisspelt(t *testing.T) {
	for rule, c := range map[string]struct {
		keys, pinned string
		refused      bool
	}{
		"a hyphen for an underscore":        {"ssh deny-rest", "deny_rest", true},
		"letter case":                       {"dns", "DNS", true},
		"a dropped letter":                  {"bastion", "baston", true},
		"another separator":                 {"shop/web", "shop.web", true},
		"both are listed":                   {"deny-rest deny_rest", "deny_rest", false},
		"both are pinned":                   {"deny-rest", "deny-rest deny_rest", false},
		"a key that is only pinned":         {"ssh https", "gateway", false},
		"the next of a series":              {"node-1 node-2", "node-3", false},
		"another zone":                      {"private/a", "private/b", false},
		"another short part":                {"shop/db", "shop/lb", false},
		"the same digits in other numbers":  {"10.1.11.0", "10.11.1.0", false},
		"a protocol beside its secure form": {"https", "http", false},
	} {
		request := NumberRequest{Keys: strings.Fields(c.keys), Max: 99, Step: 1, Pinned: map[string]int64{}}
		for i, key := range strings.Fields(c.pinned) {
			request.Pinned[key] = int64(50 + i)
		}
		if got := after(t, request); strings.Contains(got, misspeltPin) != c.refused {
			t.Errorf("%s: got %s", rule, got)
		}
	}
}

func TestEveryKindRefusesAMisspeltPin(t *testing.T) {
	const want = `pinned["web_a"] is for a key that is not in keys, and "web-a" is there and has no pin. ` +
		misspeltPin + `. If they are different keys, list "web_a" in keys too.`
	keys := []string{"web-a"}
	expect(t, "numbers", after(t, NumberRequest{Keys: keys, Max: 9, Step: 1, Pinned: map[string]int64{"web_a": 5}}), want)
	expect(t, "zones", after(t, ZoneRequest{Keys: keys, Zones: []string{"x"}, Pinned: map[string]string{"web_a": "x"}}), want)
	addresses := map[string]netip.Addr{"web_a": netip.MustParseAddr("10.0.0.5")}
	expect(t, "hosts", after(t, HostRequest{Keys: keys, Network: block("10.0.0.0/24"), Pinned: addresses}), want)

	subnets := SubnetRequest{Base: block("10.0.0.0/16"), Lengths: lengths{"web-a": 24}, Pinned: blocks{"web_a": block("10.0.1.0/24")}}
	expect(t, "subnets", after(t, subnets), `list "web_a" in prefix_lengths too`)
	subnets.Unsized = []string{"web_a"}
	expect(t, "a subnet is listed though its length is null", after(t, subnets), "map[web-a:10.0.0.0/24 web_a:10.0.1.0/24]")
}

func TestAMisspeltPinBesideAnUnknown(t *testing.T) {
	unknownPin := func(key string) Unknown {
		return Unknown{Arguments: []string{"pinned"}, Keys: map[string]string{key: "pinned"}}
	}
	stray := map[string]int64{"web_a": 5}
	for rule, c := range map[string]struct {
		pinned  map[string]int64
		unknown Unknown
		refused bool
	}{
		"an unknown bound changes nothing":     {stray, unknownIn("max"), true},
		"nor does the misspelt pin's value":    {nil, unknownPin("web_a"), true},
		"the listed key may turn out pinned":   {stray, unknownPin("web-a"), false},
		"an unknown key may be the pinned one": {stray, Unknown{Arguments: []string{"keys"}, KeySet: "keys"}, false},
	} {
		request := NumberRequest{Keys: []string{"web-a"}, Max: 9, Step: 1, Pinned: c.pinned}
		got := spell(Plan(Ledger[int64]{}, Config[int64]{Request: request, Unknown: c.unknown}))
		if strings.Contains(got, misspeltPin) != c.refused {
			t.Errorf("%s: got %s", rule, got)
		}
	}
}
