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
		fixed, rest := op.Signature()
		for _, param := range fixed {
			function.Parameters = append(function.Parameters, parameter(param))
		}
		if rest != nil {
			function.VariadicParameter = parameter(*rest)
		}
		if len(op.Options) > 0 {
			function.VariadicParameter.Description = describeOptions(op)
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

func describeOptions(op *ops.Operation) string {
	var text strings.Builder
	text.WriteString("An object of options, which may be left out. A null option counts as left out.")
	for _, option := range op.Options {
		fmt.Fprintf(&text, "\n    - `%s`: %s", option.Name, option.Description)
	}
	return text.String()
}

func (s *server) CallFunction(ctx context.Context, req *tfprotov6.CallFunctionRequest) (*tfprotov6.CallFunctionResponse, error) {
	op, ok := s.functions[req.Name]
	if !ok {
		return s.ProviderServer.CallFunction(ctx, req)
	}
	resp := &tfprotov6.CallFunctionResponse{}
	faults := catchPanic(func() *fault.List {
		result, faults := call(op, req.Arguments)
		if !faults.Any() {
			resp.Result = &tfprotov6.DynamicValue{MsgPack: encode(op, result, op.Returns, faults)}
		}
		return faults
	})
	if faults.Any() {
		// The engine adds a full stop of its own.
		resp.Result, resp.Error = nil, &tfprotov6.FunctionError{Text: strings.TrimSuffix(faults.String(), "."), FunctionArgument: argumentPosition(op, faults.All()[0])}
	}
	return resp, nil
}

// call decodes a function's arguments, and makes the call.
func call(op *ops.Operation, arguments []*tfprotov6.DynamicValue) (cty.Value, *fault.List) {
	fixed, rest := op.Signature()
	values := make([]cty.Value, len(arguments))
	faults := &fault.List{}
	for i, argument := range arguments {
		param := rest
		if i < len(fixed) {
			param = &fixed[i]
		}
		values[i] = decode(*param, must(wire.MessagePack(argument.MsgPack, argument.JSON, param.Type)), faults)
	}
	switch {
	case !faults.Any():
		return op.Call(values)
	case op.Refused != nil:
		return op.Refused(faults), &fault.List{}
	default:
		return cty.NilVal, faults
	}
}

// argumentPosition gives the position of the argument that a fault is in, if it is in one. Of several that one parameter takes,
// it gives the first.
func argumentPosition(op *ops.Operation, f *fault.Fault) *int64 {
	if f.Argument == "" {
		return nil
	}
	fixed, _ := op.Signature()
	position := slices.IndexFunc(fixed, func(p ops.Param) bool { return p.Name == f.Argument })
	if position < 0 {
		position = len(fixed)
	}
	return new(int64(position))
}
