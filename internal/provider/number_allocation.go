package provider

import (
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

func newNumberAllocation() resource.Resource {
	return &allocation[int64]{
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
				MarkdownDescription: "Keys that must have a given number of the range. They need not be in `keys`. If a key is in `keys` and its pin is null, it gets a number as usual."},
			"ordered": schema.BoolAttribute{Optional: true,
				MarkdownDescription: "Whether the numbers must rise in the order of `keys`, as firewall priorities must."},
		},
		result:            "numbers",
		resultDescription: "The number of each key.",
		kind:              allocate.Numbers,
		codec:             codec[int64]{types.NumberType, func(number int64) tftypes.Value { return tftypes.NewValue(tftypes.Number, number) }},
		request:           numberRequest,
		order: func(stored *arguments) (keys []string) {
			if stored.flag("ordered", false) {
				keys, _ = stored.keys()
			}
			return keys
		},
	}
}

func numberRequest(a *arguments) allocate.Request[int64] {
	const bound = allocate.MaxNumber
	// While ordered is unknown it may be true, and a reordering may then move a key.
	request := allocate.NumberRequest{Pinned: map[string]int64{}, Ordered: a.flag("ordered", !a.values["ordered"].IsKnown()), Step: 1}
	if request.Ordered {
		request.Step = 10
	}
	request.Min, request.Max = a.number("min", -bound, -bound, bound), a.number("max", bound, -bound, bound)
	if request.Min > request.Max {
		a.faults.Add(fault.At(fault.Root("min"), "is %d, which is above max, %d. Swap them, or correct one.", request.Min, request.Max))
	}
	request.Step = a.number("step", request.Step, 1, bound)

	keys, listed := a.keys()
	request.Keys = keys
	for key, v := range a.pins("keys", listed) {
		request.Pinned[key], _ = a.whole(pinPlace(key), v, -bound, bound)
	}
	return request
}
