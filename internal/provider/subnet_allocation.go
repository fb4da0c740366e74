package provider

import (
	"net/netip"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

const longestPrefix = 128

func newSubnetAllocation() resource.Resource {
	return &allocation[netip.Prefix]{
		kind: kinds.Subnet,
		description: "Gives each key a block of a base network, and remembers it. " +
			"Adding or removing a key moves no other, and new blocks are known in the plan.",
		arguments: map[string]schema.Attribute{
			kinds.BaseCIDRBlock: schema.StringAttribute{Required: true,
				MarkdownDescription: "The IPv4 or IPv6 network to cut up. Its host bits are ignored."},
			"prefix_lengths": schema.MapAttribute{Required: true, ElementType: types.NumberType,
				MarkdownDescription: "The prefix length of each key's block."},
			kinds.Pinned: schema.MapAttribute{Optional: true, ElementType: types.StringType,
				MarkdownDescription: "Keys that must have a given CIDR. They need not be in `prefix_lengths`. " +
					"If a key is in `prefix_lengths` and its pin is null or empty, it gets a block as usual."},
			kinds.Reserved: schema.ListAttribute{Optional: true, ElementType: types.StringType,
				MarkdownDescription: "CIDRs never to use."},
			kinds.SecondaryCIDRBlocks: schema.ListAttribute{Optional: true, ElementType: types.StringType,
				MarkdownDescription: "More networks to cut up, which are tried in this order after the base. " +
					"They must be of the base's family, and may overlap neither it nor each other. " +
					"Their host bits are ignored."},
			"headroom_bits": schema.NumberAttribute{Optional: true,
				MarkdownDescription: "How many times a new key should be able to double where it is. " +
					"The default is 0. Changing it moves nothing."},
			"allow_move": schema.BoolAttribute{Optional: true,
				MarkdownDescription: "Whether a key that cannot grow where it is may move within its range, " +
					"with a warning. The default is `false`, and the plan fails instead."},
			kinds.AllowReaddress: schema.BoolAttribute{Optional: true,
				MarkdownDescription: "Whether a key that no range holds any longer gets a new block, with a warning. " +
					"Otherwise the plan fails. " +
					"It must be set while a range is unknown and no known one holds an existing key."},
		},
		resultDescription: "The block of each key.",
		valueType:         allocate.Subnets,
		format:            textFormat(netip.Prefix.String),
		request:           subnetRequest,
	}
}

func subnetRequest(a *arguments) allocate.Request[netip.Prefix] {
	request := allocate.SubnetRequest{Lengths: map[string]int{}, Pinned: map[string]netip.Prefix{}}
	request.Base, request.Secondary = readRanges(a)
	request.Reserved = a.blocks(kinds.Reserved, cidrs.Parse)
	request.Headroom = int(a.number("headroom_bits", 0, 0, longestPrefix))
	request.AllowMove = a.flag("allow_move", false)
	request.Readdress = a.readdress()

	listed := map[string]bool{}
	for key, v := range a.byKey("prefix_lengths") {
		listed[key] = true
		if !v.IsKnown() || v.IsNull() {
			request.Unsized = append(request.Unsized, key)
		} else if length, ok := a.wholeNumber(fault.Root("prefix_lengths").Key(key), v, 0, longestPrefix); ok {
			request.Lengths[key] = int(length)
		}
	}
	for key, v := range a.pins("prefix_lengths", func(key string) bool { return listed[key] }) {
		block, f := cidrs.Parse(allocate.PinPlace(key), as[string](v))
		a.faults.Add(f)
		request.Pinned[key] = block
	}
	for _, key := range request.Unsized {
		_, pinned := request.Pinned[key]
		waitsForUnknown := a.unknown.Keys[key] != "" || a.unknown.KeySet != ""
		if !pinned && !waitsForUnknown {
			a.faults.Add(fault.At(fault.Root("prefix_lengths").Key(key), "is null, and the key has no pin. "+
				"Give it a length, or leave it out."))
		}
	}
	return request
}

// readRanges reads the base and the secondary ranges, which must be disjoint and of one family. A null base holds
// every address.
func readRanges(a *arguments) (base netip.Prefix, secondary []netip.Prefix) {
	base = a.network(kinds.BaseCIDRBlock)
	var ranges cidrs.Space[*fault.Place]
	if base.IsValid() {
		ranges.Set(base, fault.Root(kinds.BaseCIDRBlock))
	}
	secondary = a.blocks(kinds.SecondaryCIDRBlocks, func(place *fault.Place, text string) (netip.Prefix, *fault.Fault) {
		block, f := cidrs.ParseBase(place, text)
		if f != nil {
			return block, f
		}
		if base.IsValid() && block.Addr().Is4() != base.Addr().Is4() {
			return block, fault.At(place, "is %s, and the base is %s. "+
				"An allocation is all IPv4 or all IPv6: give the other family an allocation of its own.", block, base)
		}
		if other, clash := ranges.Claim(block, place); clash {
			return block, fault.At(place, "is %s, which overlaps %s. "+
				"Ranges must be disjoint: correct one, or leave the smaller out.", block, other)
		}
		return block, nil
	})
	if a.values[kinds.BaseCIDRBlock].IsNull() {
		return netip.PrefixFrom(netip.IPv4Unspecified(), 0), []netip.Prefix{netip.PrefixFrom(netip.IPv6Unspecified(), 0)}
	}
	return base, secondary
}
