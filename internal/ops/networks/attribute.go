package networks

import (
	"net/netip"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

const (
	nameAttr   = "name"
	baseAttr   = "base_cidr_block"
	blockAttr  = "cidr_block"
	netnumAttr = "netnum"
)

// Mention tells the two levels of the attributes that this package reads, so that one is never taken for a
// misspelling of another.
func Mention(network, subnet *walk.Level) {
	for _, steps := range append([]pattern.Attrs{{{Name: nameAttr}}, {{Name: baseAttr}}}, SubnetsAt...) {
		network.Mentions(steps)
	}
	for _, name := range append([]string{nameAttr}, subnetAttrs...) {
		subnet.Mentions(pattern.Attrs{{Name: name}})
	}
}

// attr reads an attribute that may be left out. Missing, null and an empty CSV cell all come as null.
func attr(b *walk.Binding, name string) (value.Node, *fault.Fault) {
	inner, f := b.Read(pattern.Attrs{{Name: name, Optional: true}})
	if f != nil || value.Blank(inner.Value) {
		inner = value.At(value.Null, inner.Place)
	}
	return inner, f
}

// readBlock reads a CIDR. The block is not valid while the node is unknown.
func readBlock(n value.Node, parse func(*fault.Place, string) (netip.Prefix, *fault.Fault)) (netip.Prefix, *fault.Fault) {
	switch {
	case !n.Value.IsKnown():
		return netip.Prefix{}, nil
	case n.Value.Type() != cty.String:
		return netip.Prefix{}, fault.At(n.Place, "is %s. Write a CIDR, such as \"10.0.0.0/24\".", value.Describe(n.Value))
	default:
		return parse(n.Place, n.Value.AsString())
	}
}

func blockValue(block netip.Prefix) cty.Value {
	if !block.IsValid() {
		return cty.UnknownVal(cty.String).RefineNotNull()
	}
	return cty.StringVal(block.String())
}

// NormalizeSubnet makes a CIDR an object with cidr_block, so that it can be checked and filled as other subnets are.
func NormalizeSubnet(subnet, itsDefault value.Node) value.Node {
	if subnet.Value.Type() == cty.String {
		subnet = value.Layered(cty.ObjectVal(map[string]cty.Value{blockAttr: subnet.Value}), []value.Node{subnet})
	}
	return NormalizeBlanks(subnet, itsDefault)
}

// NormalizeBlanks makes null each blank that the default can fill, since a blank counts as left out.
func NormalizeBlanks(element, itsDefault value.Node) value.Node {
	v := element.Value
	if value.Blank(v) {
		return value.At(cty.NullVal(v.Type()), element.Place)
	}
	if !v.IsKnown() || !value.IsMapping(v.Type()) {
		return element
	}
	attrs, changed := v.AsValueMap(), false
	for name, own := range attrs {
		if _, defaulted := value.Get(itsDefault.Value, name); !defaulted || own.Type() != cty.String {
			continue
		}
		if value.Blank(own) {
			attrs[name], changed = cty.NullVal(cty.String), true
		} else if value.MayBeBlank(own) {
			attrs[name], changed = cty.UnknownVal(cty.String), true
		}
	}
	if !changed {
		return element
	}
	return value.Layered(cty.ObjectVal(attrs), []value.Node{element})
}
