package provider

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/wire"
)

func (s *server) GetFunctions(context.Context, *tfprotov6.GetFunctionsRequest) (*tfprotov6.GetFunctionsResponse, error) {
	return &tfprotov6.GetFunctionsResponse{Functions: s.signatures()}, nil
}

func (s *server) signatures() map[string]*tfprotov6.Function {
	functions := map[string]*tfprotov6.Function{}
	for name, op := range s.functions {
		function := &tfprotov6.Function{
			Summary:         op.Summary,
			Description:     op.Description,
			DescriptionKind: tfprotov6.StringKindMarkdown,
			Return:          &tfprotov6.FunctionReturn{Type: protocolType(op.Returns)},
		}
		for _, param := range op.Params {
			function.Parameters = append(function.Parameters, parameter(param))
		}
		if len(op.Options) > 0 {
			function.VariadicParameter = parameter(optionsParam(op))
		}
		functions[name] = function
	}
	return functions
}

// parameter allows unknown values, or one unknown leaf would make the whole result unknown. It does not
// allow null: OpenTofu would then skip the call for a bare null, and leave the result unknown even at apply.
func parameter(param ops.Param) *tfprotov6.FunctionParameter {
	return &tfprotov6.FunctionParameter{
		Name:               param.Name,
		Type:               protocolType(param.Type),
		Description:        param.Description,
		DescriptionKind:    tfprotov6.StringKindMarkdown,
		AllowUnknownValues: true,
	}
}

// optionsParam is the last parameter. The protocol has no optional ones, so it is variadic.
func optionsParam(op *ops.Operation) ops.Param {
	var text strings.Builder
	text.WriteString("An object of options, which may be left out. A null option counts as left out.")
	for _, option := range op.Options {
		fmt.Fprintf(&text, "\n    - `%s`: %s", option.Name, option.Description)
	}
	return ops.Param{Name: ops.OptionsName, Type: cty.DynamicPseudoType, Description: text.String()}
}

func (s *server) CallFunction(ctx context.Context, req *tfprotov6.CallFunctionRequest) (*tfprotov6.CallFunctionResponse, error) {
	op, ok := s.functions[req.Name]
	if !ok {
		return s.ProviderServer.CallFunction(ctx, req)
	}
	resp := &tfprotov6.CallFunctionResponse{}
	faults := guard(func() *fault.List {
		values, faults := make([]cty.Value, len(req.Arguments)), &fault.List{}
		for i, argument := range req.Arguments {
			param := ops.Param{Name: ops.OptionsName, Type: cty.DynamicPseudoType}
			if i < len(op.Params) {
				param = op.Params[i]
			}
			values[i] = decode(param, must(wire.MessagePack(argument.MsgPack, argument.JSON, param.Type)), faults)
		}
		if faults.Any() {
			return faults
		}
		result, faults := op.Call(values)
		if !faults.Any() {
			resp.Result = &tfprotov6.DynamicValue{MsgPack: encode(op, result, op.Returns, faults)}
		}
		return faults
	})
	if faults.Any() {
		// The engine adds a full stop of its own.
		resp.Result, resp.Error = nil, &tfprotov6.FunctionError{Text: strings.TrimSuffix(faults.String(), "."), FunctionArgument: blame(op, faults.All()[0])}
	}
	return resp, nil
}

// blame gives the position of the argument that a fault is in, if it is in one.
func blame(op *ops.Operation, f *fault.Fault) *int64 {
	if f.Argument == "" {
		return nil
	}
	position := slices.IndexFunc(op.Params, func(p ops.Param) bool { return p.Name == f.Argument })
	if position < 0 {
		position = len(op.Params)
	}
	return new(int64(position))
}
