package provider

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/wire"
)

// decode reads an argument that is within the limits.
func decode(param ops.Param, encoded []byte, faults *fault.List) cty.Value {
	if faults.Add(limit.ArgumentSize(param.Name, len(encoded))) {
		return cty.DynamicVal
	}
	v, err := wire.Decode(encoded, param.Type)
	if faults.Add(notUTF8(param.Name, err)) {
		return cty.DynamicVal
	}
	faults.Add(limit.Depth(param.Name, limit.Nesting(must(v, err).Type())))
	return v
}

// encode writes an operation's result.
func encode(op *ops.Operation, result cty.Value, ty cty.Type, faults *fault.List) []byte {
	encoded, err := wire.Encode(result, ty)
	if faults.Add(notUTF8(op.Params[0].Name, err)) {
		return nil
	}
	return must(encoded, err)
}

// notUTF8 gives the fault behind an error of package wire, if the user can mend it.
func notUTF8(argument string, err error) *fault.Fault {
	if name, ok := errors.AsType[wire.NameError](err); ok {
		return fault.At(fault.Root(argument), "holds the name %q, which is not UTF-8. %s", string(name), value.SaveAsUTF8)
	}
	return nil
}

// protocolType converts the types that the catalogue declares.
func protocolType(ty cty.Type) tftypes.Type {
	switch {
	case ty == cty.String:
		return tftypes.String
	case ty == cty.Number:
		return tftypes.Number
	case ty == cty.Bool:
		return tftypes.Bool
	case ty.IsListType():
		return tftypes.List{ElementType: protocolType(ty.ElementType())}
	case ty.IsMapType():
		return tftypes.Map{ElementType: protocolType(ty.ElementType())}
	case ty.IsObjectType():
		attributes := map[string]tftypes.Type{}
		for name, inner := range ty.AttributeTypes() {
			attributes[name] = protocolType(inner)
		}
		return tftypes.Object{AttributeTypes: attributes}
	default:
		return tftypes.DynamicPseudoType
	}
}
