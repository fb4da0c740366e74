package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// schemaVersion changes only together with an upgrade from every earlier one. A new optional argument needs no
// new version, so long as it has no default in the schema: a default would show as a change to every older state.
const schemaVersion = 1

// stateOnly is the life cycle of a resource that lives in state alone. All of its work is done in the plan, and it
// never asks to be replaced.
type stateOnly struct{}

// Create stores the plan. The engine makes that again during apply, when every argument is known.
func (stateOnly) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
}

// Update stores the plan, as Create does.
func (stateOnly) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (stateOnly) Read(context.Context, resource.ReadRequest, *resource.ReadResponse) {}

func (stateOnly) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

// moversFromSameType accept a moved block from one type of resource under any provider address, such as a fork's or
// a mirror's. The framework refuses any move that they leave unanswered.
func moversFromSameType(typeName string, itsSchema schema.Schema) []resource.StateMover {
	return []resource.StateMover{{
		SourceSchema: &itsSchema,
		StateMover: func(_ context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
			sameSchema := req.SourceTypeName == typeName && req.SourceSchemaVersion == schemaVersion
			if sameSchema && req.SourceState != nil {
				resp.TargetState.Raw = req.SourceState.Raw
			}
		},
	}}
}

// inState is what a fault in the state has as its argument.
const inState = "state"

// stateFault blames a fault, if there is one, on the state that it was found in. id says what a new import would need.
func stateFault(f *fault.Fault, id string) *fault.Fault {
	if f == nil {
		return nil
	}
	return fault.In(inState, "the state of this allocation breaks its rules, so it has been edited or damaged: %s "+
		"Restore an earlier state, or start afresh: remove the allocation with terraform state rm, "+
		"and import it with the corrected JSON of its %s as the id.", f, id)
}

// report runs work under catchPanic, and puts each of its faults on its argument.
func report(diagnostics *diag.Diagnostics, work func() *fault.List) {
	for _, f := range catchPanic(work).All() {
		switch f.Argument {
		case "", allocate.ImportID:
			diagnostics.AddError(summary(f), f.String())
		case inState:
			diagnostics.AddError("Invalid state", f.String())
		default:
			diagnostics.AddAttributeError(path.Root(f.Argument), summary(f), f.String())
		}
	}
}
