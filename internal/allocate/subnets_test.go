package allocate

import (
	"net/netip"
	"testing"
)

var block = netip.MustParsePrefix

type (
	blocks  = map[string]netip.Prefix
	lengths = map[string]int
)

func TestSubnetRules(t *testing.T) {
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

func TestSubnetGrowthAndRanges(t *testing.T) {
	plain := SubnetRequest{Base: block("10.0.0.0/24")}
	roomy, movable, wide := plain, plain, plain
	roomy.Headroom, movable.AllowMove, wide.Secondary = 1, true, []netip.Prefix{block("10.9.0.0/24"), block("10.8.0.0/23")}
	roomyAndWide := wide
	roomyAndWide.Headroom = 1
	moved := SubnetRequest{Base: block("10.1.0.0/24"), Secondary: wide.Secondary, Readdress: ReaddressAllowed}

	check := func(rule, want string, first SubnetRequest, before lengths, second SubnetRequest, then lengths) {
		t.Helper()
		first.Lengths, second.Lengths = before, then
		expect(t, rule, after(t, first, second), want)
	}
	two := lengths{"a": 26, "b": 26}
	check("headroom lets every key double", "map[a:10.0.0.0/25 b:10.0.0.128/25] [] [] []", roomy, two, roomy, lengths{"a": 25, "b": 25})
	check("headroom gives way when nothing else fits", "map[a:10.0.0.0/26 b:10.0.0.128/26 c:10.0.0.64/26]", roomy, two, roomy, lengths{"a": 26, "b": 26, "c": 26})
	check("changing it moves nothing", "map[a:10.0.0.0/26 b:10.0.0.64/26] []", plain, two, roomy, two)
	check("it can send a key to a secondary range", "c:10.9.0.0/26]", roomy, two, roomyAndWide, lengths{"a": 26, "b": 26, "c": 26})
	check("ranges are tried in order", "map[a:10.0.0.0/24 b:10.9.0.0/24 c:10.8.0.0/24]", plain, nil, wide, lengths{"a": 24, "b": 24, "c": 24})
	check("no room in any", `10.0.0.0/24, 10.9.0.0/24 and 10.8.0.0/23 have no room for a /23 for "b"`, plain, nil, wide, lengths{"a": 23, "b": 23})
	check("a length past them all", "does not fit the largest range, 10.8.0.0/23", plain, nil, wide, lengths{"a": 22})
	check("a move that is allowed is a warning", `"a" moves from 10.0.0.0/26 to 10.0.0.128/25: 10.0.0.0/25 would overlap "b" (10.0.0.64/26)`, plain, two, movable, lengths{"a": 25, "b": 26})
	check("and otherwise an error", `"a" cannot grow from 10.0.0.0/26 where it is: 10.0.0.0/25 would overlap "b" (10.0.0.64/26)`, plain, two, plain, lengths{"a": 25, "b": 26})
	check("which names a few neighbours", `"f" (10.0.0.40/29) and others`, plain, lengths{"a": 29, "b": 29, "c": 29, "d": 29, "e": 29, "f": 29, "g": 29}, plain, lengths{"a": 26})
	mistyped, movableAndWide := movable, wide
	mistyped.Base, movableAndWide.AllowMove = block("10.1.0.0/24"), true
	check("growth does not get past a mistyped range", `does not hold 10.0.0.0/26, the block of "a"`, plain, two, mistyped, lengths{"a": 25, "b": 25})
	check("a move stays in its range", `10.0.0.0/24 has no room for a /24 for "a", and allow_move lets no key leave its range`, wide, two, movableAndWide, lengths{"a": 24, "b": 26})
	check("where it goes before a new key", "map[0:10.9.0.0/25 a:10.0.0.128/25 b:10.0.0.64/26]", wide, two, movableAndWide, lengths{"0": 25, "a": 25, "b": 26})
	movableAndWide.Readdress = ReaddressAllowed
	check("unless it may be readdressed", `"a" moves from 10.0.0.0/26 to 10.9.0.0/24`, wide, two, movableAndWide, lengths{"a": 24, "b": 26})
	check("a range that is taken away", `does not hold 10.8.0.0/23, the block of "a". Keep a range that does, move the key with a pin, or set allow_readdress`, wide, lengths{"a": 23}, SubnetRequest{Base: block("10.0.0.0/16")}, lengths{"a": 23})
	check("readdressing moves only what no range holds", `map[a:10.1.0.0/24 b:10.9.0.0/24] [{a 10.0.0.0/24}] [] [{allow_readdress New addresses for "a" `, wide, lengths{"a": 24, "b": 24}, moved, lengths{"a": 24, "b": 24})
	check("to the other family too", `"a" moves from 10.0.0.0/26 to 2001:db8::/64`, plain, two, SubnetRequest{Base: block("2001:db8::/56"), Readdress: ReaddressAllowed}, lengths{"a": 64})
}

func TestReaddressingAnUnknownRange(t *testing.T) {
	prior := Ledger[netip.Prefix]{Assigned: blocks{"a": block("10.0.0.0/26"), "p": block("10.0.0.64/26")}}
	request := SubnetRequest{Lengths: lengths{"a": 25}, Pinned: blocks{"p": block("10.1.0.64/26")}, Readdress: ReaddressAllowed}
	config := Config[netip.Prefix]{Request: request, Unknown: unknownIn("base_cidr_block")}
	expect(t, "unpinned keys turn unknown, and pins may follow the range", spell(Plan(prior, config)), `map[p:10.1.0.64/26] [] [a] [{allow_readdress Addresses unknown until apply for "a" `)

	request.Lengths, request.Pinned = lengths{"a": 26, "p": 26}, nil
	config.Request, prior.Imported = request, true
	expect(t, "imported keys stay", spell(Plan(prior, config)), "map[a:10.0.0.0/26 p:10.0.0.64/26] [] [] []")

	request.Readdress, prior.Imported = ReaddressUnset, false
	config.Request, config.Unknown.Arguments = request, []string{"base_cidr_block", "allow_readdress"}
	expect(t, "an unknown permission is none", spell(Plan(prior, config)), `allow_readdress is not known until apply, so the plan cannot tell what becomes of "a" and "p"`)
}
