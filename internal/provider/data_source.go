package provider

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/wire"
)

// What every data source has besides its operation's parameters and options. The engine does not carry
// sensitivity from a data source's arguments to its results, so the user has to ask for it.
var (
	sensitiveParam = ops.Param{Name: "sensitive", Type: cty.Bool,
		Description: "Set it if the arguments hold a secret. `result` then keeps its keys but each holds `{}`, and the entries are in `sensitive_result`."}
	resultParam = ops.Param{Name: "result", Type: cty.DynamicPseudoType,
		Description: "The entries by their keys, ready for `for_each`: what the function of the same name returns."}
	sensitiveResultParam = ops.Param{Name: "sensitive_result", Type: cty.DynamicPseudoType,
		Description: "The entries by their keys if `sensitive` is set, and otherwise null."}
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
	add(sensitiveParam).Optional = true
	add(resultParam).Computed = true
	hidden := add(sensitiveResultParam)
	hidden.Computed, hidden.Sensitive = true, true
	return &tfprotov6.Schema{Block: block}
}

func (s *server) ValidateDataResourceConfig(_ context.Context, req *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	diagnostics, err := s.withArgs(req.TypeName, req.Config, func(op *ops.Operation, args ops.Args, _ wire.Block) *fault.List {
		return op.Validate(args)
	})
	return &tfprotov6.ValidateDataResourceConfigResponse{Diagnostics: diagnostics}, err
}

func (s *server) ReadDataSource(_ context.Context, req *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	resp := &tfprotov6.ReadDataSourceResponse{}
	var err error
	resp.Diagnostics, err = s.withArgs(req.TypeName, req.Config, func(op *ops.Operation, args ops.Args, state wire.Block) *fault.List {
		result, faults := op.Run(args)
		if faults.Any() {
			return faults
		}
		hidden := cty.NullVal(cty.DynamicPseudoType)
		if args[sensitiveParam.Name].RawEquals(cty.True) {
			result, hidden = keysOnly(result), result
		}
		// The state is the configuration with the results put in, so the arguments go back as they came.
		state[resultParam.Name] = must(wire.Encode(result, resultParam.Type))
		state[sensitiveResultParam.Name] = must(wire.Encode(hidden, sensitiveResultParam.Type))
		resp.State = &tfprotov6.DynamicValue{MsgPack: must(state.Join())}
		return faults
	})
	return resp, err
}

// withArgs decodes a data source's configuration, and puts each fault that it or work finds on its argument.
func (s *server) withArgs(name string, config *tfprotov6.DynamicValue, work func(*ops.Operation, ops.Args, wire.Block) *fault.List) ([]*tfprotov6.Diagnostic, error) {
	op, ok := s.dataSources[name]
	if !ok {
		return nil, fmt.Errorf("no data source is called %q", name)
	}
	faults := guard(func() *fault.List {
		attributes := must(wire.Split(config.MsgPack))
		args, faults := ops.Args{}, &fault.List{}
		for _, param := range slices.Concat(op.Params, op.Options, []ops.Param{sensitiveParam}) {
			args[param.Name] = decode(param, attributes[param.Name], faults)
		}
		if faults.Any() {
			return faults
		}
		return work(op, args, attributes)
	})

	var diagnostics []*tfprotov6.Diagnostic
	for _, f := range faults.All() {
		diagnostic := &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityError, Summary: summary(f), Detail: f.String()}
		if f.Argument != "" {
			diagnostic.Attribute = tftypes.NewAttributePath().WithAttributeName(f.Argument)
		}
		diagnostics = append(diagnostics, diagnostic)
	}
	return diagnostics, nil
}

func keysOnly(result cty.Value) cty.Value {
	keys := map[string]cty.Value{}
	for key := range walk.Names(result) {
		keys[key] = cty.EmptyObjectVal
	}
	return cty.ObjectVal(keys)
}
