package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// frameworkProvider is the part of the provider that the framework serves.
type frameworkProvider struct{ version string }

func (p frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName, resp.Version = typeName, p.version
}

func (frameworkProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{
		MarkdownDescription: "Turns nested values into maps that are safe for `for_each`: their keys are known at plan time, and stable for ever.",
		Attributes:          map[string]schema.Attribute{kinds.Renamed: renamedSetting},
	}
}

func (frameworkProvider) Configure(_ context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	resp.ResourceData = readProviderRenames(req.Config.Raw)
}

func (frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (frameworkProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		newSubnetAllocation, newHostAllocation, newNumberAllocation, newZoneAllocation, newSlotAllocation,
	}
}
