package provider

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

func newNumberAllocation() resource.Resource {
	return &allocation[int64]{
		kind: kinds.Number,
		description: "Gives each key a number of a range, and remembers it. " +
			"Adding or removing a key renumbers no other, and new numbers are known in the plan.",
		arguments: map[string]schema.Attribute{
			"keys": schema.ListAttribute{Required: true, ElementType: types.StringType,
				MarkdownDescription: "The keys, with no repeat or null. Their order matters only with `ordered`."},
			kinds.Min: schema.NumberAttribute{Required: true, MarkdownDescription: "The lowest number of the range."},
			kinds.Max: schema.NumberAttribute{Required: true, MarkdownDescription: "The highest number of the range."},
			"step": schema.NumberAttribute{Optional: true,
				MarkdownDescription: "The distance between new numbers. The default is 1, or 10 with `ordered`."},
			kinds.Pinned: schema.MapAttribute{Optional: true, ElementType: types.StringType,
				MarkdownDescription: "Keys that must have a given number of the range, " +
					"written as a number or as text. They need not be in `keys`. " +
					"If a key is in `keys` and its pin is null or empty, it gets a number as usual."},
			kinds.Ordered: schema.BoolAttribute{Optional: true,
				MarkdownDescription: "Whether the numbers must rise in the order of `keys`, " +
					"as firewall priorities must."},
		},
		resultDescription: "The number of each key.",
		valueType:         allocate.Numbers,
		format:            stateFormat[int64]{types.NumberType, numberValue},
		request:           numberRequest,
		sameArgument:      samePins,
		order: func(stored *arguments) (keys []string) {
			if stored.flag(kinds.Ordered, false) {
				keys, _ = stored.keys()
			}
			return keys
		},
	}
}

func numberValue(number int64) tftypes.Value { return tftypes.NewValue(tftypes.Number, number) }

func numberRequest(a *arguments) allocate.Request[int64] {
	const bound = allocate.MaxNumber
	request := allocate.NumberRequest{Pinned: map[string]int64{}, Step: 1}
	// While ordered is unknown it may be true, and a reordering may then move a key.
	request.Ordered = a.flag(kinds.Ordered, !a.values[kinds.Ordered].IsKnown())
	if request.Ordered {
		request.Step = 10
	}
	request.Min = a.number(kinds.Min, -bound, -bound, bound)
	request.Max = a.number(kinds.Max, bound, -bound, bound)
	if request.Min > request.Max {
		a.faults.Add(fault.At(fault.Root(kinds.Min), "is %d, which is above max, %d. Swap them, or correct one.",
			request.Min, request.Max))
	}
	request.Step = a.number("step", request.Step, 1, bound)

	keys, listed := a.keys()
	request.Keys = keys
	for key, v := range a.pins("keys", listed) {
		number, f := allocate.ParseNumber(allocate.PinPlace(key), as[string](v))
		if !a.faults.Add(f) {
			request.Pinned[key] = number
		}
	}
	return request
}

// samePins reports whether pinned differs only in how its numbers are spelt. A state of 0.2.0 or earlier holds the
// pins as numbers, so it has 100 where the configuration has "0100", and that must plan no change.
func samePins(argument string, stored, given tftypes.Value) bool {
	if argument != kinds.Pinned || !given.IsFullyKnown() {
		return false
	}
	if stored.IsNull() || given.IsNull() {
		return false // Null is not another spelling of an empty map.
	}
	type pins = map[string]tftypes.Value
	return maps.EqualFunc(as[pins](stored), as[pins](given), func(a, b tftypes.Value) bool {
		if isBlank(a) || isBlank(b) {
			return a.Equal(b)
		}
		// Both have been read without a fault: the one in this plan, and the other before it was stored.
		was, _ := allocate.ParseNumber(fault.Root(argument), as[string](a))
		now, _ := allocate.ParseNumber(fault.Root(argument), as[string](b))
		return was == now
	})
}
