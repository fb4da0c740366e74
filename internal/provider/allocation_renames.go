package provider

import (
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// renamedSetting is the provider's one setting. It reaches an allocation whose own renamed cannot be edited, as in
// a remote module.
var renamedSetting = schema.ListNestedAttribute{
	Optional: true,
	MarkdownDescription: "Renames of keys inside allocations of any kind but slots, " +
		"as `stablekeys moves` writes them. " +
		"An entry acts as one in an allocation's own `renamed` does, in each allocation where `from` holds `holding`.",
	NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
		"from": schema.StringAttribute{Required: true, MarkdownDescription: "The old key."},
		"to":   schema.StringAttribute{Required: true, MarkdownDescription: "The new key."},
		"holding": schema.StringAttribute{Required: true, MarkdownDescription: "The block, address, " +
			"number or zone that the old key has."},
	}},
}

// providerRenames is the provider's renamed setting, with each value still as text.
type providerRenames struct {
	entries []allocate.ProviderRename[string]
	unknown bool
}

// readProviderRenames reads the provider's configuration. As in an allocation, an entry whose new key is blank is none.
func readProviderRenames(config tftypes.Value) providerRenames {
	if !config.IsFullyKnown() {
		return providerRenames{unknown: true}
	}
	var renames providerRenames
	for _, element := range newArguments(config).list(kinds.Renamed) {
		entry := as[map[string]tftypes.Value](element)
		if element.IsNull() || isBlank(entry["to"]) {
			continue
		}
		renames.entries = append(renames.entries, allocate.ProviderRename[string]{
			From:    as[string](entry["from"]),
			To:      as[string](entry["to"]),
			Holding: as[string](entry["holding"]),
		})
	}
	return renames
}
