package provider

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// An allocation is a resource that lives in state alone and remembers which V each key was given.
// All of its work is done in the plan, and it never asks to be replaced.
type allocation[V comparable] struct {
	name, description string
	arguments         map[string]schema.Attribute
	// result and resultDescription are those of the map from keys to what they have.
	result, resultDescription string
	codec                     codec[V]

	// request reads a configuration.
	request func(*arguments) allocate.Request[V]
	// recall adds to a ledger what the arguments in the state say of it.
	recall      func(*arguments, *allocate.Ledger[V])
	parseImport func(id string) (allocate.Ledger[V], *fault.List)
}

var (
	_ resource.ResourceWithValidateConfig = allocation[int64]{}
	_ resource.ResourceWithModifyPlan     = allocation[int64]{}
	_ resource.ResourceWithImportState    = allocation[int64]{}
)

// schemaVersion changes only together with an upgrade from every earlier one.
const schemaVersion = 1

func (a allocation[V]) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = typeName + "_" + a.name
}

func (a allocation[V]) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	attributes := map[string]schema.Attribute{
		a.result: schema.MapAttribute{Computed: true, ElementType: a.codec.attrType, MarkdownDescription: a.resultDescription},
		releasedAttr: schema.ListAttribute{Computed: true, ElementType: a.codec.releaseType(),
			MarkdownDescription: "What keys have given up and none has taken since, as objects of `key` and `value`, oldest first: " +
				"the latest 100, and never fewer than the last change gave up."},
	}
	maps.Copy(attributes, a.arguments)
	resp.Schema = schema.Schema{Version: schemaVersion, MarkdownDescription: a.description, Attributes: attributes}
}

func (a allocation[V]) ValidateConfig(_ context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	report(&resp.Diagnostics, func() *fault.List {
		config := newArguments(req.Config.Raw)
		a.request(config)
		return &config.faults
	})
}

func (a allocation[V]) ModifyPlan(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return // It is being destroyed.
	}
	report(&resp.Diagnostics, func() *fault.List {
		config := newArguments(req.Config.Raw)
		request := a.request(config)
		if config.faults.Any() {
			return &config.faults
		}
		outcome, faults := allocate.Plan(a.ledgerOf(req.State.Raw), request, config.unknown)
		if !faults.Any() {
			resp.Plan.Raw = a.stateOf(req.Config.Raw.Type(), config.values, outcome)
		}
		return faults
	})
}

// Create stores the plan. The engine makes that again during apply, when every argument is known.
func (allocation[V]) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
}

// Update stores the plan, as Create does.
func (allocation[V]) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (allocation[V]) Read(context.Context, resource.ReadRequest, *resource.ReadResponse) {}

func (allocation[V]) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

// ImportState leaves the arguments null, which is how the next plan knows that it is the first.
func (a allocation[V]) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	report(&resp.Diagnostics, func() *fault.List {
		ledger, faults := a.parseImport(req.ID)
		if !faults.Any() {
			ty, nulls := resp.State.Schema.Type().TerraformType(ctx), map[string]tftypes.Value{}
			for name, argument := range a.arguments {
				nulls[name] = tftypes.NewValue(argument.GetType().TerraformType(ctx), nil)
			}
			resp.State.Raw = a.stateOf(ty, nulls, allocate.Outcome[V]{Ledger: ledger})
		}
		return faults
	})
}

// report runs work under guard, and puts each of its faults on its argument.
func report(diagnostics *diag.Diagnostics, work func() *fault.List) {
	for _, f := range guard(work).All() {
		if f.Argument == "" || f.Argument == allocate.ImportID {
			diagnostics.AddError(summary(f), f.String())
		} else {
			diagnostics.AddAttributeError(path.Root(f.Argument), summary(f), f.String())
		}
	}
}
