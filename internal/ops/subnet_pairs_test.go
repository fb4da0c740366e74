package ops

import "testing"

func TestSubnetPairs(t *testing.T) {
	in := func(base, subnets string) string {
		return `{ n = { base_cidr_block = ` + base + `, subnets = ` + subnets + ` } }`
	}
	placed := func(base, subnet, block, length string) testCase {
		return testCase{
			args: in(base, `{ s = `+subnet+` }`) + `, { value = { block = "cidr_block", length = "prefix_length" } }`,
			want: `{ "n/s" = { block = ` + block + `, length = ` + length + ` } }`,
		}
	}
	const v4, number = `"10.0.0.0/16"`, `not_null(unknown_like(1))`
	refused := func(subnet string, texts ...string) testCase {
		return testCase{args: in(v4, `{ s = `+subnet+` }`), says: texts}
	}
	cases{
		"the outputs of hashicorp/subnets/cidr": {
			args: `{ n = { base_cidr_block = "10.0.0.9/16", networks = [{ name = null, new_bits = 8, cidr_block = null }, { name = "s", new_bits = 8, cidr_block = "10.0.1.0/24" }] } }`,
			want: `{ "n/s" = { network_key = "n", network = { base_cidr_block = "10.0.0.9/16" }, subnet_key = "s", subnet = { name = "s", new_bits = 8, cidr_block = "10.0.1.0/24" },
			                   cidr_block = "10.0.1.0/24", base_cidr_block = "10.0.0.0/16", prefix_length = 24 } }`,
		},
		"a CIDR with spaces":               placed(v4, `" 10.0.1.0/24 "`, `"10.0.1.0/24"`, `24`),
		"netnum and new_bits":              placed(v4, `{ netnum = 8, new_bits = 10 }`, `"10.0.2.0/26"`, `26`),
		"CSV cells":                        placed(v4, `{ cidr_block = "", netnum = " 8", new_bits = null, prefix_length = "26" }`, `"10.0.2.0/26"`, `26`),
		"IPv6 in canonical form":           placed(`"2001:DB8::/32"`, `"2001:0db8:0:1::/64"`, `"2001:db8:0:1::/64"`, `64`),
		"a netnum past 64 bits":            placed(`"2001:db8::/32"`, `{ netnum = 18446744073709551616, prefix_length = 128 }`, `"2001:db8:0:1::/128"`, `128`),
		"an unknown base":                  placed(`id`, `{ netnum = 1, prefix_length = 24 }`, `id`, `24`),
		"and new_bits":                     placed(`id`, `{ netnum = 1, new_bits = 8 }`, `id`, number),
		"and a CIDR":                       placed(`id`, `"10.0.1.0/24"`, `"10.0.1.0/24"`, `24`),
		"an unknown netnum":                placed(v4, `{ netnum = unknown, new_bits = 8 }`, `id`, `24`),
		"an unknown subnet":                placed(v4, `unknown`, `id`, number),
		"unknown subnets":                  {args: in(v4, `unknown`), want: `unknown`},
		"lists with names":                 {args: `[null, { name = "n", base_cidr_block = ` + v4 + `, networks = null, subnets = [{ name = "s", cidr_block = "10.0.0.0/24" }] }]`, keys: "n/s"},
		"nulls give no entries":            {args: `{ a = null, b = { subnets = null }, c = { base_cidr_block = null, networks = [] } }`, want: `{}`},
		"where leaves out unknown subnets": {args: `{ n = { on = false, base_cidr_block = id, subnets = unknown } }, { where = "network.on" }`, want: `{}`},
		"where on a name in a list":        {args: in(v4, `[{ name = "s", cidr_block = "10.0.0.0/24" }]`) + `, { where = "subnet_key" }`, keys: "n/s"},
		"a condition on what is added":     {args: in(v4, `{ a = "10.0.0.0/24", b = "10.0.2.0/23" }`) + `, { unless = { prefix_length = 24 } }`, keys: "n/b"},
		"a CIDR takes defaults, known or not": {
			args: in(v4, `{ a = "10.0.0.0/24", b = id }`) + `, { defaults = { subnet = { public = true } }, where = "subnet.public", value = "subnet" }`,
			want: `{ "n/a" = { cidr_block = "10.0.0.0/24", public = true }, "n/b" = { cidr_block = id, public = true } }`,
		},
		"a blank cell takes the default": {
			args: in(v4, `csvdecode("name,netnum,new_bits\na,1,\nb,1,4")`) + `, { defaults = { subnet = { new_bits = 8 } }, value = "cidr_block" }`,
			want: `{ "n/a" = "10.0.1.0/24", "n/b" = "10.0.16.0/20" }`,
		},

		"a CIDR is checked as an object": {args: in(v4, `{ a = "10.0.0.0/24" }`) + `, { attributes = { subnet = ["netnum"] } }`, says: says(`has the attribute "cidr_block"`)},
		"an overlap": {
			args: in(v4, `{ a = "10.0.0.0/23", b = { cidr_block = "10.0.1.0/24" } }`) + `, { where = "subnet.on?" }`,
			says: says(`networks["n"].subnets["a"] is 10.0.0.0/23`, `networks["n"].subnets["b"] is 10.0.1.0/24`),
		},
		"overlapping bases": {
			args: `{ a = { base_cidr_block = "10.0.0.0/8", subnets = {} }, b = { base_cidr_block = ` + v4 + `, subnets = null } }, { disjoint = true }`,
			says: says(`networks["a"] is 10.0.0.0/8`, `networks["b"] is 10.0.0.0/16`),
		},
		"a misspelt base does not get past disjoint": {
			args: `{ a = { base_cidr_block = "10.0.0.0/8", subnets = {} }, b = { base_cidr_blok = ` + v4 + `, subnets = null } }, { disjoint = true }`,
			says: says(`networks["b"] has no attribute "base_cidr_block", but has "base_cidr_blok"`),
		},
		"host bits":              refused(`"10.0.1.5/24"`, "has host bits set. Write 10.0.1.0/24"),
		"outside the base":       refused(`"10.1.0.0/24"`, "outside its network's base, 10.0.0.0/16"),
		"another family":         refused(`"2001:db8::/64"`, "outside its network's base"),
		"a malformed CIDR":       refused(`"10.0.1/24"`, `is "10.0.1/24", which is not a CIDR`),
		"text that is no CIDR":   refused(`"s3cret"`, `subnets["s"] is not a CIDR`),
		"a number":               refused(`24`, "is a number. Write a CIDR"),
		"a null subnet":          refused(`null`, `subnets["s"] is null`),
		"a size alone":           refused(`{ new_bits = 8 }`, "stablekeys_subnet_allocation"),
		"a misspelt attribute":   refused(`{ cidr_blok = "s3cret" }`, `has no attribute "cidr_block", but has "cidr_blok"`),
		"both sizes":             refused(`{ netnum = 0, new_bits = 8, prefix_length = 24 }`, "has both new_bits and prefix_length"),
		"a size that is too big": refused(`{ netnum = 0, prefix_length = 8 }`, "prefix_length is 8", "from 16 to 32"),
		"a netnum past the end":  refused(`{ netnum = 256, new_bits = 8 }`, "netnum is 256", "from 0 to 255"),
		"a negative netnum":      refused(`{ netnum = -1, new_bits = 8 }`, "netnum is -1"),
		"a size that is text":    refused(`{ netnum = "1e999999999", new_bits = 8 }`, "netnum is not a whole number"),
		"CIDRs in a list":        {args: in(v4, `["10.0.0.0/24"]`), says: says("subnets[0] is a string", "object with a name")},
		"siblings share a name":  {args: in(v4, `[{ name = "a" }, { name = "a" }]`), says: says(`two elements have the name "a"`)},
		"no base":                {args: in(`null`, `{ s = "10.0.0.0/24" }`), says: says("base_cidr_block is null or empty")},
		"no subnets":             {args: `{ n = { subnet = {} } }`, says: says(`has no attribute "subnets", but has "subnet"`)},
		"both words":             {args: `{ n = { subnets = {}, networks = [] } }`, says: says("has both subnets and networks")},
		"one module, not a map":  {args: `{ base_cidr_block = id, networks = [] }`, says: says("{ name = module.x }")},
	}.run(t, subnetPairs)
}
