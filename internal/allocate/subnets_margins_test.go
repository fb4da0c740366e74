package allocate

import (
	"net/netip"
	"testing"
)

func TestWhatAMarginCovers(t *testing.T) {
	margins := newMargins([]netip.Prefix{block("10.0.0.0/21"), block("10.0.8.0/21")}, 8)
	margins.add(block("10.0.1.0/24"))
	for rule, c := range map[string]struct {
		free     string
		headroom int
		want     bool
	}{
		"no headroom is no margin":         {"10.0.0.0/24", 0, false},
		"a margin is aligned":              {"10.0.0.0/24", 1, true},
		"so the next block may be outside": {"10.0.2.0/24", 1, false},
		"each bit doubles it":              {"10.0.2.0/24", 2, true},
		"it may fill its range":            {"10.0.7.0/24", 8, true},
		"but reaches into no other":        {"10.0.8.0/24", 8, false},
	} {
		if got := margins.cover(block(c.free), c.headroom); got != c.want {
			t.Errorf("%s: got %t", rule, got)
		}
	}
}
