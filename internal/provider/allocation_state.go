package provider

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
)

const releasedAttr = "released"

// A codec says how what an allocation gives out is kept in state.
type codec[V comparable] struct {
	attrType attr.Type
	encode   func(V) tftypes.Value
	decode   func(tftypes.Value) V
}

func (c codec[V]) releaseType() attr.Type {
	return types.ObjectType{AttrTypes: map[string]attr.Type{"key": types.StringType, "value": c.attrType}}
}

// ledgerOf reads the ledger in a state, which is null before the allocation is created.
func (a allocation[V]) ledgerOf(state tftypes.Value) allocate.Ledger[V] {
	ledger := allocate.Ledger[V]{Assigned: map[string]V{}}
	if state.IsNull() {
		return ledger
	}
	stored := newArguments(state)
	for key, v := range as[map[string]tftypes.Value](stored.values[a.result]) {
		ledger.Assigned[key] = a.codec.decode(v)
	}
	for _, v := range as[[]tftypes.Value](stored.values[releasedAttr]) {
		release := as[map[string]tftypes.Value](v)
		ledger.Released = append(ledger.Released, allocate.Release[V]{Key: as[string](release["key"]), Value: a.codec.decode(release["value"])})
	}
	a.recall(stored, &ledger)
	return ledger
}

// stateOf puts an outcome beside the arguments that it answers.
func (a allocation[V]) stateOf(ty tftypes.Type, arguments map[string]tftypes.Value, outcome allocate.Outcome[V]) tftypes.Value {
	valueType, releaseType := a.codec.attrType.TerraformType(context.Background()), a.codec.releaseType().TerraformType(context.Background())
	resultType, releasedType := tftypes.Map{ElementType: valueType}, tftypes.List{ElementType: releaseType}

	result := map[string]tftypes.Value{}
	for key, value := range outcome.Assigned {
		result[key] = a.codec.encode(value)
	}
	for _, key := range outcome.Pending {
		result[key] = tftypes.NewValue(valueType, tftypes.UnknownValue)
	}
	released := []tftypes.Value{}
	for _, release := range outcome.Released {
		released = append(released, tftypes.NewValue(releaseType, map[string]tftypes.Value{
			"key": tftypes.NewValue(tftypes.String, release.Key), "value": a.codec.encode(release.Value),
		}))
	}

	state := maps.Clone(arguments)
	state[a.result], state[releasedAttr] = tftypes.NewValue(resultType, result), tftypes.NewValue(releasedType, released)
	if outcome.Open {
		state[a.result] = tftypes.NewValue(resultType, tftypes.UnknownValue)
	}
	if outcome.Partial {
		state[releasedAttr] = tftypes.NewValue(releasedType, tftypes.UnknownValue)
	}
	return tftypes.NewValue(ty, state)
}
