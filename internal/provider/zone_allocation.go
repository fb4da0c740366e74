package provider

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

func newZoneAllocation() resource.Resource {
	return &allocation[string]{
		kind: kinds.Zone,
		description: "Spreads keys evenly over zones, and remembers where each is. " +
			"Adding a key or a zone moves no key, and new placements are known in the plan.",
		arguments: map[string]schema.Attribute{
			"keys": schema.ListAttribute{Required: true, ElementType: types.StringType,
				MarkdownDescription: "The keys, with no repeat or null. Their order does not matter."},
			kinds.Zones: schema.ListAttribute{Required: true, ElementType: types.StringType,
				MarkdownDescription: "The names of the zones, with no repeat or null. " +
					"Among zones that have equally few keys, the first takes the next."},
			kinds.Pinned: schema.MapAttribute{Optional: true, ElementType: types.StringType,
				MarkdownDescription: "Keys that must be in a given one of `zones`. They need not be in `keys`. " +
					"If a key is in `keys` and its pin is null or empty, it gets a zone as usual."},
			"retired": schema.ListAttribute{Optional: true, ElementType: types.StringType,
				MarkdownDescription: "Zones that have been taken out of `zones` on purpose. " +
					"Their keys move to the other zones."},
		},
		resultDescription: "The zone of each key.",
		valueType:         allocate.Zones,
		format:            textFormat(func(zone string) string { return zone }),
		request:           zoneRequest,
	}
}

func zoneRequest(a *arguments) allocate.Request[string] {
	keys, listed := a.keys()
	zones, positions := a.distinctNames(kinds.Zones)
	request := allocate.ZoneRequest{Keys: keys, Zones: zones, Pinned: map[string]string{}}
	request.AnyZone = a.values[kinds.Zones].IsNull()
	for _, zone := range zones {
		if strings.TrimSpace(zone) == "" {
			a.faults.Add(fault.At(fault.Root(kinds.Zones).Index(positions[zone]), "is empty. Take it out, "+
				"or wrap the list in compact()."))
		}
	}
	for place, zone := range a.texts("retired") {
		if position, open := positions[zone]; open {
			a.faults.Add(fault.At(place, "is %q, and so is zones[%d]. "+
				"Take it out of zones to move its keys, or out of retired to keep them there.", zone, position))
		}
		request.Retired = append(request.Retired, zone)
	}
	for key, v := range a.pins("keys", listed) {
		request.Pinned[key] = as[string](v)
	}
	return request
}
