package networks

import (
	"math/big"
	"net/netip"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// A subnet is as much of a block as can be worked out yet. Its length may be known before its address.
type subnet struct {
	block  netip.Prefix
	length int // negative while unknown
}

var unknownSubnet = subnet{length: -1}

func (s subnet) lengthValue() cty.Value {
	if s.length < 0 {
		return cty.UnknownVal(cty.Number).RefineNotNull()
	}
	return cty.NumberIntVal(int64(s.length))
}

// subnetAttrs are the attributes that say where a subnet lies.
var subnetAttrs = []string{blockAttr, netnumAttr, "new_bits", "prefix_length"}

// readSubnet works out a subnet's block. The base is not valid while it is unknown.
func readSubnet(b *walk.Binding, base netip.Prefix) (subnet, *fault.Fault) {
	n := b.Node()
	switch {
	case n.Value.IsNull():
		return unknownSubnet, nullSubnet(n)
	case !value.IsMapping(n.Value.Type()):
		return written(n, base)
	case !n.Value.IsKnown():
		return unknownSubnet, nil
	}
	var attrs []value.Node
	for _, name := range subnetAttrs {
		one, f := attr(b, name)
		if attrs = append(attrs, one); f != nil {
			return unknownSubnet, f
		}
	}
	block, netnum, newBits, length := attrs[0], attrs[1], attrs[2], attrs[3]
	hasSize := value.KnownNotNull(newBits.Value) || value.KnownNotNull(length.Value)
	switch {
	case value.KnownNotNull(newBits.Value) && value.KnownNotNull(length.Value):
		return unknownSubnet, fault.At(n.Place, "has both new_bits and prefix_length. Keep one.")
	case !block.Value.IsNull():
		return written(block, base)
	case newBits.Value.IsNull() && length.Value.IsNull():
		return unknownSubnet, incomplete(n, "has no cidr_block, and no size. Give it cidr_block, or netnum with new_bits or prefix_length.")
	case netnum.Value.IsNull() && hasSize:
		return unknownSubnet, incomplete(n, "has a size but no netnum or cidr_block. Packing subnets by position would move them whenever one is added: "+
			"give it a netnum, or let the resource stablekeys_subnet_allocation choose a block and remember it.")
	case value.KnownNotNull(newBits.Value):
		return numbered(base, newBits, base.Bits(), netnum)
	case value.KnownNotNull(length.Value):
		return numbered(base, length, 0, netnum)
	default:
		return unknownSubnet, nil
	}
}

func nullSubnet(n value.Node) *fault.Fault {
	return fault.At(n.Place, "is null. Give the subnet a CIDR, or take it out.")
}

// incomplete is the fault of a subnet that lacks an attribute, which it may have misspelt.
func incomplete(n value.Node, problem string) *fault.Fault {
	f := fault.At(n.Place, "%s", problem)
	names := slices.Sorted(value.Names(n.Value))
	for _, wanted := range subnetAttrs {
		if misspelt := fault.Misspelt(wanted, names); misspelt != "" {
			return f.And("%s", misspelt)
		}
	}
	return f
}

// written reads a subnet that is given as a CIDR.
func written(n value.Node, base netip.Prefix) (subnet, *fault.Fault) {
	block, f := readBlock(n, cidrs.Parse)
	if !block.IsValid() {
		return unknownSubnet, f
	}
	if base.IsValid() && !cidrs.Holds(base, block) {
		return unknownSubnet, fault.At(n.Place, "is %s, which is outside its network's base, %s. Choose a block inside it, or widen the base.", block, base)
	}
	return subnet{block, block.Bits()}, nil
}

// numbered places a subnet whose prefix length is its size plus an offset, which is negative while unknown.
func numbered(base netip.Prefix, size value.Node, offset int, netnum value.Node) (subnet, *fault.Fault) {
	bits, f := size.Whole()
	if f != nil {
		return unknownSubnet, f
	}
	number, f := netnum.Whole()
	if lengthUnknown := bits == nil || offset < 0; f != nil || lengthUnknown {
		return unknownSubnet, f
	}
	shortest, longest := 0, 128
	if base.IsValid() {
		shortest, longest = base.Bits(), base.Addr().BitLen()
	}
	if bits.Cmp(big.NewInt(int64(shortest-offset))) < 0 || bits.Cmp(big.NewInt(int64(longest-offset))) > 0 {
		return unknownSubnet, fault.At(size.Place, "is %s, which does not fit its network's base. Choose from %d to %d.", bits, shortest-offset, longest-offset)
	}
	s := subnet{length: int(bits.Int64()) + offset}
	if number == nil || !base.IsValid() {
		return s, nil
	}
	var ok bool
	if s.block, ok = cidrs.Subnet(base, s.length, number); !ok {
		last := new(big.Int).Lsh(big.NewInt(1), uint(s.length-base.Bits()))
		return unknownSubnet, fault.At(netnum.Place, "is %s, and the /%d blocks of %s are numbered from 0 to %s. Choose one of those, or a smaller size.",
			number, s.length, base, last.Sub(last, big.NewInt(1)))
	}
	return s, nil
}
