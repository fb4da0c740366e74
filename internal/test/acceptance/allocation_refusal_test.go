package acceptance

import "testing"

func TestBadRequestsLeaveTheStateAlone(t *testing.T) {
	refusals := map[string]map[string]args{
		subnets.resource: {
			`has no room for a /20 for "a". What is free`:                              {"prefix_lengths": "{ a = 20, b = 24, c = 24 }"},
			`pinned["x"] is 10.9.0.0/24, which is outside the base`:                    {"pinned": `{ x = "10.9.0.0/24" }`},
			`pinned["x"] is 10.0.0.0/21, which overlaps the reserved 10.0.0.0/24`:      {"pinned": `{ x = "10.0.0.0/21" }`},
			`overlaps 10.0.1.0/24, the block of "b"`:                                   {"pinned": `{ x = "10.0.1.0/25" }`},
			`does not hold 10.0.1.0/24, the block of "b"`:                              {"base_cidr_block": `"10.0.8.0/21"`},
			`reserved[0] is 10.0.0.1/24, which has host bits set`:                      {"reserved": `["10.0.0.1/24"]`},
			`prefix_lengths["a"] is 24.5. Write a whole number`:                        {"prefix_lengths": "{ a = 24.5 }"},
			`prefix_lengths["a"] is null, and the key has no pin`:                      {"prefix_lengths": "{ a = null }"},
			`pinned["x"] is null or empty, and the key is not in prefix_lengths`:       {"pinned": `{ x = "" }`},
			`secondary_cidr_blocks[0] is 10.0.0.0/8, which overlaps base_cidr_block`:   {"secondary_cidr_blocks": `["10.0.0.0/8"]`},
			`is 10.8.1.0/24, which overlaps secondary_cidr_blocks[0]`:                  {"secondary_cidr_blocks": `["10.8.0.0/16", "10.8.1.0/24"]`},
			`An allocation is all IPv4 or all IPv6`:                                    {"secondary_cidr_blocks": `["fd00::/56"]`},
			`pinned["B"] is for a key that is not in prefix_lengths, and "b" is there`: {"pinned": `{ B = "10.0.8.0/24" }`},
			`headroom_bits is -1`: {"headroom_bits": "-1"},
			`"b" cannot grow from 10.0.1.0/24 where it is: 10.0.0.0/20 would overlap the reserved 10.0.0.0/24, "c" (10.0.14.0/24) and "p" (10.0.15.0/24)`: {"prefix_lengths": "{ b = 20, c = 24 }", "pinned": "{}"},
			`"b" and "c" are both renamed to "x"`: {"prefix_lengths": "{ x = 24 }", "renamed": `{ b = "x", c = "x" }`},
		},
		hosts.resource: {
			`has no room for "z": no address from 10.0.0.4 to 10.0.0.13 is free`:                                     {"keys": `concat(["b", "c", "z"], range(6))`},
			`leave none of its addresses for "b", "c" and "p"`:                                                       {"skip_first": "14"},
			`the address of "b". Choose a network that does, move the key with a pin, or set allow_readdress = true`: {"cidr_block": `"10.1.0.0/28"`},
			`skip_last is 10, which skips 10.0.0.6, the address of "c"`:                                              {"skip_last": "10"},
			`pinned["x"] is 10.0.0.5, which is the address of "b"`:                                                   {"pinned": `{ x = "10.0.0.5" }`},
			`pinned["x"] is 10.0.0.7/32, which has a prefix length`:                                                  {"pinned": `{ x = "10.0.0.7/32" }`},
			`which has leading zeros`: {"reserved": `["10.0.0.007"]`},
		},
		zones.resource: {
			`zones does not have "y", the zone of "c". Put it back, or list it in retired`: {"zones": `["x", "z"]`},
			`pinned["b"] is "q", which is not in zones`:                                    {"pinned": `{ b = "q" }`},
			`retired[0] is "y", and so is zones[1]`:                                        {"retired": `["y"]`},
			`zones[1] is "x", and so is zones[0]`:                                          {"zones": `["x", "x"]`},
			`zones[1] is empty`:                                                            {"zones": `["x", ""]`},
		},
		numbers.resource: {
			`no room for "0", "1", "2", "3", "4", "5", "6", "7", "8" and "9" between "b" (110) and "c" (120). These entries in pinned make room`: {
				"keys": `concat(["b"], range(10), ["c", "d", "p"])`,
			},
			`keys[1] is "b", and so is keys[0]`:              {"keys": `["b", "b"]`},
			`keys[0] is null`:                                {"keys": `[null]`},
			`min is 1000, which is above max, 999`:           {"min": "1000"},
			`step is 0`:                                      {"step": "0"},
			`does not hold 110, the number of "b"`:           {"min": "115"},
			`pinned["x"] is 120, which is the number of "c"`: {"pinned": "{ x = 120 }"},
			`pinned["x"] is 900, and so is pinned["p"]`:      {"pinned": `{ p = 900, x = "900" }`},
			`pinned["b"] is not a whole number`:              {"pinned": `{ b = "high" }`},
			`"b" comes before "c" in keys`:                   {"pinned": "{ b = 125 }"},
			`That would renumber "c" and "d"`:                {"keys": `["c", "b", "x", "d", "p"]`, "pinned": "{ x = 130 }"},
		},
	}
	forEachKind(t, func(t *testing.T, k kind) {
		w := newWorkspace(t, k.allocation("this", k.start))
		w.plan()
		w.apply()
		state := read(w.WorkingDir(), "terraform.tfstate")
		for text, change := range refusals[k.resource] {
			w.write("main.tf", k.allocation("this", k.start.with(change)))
			w.refuses(text)
		}
		if read(w.WorkingDir(), "terraform.tfstate") != state {
			t.Error("the state changed")
		}
	})
}
