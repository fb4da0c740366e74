// Package cidrs does address arithmetic, for IPv4 and IPv6 alike.
package cidrs

import (
	"math/big"
	"net"
	"net/netip"
	"regexp"
	"strings"

	"github.com/apparentlymart/go-cidr/cidr"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// Text that is not even an attempt at an address may be anything, a secret too, and is not quoted.
var addressLike = regexp.MustCompile(`^(\d{1,3}(\.\d{0,3}){1,4}|[[:xdigit:]]{0,4}(:[[:xdigit:].]{0,15}){2,8})(/\d*)?$`)

// ParseBase reads a CIDR and clears its host bits. Spaces around it are fine.
func ParseBase(place *fault.Place, text string) (netip.Prefix, *fault.Fault) {
	prefix, f := parse(place, text)
	return prefix.Masked(), f
}

// Parse reads a CIDR that has no host bits set. Spaces around it are fine.
func Parse(place *fault.Place, text string) (netip.Prefix, *fault.Fault) {
	prefix, f := parse(place, text)
	if f == nil && prefix != prefix.Masked() {
		return netip.Prefix{}, fault.At(place, "is %s, which has host bits set. Write %s if that block is meant.", prefix, prefix.Masked())
	}
	return prefix, f
}

func parse(place *fault.Place, text string) (netip.Prefix, *fault.Fault) {
	const remedy = "Write an address and a prefix length, such as 10.0.0.0/24 or 2001:db8::/64."
	text = strings.TrimSpace(text)
	switch prefix, err := netip.ParsePrefix(text); {
	case err == nil && prefix.Addr().Is4In6():
		return netip.Prefix{}, fault.At(place, "is %s, an IPv4 block in IPv6 form. Write it as IPv4.", prefix)
	case err == nil:
		return prefix, nil
	case addressLike.MatchString(text):
		return netip.Prefix{}, fault.At(place, "is %q, which is not a CIDR. %s", text, remedy)
	default:
		return netip.Prefix{}, fault.At(place, "is not a CIDR. %s", remedy)
	}
}

// Holds reports whether all of inner is in outer.
func Holds(outer, inner netip.Prefix) bool {
	return outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())
}

// Resize gives the block of another length that holds a block's first address.
func Resize(block netip.Prefix, length int) netip.Prefix {
	return netip.PrefixFrom(block.Addr(), length).Masked()
}

// Subnet gives a block of base by its number, as the engines' cidrsubnet does. It reports false if
// base has no such block.
func Subnet(base netip.Prefix, length int, netnum *big.Int) (netip.Prefix, bool) {
	if length < base.Bits() || netnum.Sign() < 0 {
		return netip.Prefix{}, false
	}
	network := &net.IPNet{IP: base.Addr().AsSlice(), Mask: net.CIDRMask(base.Bits(), base.Addr().BitLen())}
	block, err := cidr.SubnetBig(network, length-base.Bits(), netnum)
	if err != nil {
		return netip.Prefix{}, false
	}
	addr, ok := netip.AddrFromSlice(block.IP)
	return netip.PrefixFrom(addr, length), ok
}

// Halves splits a block that has more than one address.
func Halves(block netip.Prefix) [2]netip.Prefix {
	bytes, bit := block.Addr().AsSlice(), block.Bits()
	bytes[bit/8] |= 0x80 >> (bit % 8)
	upper, _ := netip.AddrFromSlice(bytes)
	return [2]netip.Prefix{netip.PrefixFrom(block.Addr(), bit+1), netip.PrefixFrom(upper, bit+1)}
}
