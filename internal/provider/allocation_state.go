package provider

import (
	"context"
	"maps"
	"math/big"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// A stateFormat says how what an allocation gives out is written to state.
type stateFormat[V comparable] struct {
	attrType attr.Type
	encode   func(V) tftypes.Value
}

func textFormat[V comparable](spell func(V) string) stateFormat[V] {
	return stateFormat[V]{types.StringType, func(value V) tftypes.Value { return tftypes.NewValue(tftypes.String, spell(value)) }}
}

func (f stateFormat[V]) releaseType() attr.Type {
	return types.ObjectType{AttrTypes: map[string]attr.Type{"key": types.StringType, "value": f.attrType}}
}

// ledgerOf reads the ledger in a state, which is null before the allocation is created. A state may have been
// edited by hand, so it is checked as an import id is.
func (a allocation[V]) ledgerOf(state tftypes.Value) (allocate.Ledger[V], *fault.List) {
	ledger := allocate.Ledger[V]{Assigned: map[string]V{}}
	faults := &fault.List{}
	if state.IsNull() {
		return ledger, faults
	}
	blame := func(f *fault.Fault) { faults.Add(stateFault(f, a.kind.Result)) }
	parse := a.valueType.Reader()
	read := func(place *fault.Place, v tftypes.Value) V {
		value, f := parse(place, textOf(v))
		blame(f)
		return value
	}

	stored := newArguments(state)
	result := fault.Root(a.kind.Result)
	if stored.values[a.kind.Result].IsNull() {
		blame(fault.At(result, "is null."))
	}
	for key, v := range stored.elements(a.kind.Result) {
		ledger.Assigned[key] = read(result.Key(key), v)
	}
	for i, v := range stored.list(a.kind.Unused) {
		place := fault.Root(a.kind.Unused).Index(i)
		if v.IsNull() {
			blame(fault.At(place, "is null."))
			continue
		}
		release := as[map[string]tftypes.Value](v)
		ledger.Released = append(ledger.Released, allocate.Release[V]{
			Key:   as[string](release["key"]),
			Value: read(place.Attr("value"), release["value"]),
		})
	}
	ledger.Renamed = stored.renames()
	// An import leaves every required argument null. If only some are, ignore_changes has kept them so since.
	ledger.Imported = len(a.nullIn(stored)) == len(a.required())
	if a.order != nil {
		ledger.Order = a.order(stored)
	}
	return ledger, faults
}

// textOf spells a known string or number as an import id would. Null is empty.
func textOf(v tftypes.Value) string {
	if v.IsNull() {
		return ""
	}
	if v.Type().Is(tftypes.String) {
		return as[string](v)
	}
	number := as[big.Float](v)
	if whole, accuracy := number.Int64(); accuracy == big.Exact {
		return strconv.FormatInt(whole, 10)
	}
	return number.Text('e', 20)
}

// stateOf puts an outcome beside the arguments that it answers.
func (a allocation[V]) stateOf(ty tftypes.Type, arguments map[string]tftypes.Value, outcome allocate.Outcome[V]) tftypes.Value {
	valueType := a.format.attrType.TerraformType(context.Background())
	releaseType := a.format.releaseType().TerraformType(context.Background())
	resultType := tftypes.Map{ElementType: valueType}
	releasedType := tftypes.List{ElementType: releaseType}

	result := map[string]tftypes.Value{}
	for key, value := range outcome.Assigned {
		result[key] = a.format.encode(value)
	}
	for _, key := range outcome.Pending {
		result[key] = tftypes.NewValue(valueType, tftypes.UnknownValue)
	}
	released := []tftypes.Value{}
	for _, release := range outcome.Released {
		released = append(released, tftypes.NewValue(releaseType, map[string]tftypes.Value{
			"key": tftypes.NewValue(tftypes.String, release.Key), "value": a.format.encode(release.Value),
		}))
	}

	state := maps.Clone(arguments)
	state[a.kind.Result] = tftypes.NewValue(resultType, result)
	state[a.kind.Unused] = tftypes.NewValue(releasedType, released)
	if outcome.KeysUnknown {
		state[a.kind.Result] = tftypes.NewValue(resultType, tftypes.UnknownValue)
	}
	if outcome.Partial {
		state[a.kind.Unused] = tftypes.NewValue(releasedType, tftypes.UnknownValue)
	}
	return tftypes.NewValue(ty, state)
}
