// Package networks reads networks and their subnets as people and address modules write them, works out
// each subnet's CIDR, and checks that they fit together. It supplies the hooks of subnet_pairs' two levels.
package networks

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// SubnetsAt lists the attributes that may hold a network's subnets. The second is the word of hashicorp/subnets/cidr.
var SubnetsAt = []pattern.Attrs{{{Name: "subnets"}}, {{Name: "networks"}}}

// FindNetworks gives the collection of networks, which is the input unless that is a single network.
func FindNetworks(input *walk.Binding) (value.Node, *fault.Fault) {
	n := input.Node()
	base, found := value.Get(n.Value, baseAttr)
	if hasBase := found && base.Type() == cty.String; hasBase && n.Value.IsKnown() {
		return n, n.NotACollection(baseAttr)
	}
	return n, nil
}

// FindSubnets finds a network's subnets under either of their names.
func FindSubnets(network *walk.Binding) (value.Node, *fault.Fault) {
	usual, other := SubnetsAt[0][0].Name, SubnetsAt[1][0].Name
	first, f := attr(network, usual)
	second, g := attr(network, other)
	switch {
	case f != nil:
		return first, f
	case g != nil && first.Value.IsNull():
		// Beside subnets, a look-alike of networks hides nothing. It is often the network's own id.
		return first, g
	case value.KnownNotNull(first.Value) && value.KnownNotNull(second.Value):
		return first, fault.At(network.Node().Place, "has both subnets and networks. Keep one.")
	case value.KnownNotNull(first.Value):
		return first, nil
	case value.KnownNotNull(second.Value), first.Value.IsNull() && !second.Value.IsNull():
		return second, nil
	case !first.Value.IsNull() && !second.Value.IsNull():
		return value.At(cty.DynamicVal, first.Place), nil // Either may turn out to be the one.
	case !first.Value.IsNull():
		return first, nil
	}
	// Null gives no entries, but a network that has neither attribute has most likely misspelt one.
	if _, f := network.Require(other); f == nil {
		return first, nil
	}
	_, f = network.Require(usual)
	return first, f
}

// NameNetwork names a network in a list by its attribute name.
func NameNetwork(b *walk.Binding) (value.Node, bool) {
	n, ok := nameOf(b)
	if ok && value.Blank(n.Value) {
		b.Fail(fault.At(n.Place, "is null or empty. Give the network a name."))
	}
	return n, ok
}

// NameSubnet names a subnet in a list by its attribute name, and skips one whose name is blank, as a spare row's is.
func NameSubnet(b *walk.Binding) (value.Node, bool) {
	if b.Node().Value.IsNull() {
		return b.Node(), !b.Fail(nullSubnet(b.Node()))
	}
	n, ok := nameOf(b)
	if ok && value.MayBeBlank(n.Value) {
		b.MakeUncertain(n.Place)
	}
	if ok && value.Blank(n.Value) {
		b.Fail(namelessBlock(b.Original(), n.Place))
		return n, false
	}
	return n, ok
}

// namelessBlock gives the fault of a row that has lost its name and still says where its subnet lies. A size alone
// is no such row: it is how hashicorp/subnets/cidr keeps a gap.
func namelessBlock(row value.Node, name *fault.Place) *fault.Fault {
	for _, attr := range []string{blockAttr, netnumAttr} {
		if v, _ := value.Get(row.Value, attr); v.IsKnown() && !value.Blank(v) {
			return fault.At(name, "is null or empty, but its subnet has a %s. Give the subnet a name, or take the row out.", attr)
		}
	}
	return nil
}

func nameOf(b *walk.Binding) (value.Node, bool) {
	n, f := b.Require(nameAttr)
	if f != nil {
		b.Fail(f.And("In a list, each network or subnet is an object with a name; in a map, its key is its name."))
	}
	return n, f == nil
}
