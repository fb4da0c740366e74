package provider

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/wire"
)

// What every data source gives.
var (
	resultParam = ops.Param{Name: "result", Type: cty.DynamicPseudoType,
		Description: "The entries by their keys, ready for `for_each`: what the function of the same name returns."}
	sensitiveResultParam = ops.Param{Name: "sensitive_result", Type: cty.DynamicPseudoType,
		Description: "The entries by their keys if `sensitive` is true, and otherwise null."}
)

func dataSourceSchema(op *ops.Operation) *tfprotov6.Schema {
	block := &tfprotov6.SchemaBlock{Description: op.Summary + "\n\n" + op.Description, DescriptionKind: tfprotov6.StringKindMarkdown}
	add := func(param ops.Param) *tfprotov6.SchemaAttribute {
		attribute := &tfprotov6.SchemaAttribute{
			Name: param.Name, Type: protocolType(param.Type), Description: param.Description, DescriptionKind: tfprotov6.StringKindMarkdown,
		}
		block.Attributes = append(block.Attributes, attribute)
		return attribute
	}
	for _, param := range op.Params {
		add(param).Required = true
	}
	for _, option := range op.Options {
		add(option).Optional = true
	}
	add(resultParam).Computed = true
	hidden := add(sensitiveResultParam)
	hidden.Computed, hidden.Sensitive = true, true
	return &tfprotov6.Schema{Block: block}
}

func (s *server) ValidateDataResourceConfig(ctx context.Context, req *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	op, ok := s.dataSources[req.TypeName]
	if !ok {
		return s.ProviderServer.ValidateDataResourceConfig(ctx, req)
	}
	validate := func(args ops.Args, _ wire.Block) *fault.List { return op.Validate(args) }
	return &tfprotov6.ValidateDataResourceConfigResponse{Diagnostics: withArgs(op, req.Config, validate)}, nil
}

func (s *server) ReadDataSource(ctx context.Context, req *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	op, ok := s.dataSources[req.TypeName]
	if !ok {
		return s.ProviderServer.ReadDataSource(ctx, req)
	}
	resp := &tfprotov6.ReadDataSourceResponse{}
	resp.Diagnostics = withArgs(op, req.Config, func(args ops.Args, state wire.Block) *fault.List {
		result, report := op.Run(args)
		faults := &report.Faults
		if faults.Any() {
			return faults
		}
		hidden := cty.NullVal(cty.DynamicPseudoType)
		if args[ops.Sensitive.Name].RawEquals(cty.True) {
			result, hidden = keysOnly(result), result
		}
		// The state is the configuration with the results put in, so the arguments go back as they came.
		state[resultParam.Name] = encode(op, result, resultParam.Type, faults)
		state[sensitiveResultParam.Name] = encode(op, hidden, sensitiveResultParam.Type, faults)
		if !faults.Any() {
			resp.State = &tfprotov6.DynamicValue{MsgPack: must(state.Join())}
		}
		return faults
	})
	return resp, nil
}

// withArgs decodes a data source's configuration, and puts each fault that it or work finds on its argument.
func withArgs(op *ops.Operation, config *tfprotov6.DynamicValue, work func(ops.Args, wire.Block) *fault.List) []*tfprotov6.Diagnostic {
	faults := catchPanic(func() *fault.List {
		params := slices.Concat(op.Params, op.Options)
		attributes := must(wire.Split(must(wire.MessagePack(config.MsgPack, config.JSON, blockType(params)))))
		args, faults := ops.Args{}, &fault.List{}
		for _, param := range params {
			args[param.Name] = decode(param, attributes[param.Name], faults)
		}
		if faults.Any() {
			return faults
		}
		return work(args, attributes)
	})

	var diagnostics []*tfprotov6.Diagnostic
	for _, f := range faults.All() {
		diagnostic := &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityError, Summary: summary(f), Detail: f.String()}
		if f.Argument != "" {
			diagnostic.Attribute = tftypes.NewAttributePath().WithAttributeName(f.Argument)
		}
		diagnostics = append(diagnostics, diagnostic)
	}
	return diagnostics
}

// blockType is the type of a data source's configuration.
func blockType(params []ops.Param) cty.Type {
	types := map[string]cty.Type{}
	for _, param := range append(params, resultParam, sensitiveResultParam) {
		types[param.Name] = param.Type
	}
	return cty.Object(types)
}

func keysOnly(result cty.Value) cty.Value {
	keys := map[string]cty.Value{}
	for key := range value.Names(result) {
		keys[key] = cty.EmptyObjectVal
	}
	return cty.ObjectVal(keys)
}
