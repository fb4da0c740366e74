package networks

import (
	"math/big"
	"net/netip"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// attr reads an attribute that may be left out. Missing, null and an empty CSV cell all come as null.
func attr(b *walk.Binding, name string) walk.Node {
	n, _ := b.Step(pattern.Attr{Name: name, Optional: true})
	if blank(n.Value) {
		n.Value = cty.NullVal(cty.DynamicPseudoType)
	}
	return n
}

func blank(v cty.Value) bool {
	return v.IsNull() || v.IsKnown() && v.Type() == cty.String && strings.TrimSpace(v.AsString()) == ""
}

// mayBeBlank reports whether an unknown could turn out blank.
func mayBeBlank(v cty.Value) bool {
	return walk.MayBeNull(v) || v.Type() == cty.String && strings.TrimSpace(v.Range().StringPrefix()) == ""
}

// given reports whether an attribute is there, and known. An unknown one is no ground for a fault.
func given(n walk.Node) bool { return n.Value.IsKnown() && !n.Value.IsNull() }

// readBlock reads a CIDR. The block is not valid while the node is unknown.
func readBlock(n walk.Node, parse func(*fault.Place, string) (netip.Prefix, *fault.Fault)) (netip.Prefix, *fault.Fault) {
	switch {
	case !n.Value.IsKnown():
		return netip.Prefix{}, nil
	case n.Value.Type() != cty.String:
		return netip.Prefix{}, fault.At(n.Place, "is %s. Write a CIDR, such as \"10.0.0.0/24\".", walk.Describe(n.Value))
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

// readWhole reads a whole number, which may be written as text. It is nil while the node is unknown.
func readWhole(n walk.Node) (*big.Int, *fault.Fault) {
	v := n.Value
	if !v.IsKnown() {
		return nil, nil
	}
	if v.Type() == cty.String {
		if number, err := cty.ParseNumberVal(strings.TrimSpace(v.AsString())); err == nil {
			v = number
		}
	}
	// Nothing in an address needs more than 128 bits, and "1e999999999" would take all memory.
	if v.Type() != cty.Number || !v.AsBigFloat().IsInt() || v.AsBigFloat().MantExp(nil) > 256 {
		return nil, fault.At(n.Place, "is not a whole number. Write one, such as 24 or \"24\".")
	}
	whole, _ := v.AsBigFloat().Int(nil)
	return whole, nil
}
