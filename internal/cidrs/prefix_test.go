package cidrs

import (
	"math/big"
	"net/netip"
	"testing"

	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 2000) }

func number(addr netip.Addr) *big.Int { return new(big.Int).SetBytes(addr.AsSlice()) }

func power(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

// bounds gives a block's first address, and the one after its last, as numbers.
func bounds(block netip.Prefix) (first, end *big.Int) {
	first = number(block.Addr())
	return first, new(big.Int).Add(first, power(block.Addr().BitLen()-block.Bits()))
}

func drawBlock(t *rapid.T) netip.Prefix {
	size := rapid.SampledFrom([]int{16, 4}).Draw(t, "bytes")
	addr, _ := netip.AddrFromSlice(rapid.SliceOfN(rapid.Byte(), size, size).Draw(t, "address"))
	return netip.PrefixFrom(addr, rapid.IntRange(0, 8*size).Draw(t, "length")).Masked()
}

func TestSubnetAgreesWithBigIntegers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := drawBlock(t)
		width := base.Addr().BitLen()
		length := rapid.IntRange(base.Bits()-1, width+1).Draw(t, "subnet length")
		// Numbers near a power of two find the end of the base, and the end of a machine word.
		exponent := rapid.OneOf(rapid.Just(max(0, length-base.Bits())), rapid.Just(64), rapid.IntRange(0, 130)).Draw(t, "exponent")
		netnum := new(big.Int).Add(power(exponent), big.NewInt(rapid.Int64Range(-2, 2).Draw(t, "offset")))

		got, ok := Subnet(base, length, netnum)
		exists := base.Bits() <= length && length <= width && netnum.Sign() >= 0 && netnum.Cmp(power(length-base.Bits())) < 0
		if ok != exists {
			t.Fatalf("/%d number %s of %s is %s, %t", length, netnum, base, got, ok)
		}
		if !ok {
			return
		}
		want := new(big.Int).Mul(netnum, power(width-length))
		if want.Add(want, number(base.Addr())); number(got.Addr()).Cmp(want) != 0 || got.Bits() != length || got.Addr().BitLen() != width {
			t.Fatalf("/%d number %s of %s is %s, want address %x", length, netnum, base, got, want)
		}
	})
}

func TestBlocksAgreeWithBigIntegers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		block := drawBlock(t)
		first, end := bounds(block)
		if got := Size(block); new(big.Int).Add(first, got).Cmp(end) != 0 {
			t.Errorf("%s has %s addresses", block, got)
		}
		if got := Last(block); new(big.Int).Add(number(got), big.NewInt(1)).Cmp(end) != 0 {
			t.Errorf("%s ends at %s", block, got)
		}
		if !block.IsSingleIP() {
			halves := Halves(block)
			lowFirst, lowEnd := bounds(halves[0])
			highFirst, highEnd := bounds(halves[1])
			if lowFirst.Cmp(first) != 0 || lowEnd.Cmp(highFirst) != 0 || highEnd.Cmp(end) != 0 {
				t.Errorf("%s splits into %s", block, halves)
			}
		}

		resized := Resize(block, rapid.IntRange(0, block.Addr().BitLen()).Draw(t, "new length"))
		if want := new(big.Int).Sub(first, new(big.Int).Mod(first, Size(resized))); number(resized.Addr()).Cmp(want) != 0 {
			t.Errorf("%s is resized to %s", block, resized)
		}
		for _, other := range []netip.Prefix{resized, drawBlock(t)} {
			otherFirst, otherEnd := bounds(other)
			want := block.Addr().Is4() == other.Addr().Is4() && first.Cmp(otherFirst) <= 0 && otherEnd.Cmp(end) <= 0
			if Holds(block, other) != want {
				t.Errorf("whether %s holds %s should be %t", block, other, want)
			}
		}
	})
}
