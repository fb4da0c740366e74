package cidrs

import (
	"net/netip"
	"regexp"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// ParseBase reads a CIDR and clears its host bits. Spaces around it are fine.
func ParseBase(place *fault.Place, text string) (netip.Prefix, *fault.Fault) {
	prefix, f := parsePrefix(place, text)
	return prefix.Masked(), f
}

// Parse reads a CIDR that has no host bits set. Spaces around it are fine.
func Parse(place *fault.Place, text string) (netip.Prefix, *fault.Fault) {
	prefix, f := parsePrefix(place, text)
	if f == nil && prefix != prefix.Masked() {
		return netip.Prefix{}, fault.At(place, "is %s, which has host bits set. Write %s if that block is meant.", prefix, prefix.Masked())
	}
	return prefix, f
}

// ParseAddr reads one address, with no prefix length. Spaces around it are fine.
func ParseAddr(place *fault.Place, text string) (netip.Addr, *fault.Fault) {
	text = strings.TrimSpace(text)
	if prefix, err := netip.ParsePrefix(text); err == nil {
		return netip.Addr{}, fault.At(place, "is %s, which has a prefix length. Write the address alone: %s.", prefix, prefix.Addr())
	}
	switch addr, err := netip.ParseAddr(text); {
	case err != nil:
		return netip.Addr{}, malformed(place, text, netip.ParseAddr, "an IP address", "Write one such as 10.0.0.5 or 2001:db8::5.")
	case addr.Zone() != "":
		return netip.Addr{}, fault.At(place, "names an interface after a %%. Write the address alone: %s.", addr.WithZone(""))
	case addr.Is4In6():
		return netip.Addr{}, fault.At(place, "is %s, an IPv4 address in IPv6 form. Write %s.", addr, addr.Unmap())
	default:
		return addr, nil
	}
}

// ParseBlockOrAddr reads a CIDR as Parse does, or one address as the block that holds nothing else.
func ParseBlockOrAddr(place *fault.Place, text string) (netip.Prefix, *fault.Fault) {
	if strings.Contains(text, "/") {
		return Parse(place, text)
	}
	addr, f := ParseAddr(place, text)
	return Single(addr), f
}

func parsePrefix(place *fault.Place, text string) (netip.Prefix, *fault.Fault) {
	text = strings.TrimSpace(text)
	switch prefix, err := netip.ParsePrefix(text); {
	case err != nil:
		return netip.Prefix{}, malformed(place, text, netip.ParsePrefix, "a CIDR", "Write an address and a prefix length, such as 10.0.0.0/24 or 2001:db8::/64.")
	case prefix.Addr().Is4In6():
		return netip.Prefix{}, fault.At(place, "is %s, an IPv4 block in IPv6 form. Write it as IPv4.", prefix)
	default:
		return prefix, nil
	}
}

var (
	addressLike = regexp.MustCompile(`^(\d{1,3}(\.\d{0,3}){1,4}|[[:xdigit:]]{0,4}(:[[:xdigit:].]{0,15}){2,8})(/\d*)?$`)
	// leadingZeros matches the padding of an IPv4 address's number, or of a prefix length.
	leadingZeros = regexp.MustCompile(`(^|[./])0+(\d)`)
)

// malformed is the fault of text that parse refuses. Text that is not even an attempt at an address may be
// anything, a secret too, and is not quoted.
func malformed[T netip.Addr | netip.Prefix](place *fault.Place, text string, parse func(string) (T, error), wanted, remedy string) *fault.Fault {
	if meant, err := parse(leadingZeros.ReplaceAllString(text, "$1$2")); err == nil {
		return fault.At(place, "is %q, which has leading zeros. Some programs read those as octal, so write %v if that is meant.", text, meant)
	}
	if addressLike.MatchString(text) {
		return fault.At(place, "is %q, which is not %s. %s", text, wanted, remedy)
	}
	return fault.At(place, "is not %s. %s", wanted, remedy)
}
