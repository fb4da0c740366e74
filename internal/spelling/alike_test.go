package spelling

import (
	"slices"
	"strings"
	"testing"
)

var pairs = map[string]bool{
	"active|Active":                true,
	"name|\ufeffname":              true,
	"host name|Host\u00a0Name":     true,
	"cidr_block|cidrBlock":         true,
	"cidr_block|cidr-block":        true,
	"zone_a|zonea":                 true,
	"id|ids":                       true,
	"Ports|port":                   true,
	"tag|tga":                      true,
	"public|pubilc":                true,
	"owner|ownr":                   true,
	"subnets|subnnets":             true,
	"public_ip|publik_ip":          true,
	"public_a|pubilc_a":            true,
	"größe|gröse":                  true,
	"policy|policies":              true,
	"inline_policy|InlinePolicies": true,
	"address|addresses":            true,
	"prefix|prefixes":              true,
	"branch|branches":              true,
	"child|children":               true,
	"person|people":                true,

	"policy|policy_ids":        false,
	"rout|routes":              false,
	"ser|series":               false,
	"ip|pi":                    false,
	"ip|id":                    false,
	"name|nam":                 false,
	"read|head":                false,
	"source_ip|source_id":      false,
	"sourceIp|sourceId":        false,
	"public|pbuilc":            false,
	"ipv4_cidrs|ipv6_cidrs":    false,
	"subnet|subnet2":           false,
	"port12|port21":            false,
	"zone_a|zone_b":            false,
	"subnet|subnet_a":          false,
	"subnet|subnet_s":          false,
	"http|https":               false,
	"http_port|https_port":     false,
	"http_server|https_server": false,
	"|name":                    false,
}

func TestAlike(t *testing.T) {
	for pair, want := range pairs {
		if a, b, _ := strings.Cut(pair, "|"); Alike(a, b) != want || Alike(b, a) != want {
			t.Errorf("%q: want %v", pair, want)
		}
	}
}

func TestAnIndexFindsWhatComparingWithEachFinds(t *testing.T) {
	var names []string
	for pair := range pairs {
		names = append(names, strings.Split(pair, "|")...)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	var ix Index
	for _, name := range names {
		ix.Add(name)
	}
	for _, name := range names {
		want := slices.DeleteFunc(slices.Clone(names), func(other string) bool { return !Alike(name, other) })
		if got := ix.Alike(name); !slices.Equal(got, want) {
			t.Errorf("%q: want %q, got %q", name, want, got)
		}
	}
}
