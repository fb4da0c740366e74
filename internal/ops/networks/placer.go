package networks

import (
	"cmp"
	"net/netip"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// A Placer works out the blocks of one call. It relies on being given each network before its subnets.
type Placer struct {
	// Disjoint refuses networks whose bases overlap.
	Disjoint bool

	bases claims

	// These are about the latest network, and its latest subnet.
	network *walk.Binding
	base    netip.Prefix // not valid while it is unknown
	noBase  *fault.Fault // counts only if the network has a subnet
	blocks  claims
	subnet  subnet
}

// PlaceNetwork reads a network's base.
func (p *Placer) PlaceNetwork(network *walk.Binding) *fault.Fault {
	p.network, p.base, p.noBase, p.blocks = network, netip.Prefix{}, nil, claims{}
	// A network that has no subnets may lack a base. If that were misspelt, disjoint would not see it.
	if _, f := attr(network, baseAttr); f != nil {
		return f
	}
	n, f := network.Require(baseAttr)
	if f != nil || value.Blank(n.Value) {
		p.noBase = cmp.Or(f, fault.At(n.Place, "is null or empty. Give the network the CIDR that holds its subnets."))
		return nil
	}
	if p.base, f = readBlock(n, cidrs.ParseBase); f != nil || !p.Disjoint {
		return f
	}
	return p.bases.claim(network, p.base, "Give each network a base of its own, or drop the option disjoint.")
}

// PlaceSubnet works out a subnet's block.
func (p *Placer) PlaceSubnet(b *walk.Binding) (f *fault.Fault) {
	if p.subnet = unknownSubnet; b.Certain() && p.network.Fail(p.noBase) {
		return nil
	}
	if p.subnet, f = readSubnet(b, p.base); f != nil {
		return f
	}
	return p.blocks.claim(b, p.subnet.block, "Move or shrink one, or let stablekeys_subnet_allocation place them.")
}

// Base gives the latest network's base.
func (p *Placer) Base(b *walk.Binding) value.Node {
	return value.At(blockValue(p.base), b.Original().Place)
}

// Block gives the latest subnet's block.
func (p *Placer) Block(b *walk.Binding) value.Node {
	return value.At(blockValue(p.subnet.block), b.Original().Place)
}

// Length gives the latest subnet's prefix length.
func (p *Placer) Length(b *walk.Binding) value.Node {
	return value.At(p.subnet.lengthValue(), b.Original().Place)
}

// claims are the blocks that the networks of a call, or the subnets of a network, have taken.
type claims struct{ space cidrs.Space[*claim] }

type claim struct {
	place *fault.Place
	block netip.Prefix
}

// claim takes a block for an element, if both are certain.
func (c *claims) claim(b *walk.Binding, block netip.Prefix, remedy string) *fault.Fault {
	isSurelyThere := b.Certain() && b.Name().Value.IsKnown()
	if !block.IsValid() || !isSurelyThere {
		return nil
	}
	place := b.Original().Place
	if other, taken := c.space.Claim(block, &claim{place, block}); taken {
		return fault.In(place.Argument(), "two blocks overlap:\n  %s is %s\n  %s is %s\n%s", other.place, other.block, place, block, remedy)
	}
	return nil
}
