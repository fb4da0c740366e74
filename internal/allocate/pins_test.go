package allocate

import (
	"net/netip"
	"testing"
)

func TestPinsThatClashAreBothNamed(t *testing.T) {
	numbers := NumberRequest{Max: 9, Step: 1, Pinned: map[string]int64{"a": 5, "b": 5}}
	expect(t, "numbers", after(t, numbers), `pinned["b"] is 5, and so is pinned["a"].`)
	expect(t, "beside an unknown", spell(Plan(Ledger[int64]{}, Config[int64]{Request: numbers, Unknown: unknownIn("min")})), `and so is pinned["a"]`)

	addr := netip.MustParseAddr("10.0.0.5")
	hosts := HostRequest{Network: block("10.0.0.0/24"), Pinned: map[string]netip.Addr{"a": addr, "b": addr}}
	expect(t, "addresses", after(t, hosts), `pinned["b"] is 10.0.0.5, and so is pinned["a"].`)

	subnets := SubnetRequest{Base: block("10.0.0.0/16"), Pinned: blocks{"a": block("10.0.1.0/24"), "b": block("10.0.0.0/23")}}
	expect(t, "blocks", after(t, subnets), `pinned["b"] is 10.0.0.0/23, which overlaps 10.0.1.0/24, the block in pinned["a"].`)
}
