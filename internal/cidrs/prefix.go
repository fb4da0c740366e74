// Package cidrs reads addresses and does arithmetic on them, for IPv4 and IPv6 alike.
//
// A block is a netip.Prefix that has no host bits set. Two blocks either are disjoint or one holds the other.
package cidrs

import (
	"math/big"
	"net"
	"net/netip"

	"github.com/apparentlymart/go-cidr/cidr"
)

// Holds reports whether all of inner is in outer.
func Holds(outer, inner netip.Prefix) bool {
	return outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())
}

// Resize gives the block of another length that holds a block's first address.
func Resize(block netip.Prefix, length int) netip.Prefix {
	return netip.PrefixFrom(block.Addr(), length).Masked()
}

// Single gives the block that holds one address and nothing else.
func Single(addr netip.Addr) netip.Prefix { return netip.PrefixFrom(addr, addr.BitLen()) }

// Size counts the addresses of a block.
func Size(block netip.Prefix) *big.Int {
	return new(big.Int).Lsh(big.NewInt(1), uint(block.Addr().BitLen()-block.Bits()))
}

// Last gives the highest address of a block.
func Last(block netip.Prefix) netip.Addr {
	bytes := block.Addr().AsSlice()
	for i := block.Bits() / 8; i < len(bytes); i++ {
		bytes[i] |= 0xff >> max(0, block.Bits()-8*i)
	}
	last, _ := netip.AddrFromSlice(bytes)
	return last
}

// Subnet gives a block of base by its number, as the engines' cidrsubnet does. It reports false if
// base has no such block.
func Subnet(base netip.Prefix, length int, netnum *big.Int) (netip.Prefix, bool) {
	// go-cidr checks only the low 64 bits of a number, and overwrites the one that it is given.
	newBits := length - base.Bits()
	if netnum.Sign() < 0 || netnum.BitLen() > newBits {
		return netip.Prefix{}, false
	}
	network := &net.IPNet{IP: base.Addr().AsSlice(), Mask: net.CIDRMask(base.Bits(), base.Addr().BitLen())}
	block, err := cidr.SubnetBig(network, newBits, new(big.Int).Set(netnum))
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
