package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// A slotAllocation gives keys to values that have no names. The other allocations do the opposite, so it shares
// only their life cycle.
type slotAllocation struct{ stateOnly }

var (
	_ resource.ResourceWithValidateConfig = slotAllocation{}
	_ resource.ResourceWithModifyPlan     = slotAllocation{}
	_ resource.ResourceWithImportState    = slotAllocation{}
	_ resource.ResourceWithMoveState      = slotAllocation{}
)

var slotSchema = schema.Schema{
	Version: schemaVersion,
	MarkdownDescription: "Gives each value of a list a slot, and remembers it. The slots are keys for `for_each`: " +
		"they are known in the plan even where the values are not, and adding or removing a value moves no other.",
	Attributes: map[string]schema.Attribute{
		allocate.SlotValues: schema.ListAttribute{Required: true, ElementType: types.StringType,
			MarkdownDescription: "The values, with no repeat or null. " +
				"They may be unknown or secret, but their number must be known."},
		kinds.Slot.Result: schema.MapAttribute{Computed: true, ElementType: types.NumberType,
			MarkdownDescription: "For each slot, the index of its value in `values`. " +
				"The slots are `\"0\"`, `\"1\"` and so on."},
		kinds.Slot.Unused: schema.ListAttribute{Computed: true, ElementType: types.StringType,
			MarkdownDescription: "The slots that have been used and have no value now, " +
				"in the order in which they are given out again."},
	},
}

func newSlotAllocation() resource.Resource { return slotAllocation{} }

func (slotAllocation) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = kinds.Slot.ResourceType
}

func (slotAllocation) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = slotSchema
}

// ValidateConfig accepts a list of unknown length, since every variable is unknown during validation.
func (slotAllocation) ValidateConfig(_ context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	report(&resp.Diagnostics, func() *fault.List {
		given := newArguments(req.Config.Raw)
		given.slotValues()
		return &given.faults
	})
}

// ModifyPlan gives out the slots during the plan. It needs the list's length, though its values may be unknown.
func (slotAllocation) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return // It is being destroyed.
	}
	report(&resp.Diagnostics, func() *fault.List {
		given := newArguments(req.Config.Raw)
		list := given.values[allocate.SlotValues]
		values := given.slotValues()
		if !list.IsKnown() {
			given.faults.Add(allocate.UnknownLength())
		}
		if list.IsNull() {
			given.faults.Add(fault.At(fault.Root(allocate.SlotValues), "is null. "+
				"An import leaves it null, and ignore_changes keeps it so: take values out of ignore_changes."))
		}
		if given.faults.Any() {
			return &given.faults
		}
		prior, faults := slotLedgerOf(req.State.Raw)
		if faults.Any() {
			return faults
		}
		outcome, f := allocate.PlanSlots(prior, values)
		if !faults.Add(f) {
			resp.Plan.Raw = slotStateOf(ctx, list, outcome)
		}
		return faults
	})
}

// ImportState leaves the values null, which is how the next plan knows that it is the first.
func (slotAllocation) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	report(&resp.Diagnostics, func() *fault.List {
		ledger, faults := allocate.ImportSlots(req.ID)
		if !faults.Any() {
			resp.State.Raw = slotStateOf(ctx, tftypes.NewValue(listOfText, nil), allocate.SlotOutcome{Slots: ledger.Slots})
		}
		return faults
	})
}

func (slotAllocation) MoveState(context.Context) []resource.StateMover {
	return moversFromSameType(kinds.Slot.ResourceType, slotSchema)
}

// slotValues reads the list of values, which may have no null and no repeat. Unlike distinctNames, it quotes none.
func (a *arguments) slotValues() (values []allocate.SlotValue) {
	places := map[string]*fault.Place{}
	for i, v := range a.list(allocate.SlotValues) {
		if !v.IsKnown() {
			values = append(values, allocate.SlotValue{Unknown: true})
			continue
		}
		text := as[string](v)
		place := fault.Root(allocate.SlotValues).Index(i)
		switch first, repeated := places[text]; {
		case v.IsNull():
			a.faults.Add(fault.At(place, "is null. Take it out. "+
				"compact() does that only for a list that is wholly known, and otherwise makes its length unknown."))
		case repeated:
			a.faults.Add(fault.At(place, "is the same as %s. Take one out. "+
				"distinct() does that only for a list that is wholly known, and otherwise makes its length unknown.",
				first))
		default:
			places[text] = place
		}
		values = append(values, allocate.SlotValue{Text: text})
	}
	return values
}
