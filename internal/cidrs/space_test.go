package cidrs

import (
	"net/netip"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// smallBlocks draws from sixteen addresses of each family, so that blocks often overlap.
var smallBlocks = rapid.Custom(func(t *rapid.T) netip.Prefix {
	addr := netip.MustParseAddr(rapid.SampledFrom([]string{"10.0.0.0", "a00::"}).Draw(t, "family"))
	for range rapid.IntRange(0, 15).Draw(t, "offset") {
		addr = addr.Next()
	}
	return Resize(Single(addr), addr.BitLen()-rapid.IntRange(0, 4).Draw(t, "host bits"))
})

func TestASpaceGivesEachAddressItsLatestLabel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var space Space[int]
		labels := map[netip.Addr]int{}
		for i, block := range rapid.SliceOfN(smallBlocks, 0, 8).Draw(t, "labelled") {
			space.Set(block, i+1)
			for addr := block.Addr(); block.Contains(addr); addr = addr.Next() {
				labels[addr] = i + 1
			}
		}

		within := smallBlocks.Draw(t, "within")
		next, lowest := within.Addr(), 0
		var unlabelled []netip.Prefix
		for piece, label := range space.Blocks(within) {
			if piece.Addr() != next {
				t.Fatalf("%s does not start at %s", piece, next)
			}
			for ; piece.Contains(next); next = next.Next() {
				if labels[next] != label {
					t.Fatalf("%s has label %d, want %d", next, label, labels[next])
				}
			}
			if parent := Resize(piece, piece.Bits()-1); label == 0 && slices.Contains(unlabelled, parent) {
				t.Fatalf("%s came as two halves", parent)
			} else if label == 0 {
				unlabelled = append(unlabelled, parent)
			} else if lowest == 0 {
				lowest = label
			}
		}
		if next != Last(within).Next() {
			t.Fatalf("the pieces of %s end before %s", within, next)
		}
		if got, found := space.Find(within, func(label int) bool { return label > 0 }); got != lowest || found != (lowest > 0) {
			t.Fatalf("found %d, want %d", got, lowest)
		}
	})
}

func TestASpaceSkipsWholeBlocks(t *testing.T) {
	var space Space[bool]
	space.Set(netip.MustParsePrefix("10.0.0.0/26"), true)
	var pieces []string
	for piece := range space.BlocksExcept(netip.MustParsePrefix("10.0.0.0/23"), func(block netip.Prefix) bool { return block.String() == "10.0.0.0/25" }) {
		pieces = append(pieces, piece.String())
	}
	if !slices.Equal(pieces, []string{"10.0.0.128/25", "10.0.1.0/24"}) {
		t.Errorf("got %v", pieces)
	}
}

func TestASetFindsTheLargestHolder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		blocks, inner := rapid.SliceOfN(smallBlocks, 0, 6).Draw(t, "blocks"), smallBlocks.Draw(t, "inner")
		var want netip.Prefix
		for _, block := range blocks {
			if Holds(block, inner) && !Holds(want, block) {
				want = block
			}
		}
		if got, held := NewSet(blocks).Holder(inner); got != want || held != want.IsValid() {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}
