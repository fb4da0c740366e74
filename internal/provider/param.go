package provider

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/wire"
)

// decode reads an argument that is within the limits.
func decode(param ops.Param, encoded []byte, faults *fault.List) cty.Value {
	if faults.Add(limit.ArgumentSize(param.Name, len(encoded))) {
		return cty.DynamicVal
	}
	v := must(wire.Decode(encoded, param.Type))
	faults.Add(limit.Depth(param.Name, limit.Nesting(v.Type())))
	return v
}

// protocolType converts the types that the catalogue declares.
func protocolType(ty cty.Type) tftypes.Type {
	switch {
	case ty == cty.String:
		return tftypes.String
	case ty == cty.Bool:
		return tftypes.Bool
	case ty.IsListType():
		return tftypes.List{ElementType: protocolType(ty.ElementType())}
	case ty.IsMapType():
		return tftypes.Map{ElementType: protocolType(ty.ElementType())}
	default:
		return tftypes.DynamicPseudoType
	}
}
