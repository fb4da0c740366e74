package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/function"
)

// extended is the provider as it would be with a function and a data source on the framework, both called extra.
type extended struct{ frameworkProvider }

func (extended) Functions(context.Context) []func() function.Function {
	return []func() function.Function{func() function.Function { return extraFunction{} }}
}

func (extended) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return extraDataSource{} }}
}

type extraFunction struct{}

func (extraFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "extra"
}

func (extraFunction) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition.Return = function.BoolReturn{}
}

func (extraFunction) Run(ctx context.Context, _ function.RunRequest, resp *function.RunResponse) {
	resp.Error = resp.Result.Set(ctx, true)
}

type extraDataSource struct{ datasource.DataSource }

func (extraDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "stablekeys_extra"
}

func (extraDataSource) Schema(context.Context, datasource.SchemaRequest, *datasource.SchemaResponse) {
}
