package identity

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"Hub/Web":                 "hub web",
		" a  to b ":               "a to b",
		"c++":                     "c++",
		"backup-2026-01-07":       "backup 2026-01-07",
		"07.01.2026/full":         "07.01.2026 full",
		"2026-01":                 "2026-01",
		"1024-2048":               "1024 2048",
		"allow-10.0.1.0/24-ssh":   "allow 10.0.1.0/24 ssh",
		"dns:10.0.0.53":           "dns 10.0.0.53",
		"fd00:1::/64 to fd00::53": "fd00:1::/64 to fd00::53",
		"tcp:22:443":              "tcp 22 443",
		"pool-1.29":               "pool 1.29",
		"app_v1.2.3":              "app v1.2.3",
		"1.2x":                    "1 2x",
		"2-0-disk":                "2 0 disk",
	} {
		if got := Join(Tokens(text)); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestCompare(t *testing.T) {
	for keys, want := range map[[2]string]Relation{
		{"hub/web", "hub/web"}:           Same,
		{"hub-web", "Hub/Web"}:           Respelt,
		{"10.0.1.0/24", "10-0-1-0_24"}:   Respelt,
		{"ann.lee", "mary.ann.lee"}:      Alike,
		{"acme-editor", "editor"}:        Alike,
		{"dev/bakcups", "dev/backups"}:   Alike,
		{"hub-web", "hubweb"}:            Alike,
		{"hub-web", "web/hub"}:           Different,
		{"2026-01-07", "2026-07-01"}:     Different,
		{"2026-01", "2026-01-07"}:        Different,
		{"10.0.1.0/24", "10.1.0.0/24"}:   Different,
		{"eu-west-1a", "eu-west-1c"}:     Different,
		{"8080", "8081"}:                 Different,
		{"pool-1", "pool-10"}:            Different,
		{"shop", "workshop"}:             Different,
		{"c++", "c#"}:                    Different,
		{"", "a"}:                        Different,
		{"james.taylor", "taylor.james"}: Different,
	} {
		if got, back := Compare(keys[0], keys[1]), Compare(keys[1], keys[0]); got != want || back != want {
			t.Errorf("%q gives %d and %d, want %d", keys, got, back, want)
		}
	}
}

func TestFind(t *testing.T) {
	for text, want := range map[string][]int{"shop/web": {0}, "workshop": nil, "shop to shop": {0, 8}, "shops/shop": {6}} {
		if got := Find(text, "shop"); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}

func keyed(keys string) []moves.Address {
	var all []moves.Address
	for key := range strings.FieldsSeq(keys) {
		all = append(all, moves.Address{{Kind: "t", Name: "r", Repeat: moves.ForEach, Key: key}})
	}
	return all
}

// Each row gives the names and indexes of the last prior key, and its core.
func TestPositions(t *testing.T) {
	for name, test := range map[string]struct{ prior, planned, want string }{
		"indexes as keys":             {"0 1 2", "a b c", "[] [2] #2"},
		"a number in a word":          {"subnet1 subnet2", "web db", "[subnet] [2] subnet#2"},
		"each name has its index":     {"ann-0 bob-1 cy-2", "ann-0 cy-1", "[cy] [2] cy#"},
		"two lists":                   {"0-0-small 0-1-small 1-0-disk", "small-0 small-1 disk-0", "[disk] [1 0] disk#0"},
		"keys of different lengths":   {"web-0 big-web-1 web-1", "", "[web] [1] web#1"},
		"a list of one":               {"web-0", "web", "[web] [0] web#"},
		"a list that shrinks to one":  {"node-1 node-2", "node-1", "[node] [2] node#2"},
		"another format with numbers": {"0 1", "us-east-1 us-west-2", "[] [1] #1"},
		"names that share a number":   {"bob-0 ann-0", "bob-0 ann-1", "[ann] [0] ann#0"},
		"a rotation":                  {"key-0 key-1", "key-1 key-2", "[key 1] [] key 1#"},
		"a gap on the other side":     {"node-1 node-2 node-3", "node-1 node-3 node-4", "[node 3] [] node 3#"},
		"a 1 that all share":          {"eu-west-1 us-east-1", "", "[us east 1] [] us east 1#"},
		"ports":                       {"80 443", "", "[443] [] 443#"},
		"versions":                    {"app-v1 app-v2", "", "[app v2] [] app v2#"},
		"a lone 0 among names":        {"admin tier-0", "", "[tier 0] [] tier 0#"},
	} {
		prior := keyed(test.prior)
		id := NewReader(prior, keyed(test.planned)).Prior(prior[len(prior)-1])
		if got := fmt.Sprint(id.Names, id.Indexes, " ", id.Core); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func pair(t *testing.T, from, to string) (*Identity, *Identity) {
	t.Helper()
	was, err := moves.ParseAddress(from)
	if err != nil {
		t.Fatal(err)
	}
	is, err := moves.ParseAddress(to)
	if err != nil {
		t.Fatal(err)
	}
	r := NewReader([]moves.Address{was}, []moves.Address{is})
	return r.Prior(was), r.Planned(is)
}

func TestLabels(t *testing.T) {
	for _, test := range []struct {
		from, to                     string
		renamed, renumbered, oneStem bool
	}{
		{from: `t.db`, to: `module.m.t.db`},
		{from: `t.admin`, to: `t.user["admin"]`},
		{from: `t.db`, to: `t.main`, renamed: true},
		{from: `t.subnet_1`, to: `t.subnet["web"]`, renamed: true},
		{from: `t.key_v1`, to: `t.key_v2`, renamed: true, renumbered: true, oneStem: true},
		{from: `module.db.t.a`, to: `module.db2.t.a`, renamed: true, renumbered: true, oneStem: true},
		{from: `t.key["2026-01-07"]`, to: `t.key["2026-07-01"]`, oneStem: true},
	} {
		from, to := pair(t, test.from, test.to)
		got := [3]bool{IsRenamed(from, to), IsRenumbered(from, to), from.Stem() == to.Stem()}
		if got != [3]bool{test.renamed, test.renumbered, test.oneStem} {
			t.Errorf("%s to %s gives %v", test.from, test.to, got)
		}
	}
}

func TestACountOfOneIsNoIndex(t *testing.T) {
	from, to := pair(t, `module.m["a"].t.this[0]`, `t.this["a"]`)
	if from.Core != to.Core || from.NeedsIndex || !from.IsPositionalAt(1) {
		t.Errorf("got %+v and %+v", from, to)
	}
}
