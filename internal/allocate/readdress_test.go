package allocate

import (
	"net/netip"
	"testing"
)

func TestAnUnknownRangeNeedsAChoice(t *testing.T) {
	prior := Ledger[netip.Prefix]{Assigned: blocks{"a": block("10.0.0.0/26"), "b": block("10.8.0.0/26")}}
	both := lengths{"a": 26, "b": 26}
	base := block("10.0.0.0/24")
	const secondary = "secondary_cidr_blocks"
	for rule, c := range map[string]struct {
		request       SubnetRequest
		unknown, want string
	}{
		"an unknown base":                {SubnetRequest{Lengths: both}, "base_cidr_block", `whether a range still holds "a" and "b"`},
		"a key in a known range is safe": {SubnetRequest{Base: base, Lengths: both}, secondary, `secondary_cidr_blocks is not known until apply, so the plan cannot tell whether a range still holds "b".`},
		"so is one that leaves":          {SubnetRequest{Base: base, Lengths: lengths{"a": 26, "x": 26}}, secondary, "map[a:10.0.0.0/26] [] [x] []"},
		"and one that is pinned":         {SubnetRequest{Base: base, Lengths: both, Pinned: blocks{"b": prior.Assigned["b"]}}, secondary, "b:10.8.0.0/26] [] [] []"},
		"false keeps the keys":           {SubnetRequest{Lengths: both, Readdress: ReaddressRefused}, "base_cidr_block", "map[a:10.0.0.0/26 b:10.8.0.0/26] [] [] []"},
		"known ranges are checked now":   {SubnetRequest{Base: base, Lengths: both}, "reserved", `does not hold 10.8.0.0/26, the block of "b"`},
	} {
		expect(t, rule, spell(Plan(prior, Config[netip.Prefix]{Request: c.request, Unknown: unknownIn(c.unknown)})), c.want)
	}

	hosts := func(prior Ledger[netip.Addr], readdress Readdress) string {
		request := HostRequest{Keys: []string{"a"}, Readdress: readdress}
		return spell(Plan(prior, Config[netip.Addr]{Request: request, Unknown: unknownIn("cidr_block")}))
	}
	live := Ledger[netip.Addr]{Assigned: map[string]netip.Addr{"a": netip.MustParseAddr("10.0.0.4")}}
	expect(t, "a new allocation has nothing to lose", hosts(Ledger[netip.Addr]{}, ReaddressUnset), "map[] [] [a] []")
	expect(t, "the error explains false", hosts(live, ReaddressUnset), "write allow_readdress = false. The keys stay")
	expect(t, "and true", hosts(live, ReaddressUnset), "write allow_readdress = true. The keys follow")
	expect(t, "false keeps hosts too", hosts(live, ReaddressRefused), "map[a:10.0.0.4] [] [] []")
}
