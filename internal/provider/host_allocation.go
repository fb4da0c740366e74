package provider

import (
	"net/netip"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// Between them, these cover the addresses that AWS, Azure and Google Cloud keep back in a subnet.
const defaultSkipFirst, defaultSkipLast = 4, 2

func newHostAllocation() resource.Resource {
	return &allocation[netip.Addr]{
		kind: kinds.Host,
		description: "Gives each key an address of a network, and remembers it. " +
			"Adding or removing a key moves no other, and new addresses are known in the plan.",
		arguments: map[string]schema.Attribute{
			kinds.CIDRBlock: schema.StringAttribute{Required: true,
				MarkdownDescription: "The IPv4 or IPv6 network. Its host bits are ignored."},
			"keys": schema.ListAttribute{Required: true, ElementType: types.StringType,
				MarkdownDescription: "The keys, with no repeat or null. Their order does not matter."},
			kinds.Pinned: schema.MapAttribute{Optional: true, ElementType: types.StringType,
				MarkdownDescription: "Keys that must have a given address. They need not be in `keys`. " +
					"If a key is in `keys` and its pin is null or empty, it gets an address as usual."},
			kinds.Reserved: schema.ListAttribute{Optional: true, ElementType: types.StringType,
				MarkdownDescription: "Addresses or CIDRs never to use."},
			"skip_first": schema.NumberAttribute{Optional: true,
				MarkdownDescription: "How many addresses at the start of the network only a pin may use. " +
					"The default is 4."},
			"skip_last": schema.NumberAttribute{Optional: true,
				MarkdownDescription: "How many addresses at the end of the network only a pin may use. " +
					"The default is 2."},
			kinds.AllowReaddress: schema.BoolAttribute{Optional: true,
				MarkdownDescription: "Whether a key that the network no longer holds gets a new address, " +
					"with a warning. Otherwise the plan fails. " +
					"It must be set while `cidr_block` is unknown and there are existing keys."},
		},
		resultDescription: "The address of each key.",
		valueType:         allocate.Hosts,
		format:            textFormat(netip.Addr.String),
		request:           hostRequest,
	}
}

func hostRequest(a *arguments) allocate.Request[netip.Addr] {
	keys, listed := a.keys()
	request := allocate.HostRequest{
		Keys:      keys,
		Network:   a.network(kinds.CIDRBlock),
		Reserved:  a.blocks(kinds.Reserved, cidrs.ParseBlockOrAddr),
		SkipFirst: a.number("skip_first", defaultSkipFirst, 0, allocate.MaxNumber),
		SkipLast:  a.number("skip_last", defaultSkipLast, 0, allocate.MaxNumber),
		Readdress: a.readdress(),
		Pinned:    map[string]netip.Addr{},
	}
	for key, v := range a.pins("keys", listed) {
		addr, f := cidrs.ParseAddr(allocate.PinPlace(key), as[string](v))
		a.faults.Add(f)
		request.Pinned[key] = addr
	}
	return request
}
