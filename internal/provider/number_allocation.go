package provider

import (
	"math/big"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

func newNumberAllocation() resource.Resource {
	return allocation[int64]{
		name:        "number_allocation",
		description: "Gives each key a number of a range, and remembers it. Adding or removing a key renumbers no other, and new numbers are known in the plan.",
		arguments: map[string]schema.Attribute{
			"keys": schema.ListAttribute{Required: true, ElementType: types.StringType,
				MarkdownDescription: "The keys, with no repeat or null. Their order matters only with `ordered`."},
			"min": schema.NumberAttribute{Required: true, MarkdownDescription: "The lowest number of the range."},
			"max": schema.NumberAttribute{Required: true, MarkdownDescription: "The highest number of the range."},
			"step": schema.NumberAttribute{Optional: true,
				MarkdownDescription: "The distance between new numbers. The default is 1, or 10 with `ordered`."},
			"pinned": schema.MapAttribute{Optional: true, ElementType: types.NumberType,
				MarkdownDescription: "Keys that must have a given number of the range. They need not be in `keys`. A null pin of a key that is, counts as no pin."},
			"ordered": schema.BoolAttribute{Optional: true,
				MarkdownDescription: "Whether the numbers must rise in the order of `keys`, as firewall priorities must."},
		},
		result:            "numbers",
		resultDescription: "The number of each key.",
		codec: codec[int64]{
			attrType: types.NumberType,
			encode:   func(number int64) tftypes.Value { return tftypes.NewValue(tftypes.Number, number) },
			decode: func(v tftypes.Value) int64 {
				number, _ := new(as[big.Float](v)).Int64()
				return number
			},
		},
		request: numberRequest,
		recall: func(stored *arguments, ledger *allocate.Ledger[int64]) {
			ledger.Imported = stored.values["keys"].IsNull()
			if as[bool](stored.values["ordered"]) {
				ledger.Order, _ = readKeys(stored)
			}
		},
		parseImport: allocate.ImportNumbers,
	}
}

func numberRequest(a *arguments) allocate.Request[int64] {
	request := allocate.NumberRequest{Pinned: map[string]int64{}, Step: 1}
	// While ordered is unknown it may be true, and a reordering may then move a key.
	if v, ok := a.get("ordered"); !v.IsKnown() || ok && as[bool](v) {
		request.Ordered, request.Step = true, 10
	}
	number := func(argument string, least int64, into *int64) bool {
		v, ok := a.get(argument)
		if ok {
			*into, ok = a.whole(fault.Root(argument), v, least, allocate.MaxNumber)
		}
		return ok
	}
	hasMin, hasMax := number("min", -allocate.MaxNumber, &request.Min), number("max", -allocate.MaxNumber, &request.Max)
	if hasMin && hasMax && request.Min > request.Max {
		a.faults.Add(fault.At(fault.Root("min"), "is %d, which is above max, %d. Swap them, or correct one.", request.Min, request.Max))
	}
	number("step", 1, &request.Step)

	var positions map[string]int
	request.Keys, positions = readKeys(a)
	listed := func(key string) bool {
		_, ok := positions[key]
		return ok
	}
	for key, v := range a.pins("keys", listed) {
		request.Pinned[key], _ = a.whole(fault.Root("pinned").Key(key), v, -allocate.MaxNumber, allocate.MaxNumber)
	}
	return request
}

// readKeys gives the known keys, and the position of each.
func readKeys(a *arguments) ([]string, map[string]int) {
	var keys []string
	positions := map[string]int{}
	for i, v := range a.list("keys") {
		place := fault.Root("keys").Index(i)
		if v.IsNull() {
			a.faults.Add(fault.At(place, "is null. Take it out, or wrap the list in compact()."))
		}
		if !a.present("keys", v) {
			continue
		}
		key := as[string](v)
		if first, repeated := positions[key]; repeated {
			a.faults.Add(fault.At(place, "is %q, and so is keys[%d]. Take one out, or wrap the list in distinct().", key, first))
			continue
		}
		keys, positions[key] = append(keys, key), i
	}
	if !a.values["keys"].IsFullyKnown() {
		a.keysUnknown("keys")
	}
	return keys, positions
}
