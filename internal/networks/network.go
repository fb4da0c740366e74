// Package networks reads networks and their subnets as people and address modules write them, works out
// each subnet's CIDR, and checks that they fit together.
package networks

import (
	"net/netip"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

const baseAttr = "base_cidr_block"

var (
	// NetworkAttrs names what Read puts in a network's Added.
	NetworkAttrs = []string{baseAttr}
	// SubnetAttrs names what Read puts in a subnet's Added.
	SubnetAttrs = []string{"cidr_block", "prefix_length"}
	// Subnets are the attributes that may hold a network's subnets. The second is the word of hashicorp/subnets/cidr.
	Subnets = []pattern.Attrs{{{Name: "subnets"}}, {{Name: "networks"}}}
)

// Read binds the networks in root, each with its subnets below it. With disjoint, bases may not overlap.
func Read(r *walk.Report, root *walk.Binding, disjoint bool) []*walk.Binding {
	if base, found := walk.Get(root.Value, baseAttr); found && root.Value.IsKnown() && base.Type() == cty.String {
		root.Fail(r, root.Lone(baseAttr))
		return nil
	}
	var networks []*walk.Binding
	for _, b := range walk.Members(root, root.Node) {
		if !b.Value.IsNull() {
			name(r, b, false)
			networks = append(networks, b)
		}
	}
	walk.Distinct(r, networks)

	var bases claims
	for _, b := range networks {
		if !b.Readable() || r.Faults.Full() {
			continue
		}
		if base := readNetwork(r, b); disjoint {
			bases.claim(r, b, base, "Give each network a base of its own, or drop the option disjoint.")
		}
	}
	return networks
}

// readNetwork binds a network's subnets, and gives its base if that is known.
func readNetwork(r *walk.Report, network *walk.Binding) netip.Prefix {
	collection, f := subnetsOf(network)
	if network.Fail(r, f) {
		return netip.Prefix{}
	}
	var subnets []*walk.Binding
	for _, b := range walk.Members(network, collection) {
		if b.Value.IsNull() {
			b.Fail(r, fault.At(b.Place, "is null. Give the subnet a CIDR, or take it out."))
		} else if name(r, b, true) {
			subnets = append(subnets, b)
		}
	}
	walk.Distinct(r, subnets)

	base, f := baseOf(network, subnets)
	if network.Fail(r, f) {
		return netip.Prefix{}
	}
	network.Added, network.Below = []cty.Value{blockValue(base)}, [][]*walk.Binding{subnets}
	var blocks claims
	for _, b := range subnets {
		if !b.Readable() || r.Faults.Full() {
			continue
		}
		if s, f := readSubnet(b, base); !b.Fail(r, f) {
			b.Added = []cty.Value{blockValue(s.block), s.lengthValue()}
			blocks.claim(r, b, s.block, "Move or shrink one, or let stablekeys_subnet_allocation place them.")
		}
	}
	return base
}

// name names an element of a list by its attribute name; one of a map has its key. It reports false for
// one that has no name and may be skipped.
func name(r *walk.Report, b *walk.Binding, skippable bool) bool {
	if !b.Readable() || !b.Listed() {
		return true
	}
	n, f := b.Read(pattern.Attrs{{Name: "name"}}, false)
	switch {
	case f != nil:
		b.Fail(r, f.And("In a list, each network or subnet is an object with a name; in a map, its key is its name."))
	case blank(n.Value) && skippable:
		return false
	case blank(n.Value):
		b.Fail(r, fault.At(n.Place, "is null or empty. Give the network a name."))
	case !n.Value.IsKnown() && skippable && mayBeBlank(n.Value), walk.MayBeNull(b.Value) && !skippable:
		b.HangsOn(n.Place)
		fallthrough
	default:
		b.NameFrom(r, n)
	}
	return true
}

// subnetsOf finds a network's subnets under either of their names.
func subnetsOf(network *walk.Binding) (walk.Node, *fault.Fault) {
	first, second := attr(network, Subnets[0][0].Name), attr(network, Subnets[1][0].Name)
	switch {
	case given(first) && given(second):
		return first, fault.At(network.Place, "has both subnets and networks. Keep one.")
	case given(first):
		return first, nil
	case given(second), first.Value.IsNull() && !second.Value.IsNull():
		return second, nil
	case !first.Value.IsNull() && !second.Value.IsNull():
		return walk.Node{Value: cty.DynamicVal, Place: first.Place}, nil // Either may turn out to be the one.
	case !first.Value.IsNull():
		return first, nil
	}
	// Null gives no entries, but a network that has neither attribute has most likely misspelt one.
	if _, f := network.Read(Subnets[1], false); f == nil {
		return first, nil
	}
	_, f := network.Read(Subnets[0], false)
	return first, f
}

// baseOf gives a network's base, if it is known. A network that has no subnets needs none.
func baseOf(network *walk.Binding, subnets []*walk.Binding) (netip.Prefix, *fault.Fault) {
	n := attr(network, baseAttr)
	if !n.Value.IsNull() {
		return readBlock(n, cidrs.ParseBase)
	}
	for _, b := range subnets {
		if b.Certain() {
			if _, f := network.Read(pattern.Attrs{{Name: baseAttr}}, false); f != nil {
				return netip.Prefix{}, f
			}
			return netip.Prefix{}, fault.At(n.Place, "is null or empty. Give the network the CIDR that holds its subnets.")
		}
	}
	return netip.Prefix{}, nil
}

// claims are the blocks that the networks of a call, or the subnets of a network, have taken.
type claims struct{ space cidrs.Space[*claim] }

type claim struct {
	place *fault.Place
	block netip.Prefix
}

// claim takes a block for an element, if both are certain.
func (c *claims) claim(r *walk.Report, b *walk.Binding, block netip.Prefix, remedy string) {
	if !block.IsValid() || !b.Certain() || !b.Name.IsKnown() {
		return
	}
	if other, taken := c.space.Find(block, func(c *claim) bool { return c != nil }); taken {
		b.Fail(r, fault.In(b.Place.Argument(), "two blocks overlap:\n  %s is %s\n  %s is %s\n%s", other.place, other.block, b.Place, block, remedy))
		return
	}
	c.space.Set(block, &claim{b.Place, block})
}
