// Command floor is the least that a provider can do: its flatten_map returns the bytes of the file that
// $FLOOR_RESULT names. A plan with it shows what the engine itself spends on calling a provider.
package main

import (
	"context"
	"log"
	"os"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// floor answers only the requests that a plan with one function makes.
type floor struct{ tfprotov6.ProviderServer }

var functions = map[string]*tfprotov6.Function{"flatten_map": {
	Parameters: []*tfprotov6.FunctionParameter{
		{Name: "input", Type: tftypes.DynamicPseudoType, AllowUnknownValues: true},
		{Name: "path", Type: tftypes.DynamicPseudoType, AllowUnknownValues: true},
	},
	VariadicParameter: &tfprotov6.FunctionParameter{Name: "options", Type: tftypes.DynamicPseudoType, AllowUnknownValues: true},
	Return:            &tfprotov6.FunctionReturn{Type: tftypes.DynamicPseudoType},
}}

func (floor) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return &tfprotov6.GetProviderSchemaResponse{
		Provider:           &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{}},
		Functions:          functions,
		ServerCapabilities: &tfprotov6.ServerCapabilities{GetProviderSchemaOptional: true},
	}, nil
}

func (floor) GetResourceIdentitySchemas(context.Context, *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return &tfprotov6.GetResourceIdentitySchemasResponse{}, nil
}

func (floor) ValidateProviderConfig(_ context.Context, req *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return &tfprotov6.ValidateProviderConfigResponse{PreparedConfig: req.Config}, nil
}

func (floor) ConfigureProvider(context.Context, *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return &tfprotov6.ConfigureProviderResponse{}, nil
}

func (floor) GetFunctions(context.Context, *tfprotov6.GetFunctionsRequest) (*tfprotov6.GetFunctionsResponse, error) {
	return &tfprotov6.GetFunctionsResponse{Functions: functions}, nil
}

// CallFunction gives an unknown for an unknown input, as any provider must: the engine calls it so in validate.
func (floor) CallFunction(_ context.Context, req *tfprotov6.CallFunctionRequest) (*tfprotov6.CallFunctionResponse, error) {
	const longestUnknown = 16
	if input := req.Arguments[0]; len(input.MsgPack) <= longestUnknown {
		return &tfprotov6.CallFunctionResponse{Result: input}, nil
	}
	result, err := os.ReadFile(os.Getenv("FLOOR_RESULT"))
	return &tfprotov6.CallFunctionResponse{Result: &tfprotov6.DynamicValue{MsgPack: result}}, err
}

func main() {
	// The provider logs no requests either, unless a log is asked for.
	if err := os.Setenv("TF_LOG_SDK_PROTO", "off"); err != nil {
		log.Fatal(err)
	}
	if err := tf6server.Serve("registry.terraform.io/stablekeys/stablekeys", func() tfprotov6.ProviderServer { return floor{} }); err != nil {
		log.Fatal(err)
	}
}
