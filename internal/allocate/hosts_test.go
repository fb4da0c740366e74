package allocate

import (
	"net/netip"
	"strings"
	"testing"
)

func TestHostRules(t *testing.T) {
	hosts := func(network, keys string) HostRequest {
		return HostRequest{Network: block(network), Keys: strings.Fields(keys), SkipFirst: 4, SkipLast: 2}
	}
	check := func(rule, want string, requests ...HostRequest) {
		t.Helper()
		expect(t, rule, after(t, requests...), want)
	}
	const small = "10.0.0.0/29"
	check("bytewise, after the skip", "map[B:10.0.0.4 a:10.0.0.5] []", hosts(small, "a B"))
	check("no room", `10.0.0.0/29 has no room for "c": no address from 10.0.0.4 to 10.0.0.5 is free. Widen`, hosts(small, "a b c"))
	check("what is given up is not handed on at once", `such as the 10.0.0.4 of "a"`, hosts(small, "a b"), hosts(small, "b c"))
	check("but later", "map[b:10.0.0.5 c:10.0.0.4] []", hosts(small, "a b"), hosts(small, "b"), hosts(small, "b c"))
	check("too small for its skips", `leave none of its addresses for "a". Choose a larger network, or skip fewer`, hosts("10.0.0.0/31", "a"))
	check("a /31 with no skips, at the end of all addresses", `no room for "c": no address from 255.255.255.254 to 255.255.255.255`, HostRequest{Network: block("255.255.255.254/31"), Keys: []string{"a", "b", "c"}})

	gateway := hosts(small, "gw")
	gateway.Pinned = map[string]netip.Addr{"gw": netip.MustParseAddr("10.0.0.1")}
	check("a pin may be skipped", "map[gw:10.0.0.1]", gateway)
	check("but not lose its pin", `skip_first is 4, which skips 10.0.0.1, the address of "gw"`, gateway, hosts(small, "gw"))

	vast := hosts("2001:db8::/32", "a")
	vast.SkipFirst, vast.Reserved = MaxNumber, []netip.Prefix{block("2001:db8::/33")}
	check("IPv6 is not enumerated", "map[a:2001:db8:8000::]", vast)
}
