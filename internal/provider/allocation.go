package provider

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// An allocation is a resource that remembers which V each key was given.
type allocation[V comparable] struct {
	stateOnly
	kind        *kinds.Kind
	description string
	// arguments are its own. Every allocation also has renamed, its result and released.
	arguments map[string]schema.Attribute
	// resultDescription is that of the map from keys to what they have.
	resultDescription string
	valueType         allocate.ValueType[V]
	format            stateFormat[V]

	// request reads a configuration.
	request func(*arguments) allocate.Request[V]
	// order, if set, reads from a state the list of keys that its values were made to rise along.
	order func(stored *arguments) []string
	// sameArgument, if set, reports whether a state's value of an argument means what the configuration's does.
	// The plan then keeps the state's, which the engine allows, and shows no change.
	sameArgument func(argument string, stored, given tftypes.Value) bool

	providerRenames providerRenames
}

var (
	_ resource.ResourceWithConfigure      = &allocation[int64]{}
	_ resource.ResourceWithValidateConfig = allocation[int64]{}
	_ resource.ResourceWithModifyPlan     = allocation[int64]{}
	_ resource.ResourceWithImportState    = allocation[int64]{}
	_ resource.ResourceWithMoveState      = allocation[int64]{}
)

func (a allocation[V]) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = a.kind.ResourceType
}

func (a allocation[V]) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = a.schema()
}

func (a allocation[V]) schema() schema.Schema {
	attributes := map[string]schema.Attribute{
		kinds.Renamed: schema.MapAttribute{Optional: true, ElementType: types.StringType,
			MarkdownDescription: "A map from old keys to new ones. The new key takes over what the old one has. " +
				"Entries can stay after the apply."},
		a.kind.Result: schema.MapAttribute{Computed: true, ElementType: a.format.attrType, MarkdownDescription: a.resultDescription},
		a.kind.Unused: schema.ListAttribute{Computed: true, ElementType: a.format.releaseType(),
			MarkdownDescription: "What keys have given up, as objects of `key` and `value`, oldest first. " +
				"It has the latest 100 entries, and never fewer than the last change gave up."},
	}
	maps.Copy(attributes, a.arguments)
	return schema.Schema{Version: schemaVersion, MarkdownDescription: a.description, Attributes: attributes}
}

// Configure takes the provider's setting. There is none yet during validation.
func (a *allocation[V]) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	a.providerRenames, _ = req.ProviderData.(providerRenames)
}

func (a allocation[V]) ValidateConfig(_ context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	report(&resp.Diagnostics, func() *fault.List {
		given := newArguments(req.Config.Raw)
		a.configOf(given)
		return &given.faults
	})
}

// ModifyPlan allocates during the plan, so that whatever reads the allocation sees known values.
func (a allocation[V]) ModifyPlan(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return // It is being destroyed.
	}
	report(&resp.Diagnostics, func() *fault.List {
		given := newArguments(req.Config.Raw)
		config := a.configOf(given)
		if given.faults.Any() {
			return &given.faults
		}
		prior, faults := a.ledgerOf(req.State.Raw)
		if faults.Any() {
			return faults
		}
		outcome, faults := allocate.Plan(prior, config)
		if faults.Any() {
			return faults
		}
		resp.Plan.Raw = a.stateOf(req.Config.Raw.Type(), a.argumentsToStore(given, req.State.Raw), outcome)
		for _, w := range outcome.Warnings {
			resp.Diagnostics.AddAttributeWarning(path.Root(w.Argument), w.Summary, w.Detail)
		}
		return faults
	})
}

func (a allocation[V]) configOf(given *arguments) allocate.Config[V] {
	config := allocate.Config[V]{
		Request:         a.request(given),
		Renamed:         given.renames(),
		ProviderRenames: a.valueType.Renames(a.providerRenames.entries),
		Null:            a.nullIn(given),
	}
	config.Unknown = given.unknown // The readers above have gathered it.
	config.Unknown.ProviderRenames = a.providerRenames.unknown
	return config
}

// argumentsToStore gives the configuration's arguments, but for those that the state has in another spelling.
func (a allocation[V]) argumentsToStore(given *arguments, state tftypes.Value) map[string]tftypes.Value {
	values := maps.Clone(given.values)
	for name, stored := range as[map[string]tftypes.Value](state) {
		if a.sameArgument != nil && a.sameArgument(name, stored, values[name]) {
			values[name] = stored
		}
	}
	return values
}

// required gives the names of the required arguments.
func (a allocation[V]) required() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(a.arguments)), func(name string) bool { return !a.arguments[name].IsRequired() })
}

// nullIn gives the required arguments that are null.
func (a allocation[V]) nullIn(given *arguments) []string {
	return slices.DeleteFunc(a.required(), func(name string) bool { return !given.values[name].IsNull() })
}

// ImportState leaves the arguments null, which is how the next plan knows that it is the first.
func (a allocation[V]) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	report(&resp.Diagnostics, func() *fault.List {
		ledger, faults := a.valueType.Import(req.ID)
		if !faults.Any() {
			ty := resp.State.Schema.Type().TerraformType(ctx)
			nulls := map[string]tftypes.Value{}
			for name, attribute := range a.schema().Attributes {
				nulls[name] = tftypes.NewValue(attribute.GetType().TerraformType(ctx), nil)
			}
			resp.State.Raw = a.stateOf(ty, nulls, allocate.Outcome[V]{Ledger: ledger})
		}
		return faults
	})
}

func (a allocation[V]) MoveState(context.Context) []resource.StateMover {
	return moversFromSameType(a.kind.ResourceType, a.schema())
}
