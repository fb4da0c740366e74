// Package workload makes large calls, for the tests of the limits and for the benchmarks.
package workload

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

// A Call is an operation and its arguments.
type Call struct {
	Op   string
	Args ops.Args
	// Positional stands in place of Args for a function that takes any number of arguments.
	Positional []cty.Value
}

func (c Call) operation() *ops.Operation {
	for _, op := range ops.Catalogue() {
		if op.Name == c.Op {
			return op
		}
	}
	panic("no operation is called " + c.Op)
}

// values gives the call's arguments as a function takes them.
func (c Call) values() []cty.Value {
	if c.Positional != nil {
		return c.Positional
	}
	op := c.operation()
	var values []cty.Value
	for _, param := range op.Params {
		values = append(values, c.Args[param.Name])
	}
	options := attrs{}
	for _, option := range op.Options {
		if v, ok := c.Args[option.Name]; ok {
			options[option.Name] = v
		}
	}
	if len(options) > 0 {
		values = append(values, cty.ObjectVal(options))
	}
	return values
}

// Explained gives the call of explain that asks about this one.
func (c Call) Explained() Call {
	return Call{Op: "explain", Positional: append([]cty.Value{text(c.Op)}, c.values()...)}
}

// Keyed reports whether the call can be made as a data source.
func (c Call) Keyed() bool { return c.Positional == nil && c.operation().Keyed() }

// AsFunction encodes the call as the engine would.
func (c Call) AsFunction() *tfprotov6.CallFunctionRequest {
	params, request := c.operation().Params, &tfprotov6.CallFunctionRequest{Name: c.Op}
	for i, v := range c.values() {
		ty := cty.DynamicPseudoType
		if i < len(params) {
			ty = params[i].Type
		}
		request.Arguments = append(request.Arguments, encode(v, ty))
	}
	return request
}

// AsDataSource encodes the call as the engine would. It has sensitive = false, unless Args has that argument.
func (c Call) AsDataSource() *tfprotov6.ReadDataSourceRequest {
	op := c.operation()
	types := map[string]cty.Type{"sensitive": cty.Bool, "result": cty.DynamicPseudoType, "sensitive_result": cty.DynamicPseudoType}
	for _, param := range slices.Concat(op.Params, op.Options) {
		types[param.Name] = param.Type
	}
	config := map[string]cty.Value{}
	for name, ty := range types {
		config[name] = cty.NullVal(ty)
	}
	config["sensitive"] = cty.False
	maps.Copy(config, c.Args)
	return &tfprotov6.ReadDataSourceRequest{TypeName: "stablekeys_" + c.Op, Config: encode(cty.ObjectVal(config), cty.Object(types))}
}

// Invoke calls a function, and gives its encoded result.
func Invoke(ctx context.Context, server tfprotov6.FunctionServer, request *tfprotov6.CallFunctionRequest) ([]byte, error) {
	response, err := server.CallFunction(ctx, request)
	if err != nil {
		return nil, err
	}
	if response.Error != nil {
		return nil, errors.New(response.Error.Text)
	}
	return response.Result.MsgPack, nil
}

// Read reads a data source, and gives its encoded state.
func Read(ctx context.Context, server tfprotov6.DataSourceServer, request *tfprotov6.ReadDataSourceRequest) ([]byte, error) {
	response, err := server.ReadDataSource(ctx, request)
	if err != nil {
		return nil, err
	}
	if len(response.Diagnostics) > 0 {
		return nil, errors.New(response.Diagnostics[0].Detail)
	}
	return response.State.MsgPack, nil
}

func encode(v cty.Value, ty cty.Type) *tfprotov6.DynamicValue {
	encoded, err := msgpack.Marshal(v, ty)
	if err != nil {
		panic(err)
	}
	return &tfprotov6.DynamicValue{MsgPack: encoded}
}

type attrs = map[string]cty.Value

var text = cty.StringVal

func name(i int) string { return fmt.Sprintf("n%06d", i) }

func names(count int) cty.Value {
	all := make([]cty.Value, count)
	for i := range all {
		all[i] = text(name(i))
	}
	return cty.ListVal(all)
}

func list(texts ...string) cty.Value {
	return tuple(len(texts), func(i int) cty.Value { return text(texts[i]) })
}

func tuple(count int, element func(i int) cty.Value) cty.Value {
	all := make([]cty.Value, count)
	for i := range all {
		all[i] = element(i)
	}
	return cty.TupleVal(all)
}

func object(count int, element func(i int) cty.Value) cty.Value {
	return keyed(count, func(i int) (string, cty.Value) { return name(i), element(i) })
}

func keyed(count int, entry func(i int) (string, cty.Value)) cty.Value {
	all := make(attrs, count)
	for i := range count {
		key, v := entry(i)
		all[key] = v
	}
	return cty.ObjectVal(all)
}

func only(name string, v cty.Value) cty.Value { return cty.ObjectVal(attrs{name: v}) }

func long(bytes int) cty.Value { return text(strings.Repeat("x", bytes)) }

func flags(count int) cty.Value { return object(count, func(int) cty.Value { return cty.True }) }

func unknowns(count int) cty.Value {
	return tuple(count, func(int) cty.Value { return cty.UnknownVal(cty.String) })
}

func inOneZone(count int) cty.Value {
	return object(count, func(int) cty.Value { return only("zone", text("a")) })
}

// named makes an object that has a name and one other attribute.
func named(i int, attr string, v cty.Value) cty.Value {
	return cty.ObjectVal(attrs{"name": text(name(i)), attr: v})
}
