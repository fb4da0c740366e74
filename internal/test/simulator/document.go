package simulator

import (
	"encoding/json"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
)

func (r *run) note(resourceType, address string, change *tfjson.Change, prior, planned cty.Value) {
	if r.isApply {
		return
	}
	if prior != cty.NilVal {
		change.Before, _, change.BeforeSensitive = trees(prior)
	}
	if planned != cty.NilVal {
		change.After, change.AfterUnknown, change.AfterSensitive = trees(planned)
	}
	r.changes = append(r.changes, &tfjson.ResourceChange{
		Address: address, PreviousAddress: r.previous[address], Mode: tfjson.ManagedResourceMode, Type: resourceType, Change: change,
	})
}

func (r *run) document() tfjson.Plan {
	return tfjson.Plan{
		FormatVersion: "1.2", PlannedValues: &tfjson.StateValues{}, ResourceChanges: r.changes,
		Config: &tfjson.Config{RootModule: describe(r.modules, ".")},
	}
}

// trees gives a value as a plan's JSON has it, with the masks of its unknowns and its secrets. terraform-json takes
// all three untyped.
func trees(v cty.Value) (known, unknown, secret any) {
	v, marks := v.Unmark()
	switch ty := v.Type(); {
	case !v.IsKnown():
		unknown = true
	case v.IsNull():
	case ty == cty.String:
		known = v.AsString()
	case ty == cty.Bool:
		known = v.True()
	case ty == cty.Number:
		known = json.Number(v.AsBigFloat().Text('f', -1))
	case ty.IsObjectType() || ty.IsMapType():
		values, unknowns, secrets := map[string]any{}, map[string]any{}, map[string]any{}
		for name, element := range v.AsValueMap() {
			values[name], unknowns[name], secrets[name] = trees(element)
		}
		known, unknown, secret = values, unknowns, secrets
	default:
		n := v.LengthInt()
		values, unknowns, secrets := make([]any, n), make([]any, n), make([]any, n)
		for i, element := range v.AsValueSlice() {
			values[i], unknowns[i], secrets[i] = trees(element)
		}
		known, unknown, secret = values, unknowns, secrets
	}
	if marks.Has(sensitive) {
		secret = true
	}
	return known, unknown, secret
}
