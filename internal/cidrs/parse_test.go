package cidrs

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// gives requires that each text is read as a value, or refused with a message, that starts as wanted.
func gives[T netip.Addr | netip.Prefix](t *testing.T, parse func(*fault.Place, string) (T, *fault.Fault), cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		value, f := parse(fault.Root("x"), text)
		got := fmt.Sprint(value)
		if f != nil {
			got = f.String()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q:\nwant %s\n got %s", text, want, got)
		}
	}
}

func TestParse(t *testing.T) {
	gives(t, Parse, map[string]string{
		" 10.0.0.0/24\n":      "10.0.0.0/24",
		"2001:0DB8::/32":      "2001:db8::/32",
		"10.0.0.1/24":         "x is 10.0.0.1/24, which has host bits set. Write 10.0.0.0/24",
		"010.001.000.000/16":  `x is "010.001.000.000/16", which has leading zeros. Some programs read those as octal, so write 10.1.0.0/16`,
		"10.100.0.0/016":      `x is "10.100.0.0/016", which has leading zeros. Some programs read those as octal, so write 10.100.0.0/16`,
		"2001:db8::/064":      `x is "2001:db8::/064", which has leading zeros`,
		"010.0.0.256/24":      `x is "010.0.0.256/24", which is not a CIDR`,
		"10.0.0.0":            `x is "10.0.0.0", which is not a CIDR`,
		"::ffff:10.0.0.0/120": "x is ::ffff:10.0.0.0/120, an IPv4 block in IPv6 form",
		"007 s3cret":          "x is not a CIDR",
	})
	gives(t, ParseBase, map[string]string{"10.0.0.1/24": "10.0.0.0/24", "010.1.0.0/16": `x is "010.1.0.0/16", which has leading zeros`})
}

func TestParseAddr(t *testing.T) {
	gives(t, ParseAddr, map[string]string{
		"10.0.0.5\r\n":    "10.0.0.5",
		"2001:DB8:0::5":   "2001:db8::5",
		"10.0.0.5/32":     "x is 10.0.0.5/32, which has a prefix length. Write the address alone: 10.0.0.5.",
		"10.0.0.005":      `x is "10.0.0.005", which has leading zeros. Some programs read those as octal, so write 10.0.0.5`,
		"fe80::1%eth0":    "x names an interface after a %. Write the address alone: fe80::1.",
		"::ffff:10.0.0.5": "x is ::ffff:10.0.0.5, an IPv4 address in IPv6 form. Write 10.0.0.5.",
		"10.0.0":          `x is "10.0.0", which is not an IP address`,
		"s3cret":          "x is not an IP address",
	})
	gives(t, ParseBlockOrAddr, map[string]string{"10.0.0.5": "10.0.0.5/32", "::5": "::5/128", "10.0.0.8/29": "10.0.0.8/29", "10.0.0.9/29": "x is 10.0.0.9/29, which has host bits"})
}
