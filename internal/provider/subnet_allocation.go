package provider

import (
	"net/netip"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

func newSubnetAllocation() resource.Resource {
	return allocation[netip.Prefix]{
		name:        "subnet_allocation",
		description: "Gives each key a block of a base network, and remembers it. Adding or removing a key moves no other, and new blocks are known in the plan.",
		arguments: map[string]schema.Attribute{
			"base_cidr_block": schema.StringAttribute{Required: true,
				MarkdownDescription: "The IPv4 or IPv6 network to cut up. Its host bits are ignored."},
			"prefix_lengths": schema.MapAttribute{Required: true, ElementType: types.NumberType,
				MarkdownDescription: "The prefix length of each key's block."},
			"pinned": schema.MapAttribute{Optional: true, ElementType: types.StringType,
				MarkdownDescription: "Keys that must have a given CIDR. They need not be in `prefix_lengths`. A null or empty pin of a key that is, counts as no pin."},
			"reserved": schema.ListAttribute{Optional: true, ElementType: types.StringType,
				MarkdownDescription: "CIDRs never to use."},
		},
		result:            "cidr_blocks",
		resultDescription: "The block of each key.",
		codec: codec[netip.Prefix]{
			attrType: types.StringType,
			encode:   func(block netip.Prefix) tftypes.Value { return tftypes.NewValue(tftypes.String, block.String()) },
			decode:   func(v tftypes.Value) netip.Prefix { return netip.MustParsePrefix(as[string](v)) },
		},
		request: subnetRequest,
		recall: func(stored *arguments, ledger *allocate.Ledger[netip.Prefix]) {
			ledger.Imported = stored.values["base_cidr_block"].IsNull()
		},
		parseImport: allocate.ImportSubnets,
	}
}

func subnetRequest(a *arguments) allocate.Request[netip.Prefix] {
	request := allocate.SubnetRequest{Lengths: map[string]int{}, Pinned: map[string]netip.Prefix{}}
	sound := func(block netip.Prefix, f *fault.Fault) netip.Prefix {
		a.faults.Add(f)
		return block
	}
	if v, ok := a.get("base_cidr_block"); ok {
		request.Base = sound(cidrs.ParseBase(fault.Root("base_cidr_block"), as[string](v)))
	}
	for i, v := range a.list("reserved") {
		if a.present("reserved", v) && !blank(v) {
			request.Reserved = append(request.Reserved, sound(cidrs.Parse(fault.Root("reserved").Index(i), as[string](v))))
		}
	}

	listed := map[string]bool{}
	var unsized []string
	for key, v := range a.byKey("prefix_lengths") {
		if listed[key] = true; v.IsNull() {
			unsized = append(unsized, key)
		} else if length, ok := a.whole(fault.Root("prefix_lengths").Key(key), v, 0, 128); ok {
			request.Lengths[key] = int(length)
		}
	}
	for key, v := range a.pins("prefix_lengths", func(key string) bool { return listed[key] || a.unknown.Keys[key] != "" }) {
		request.Pinned[key] = sound(cidrs.Parse(fault.Root("pinned").Key(key), as[string](v)))
	}
	for _, key := range unsized {
		if _, pinned := request.Pinned[key]; !pinned && a.unknown.Keys[key] == "" && a.unknown.KeySet == "" {
			a.faults.Add(fault.At(fault.Root("prefix_lengths").Key(key), "is null, and the key has no pin. Give it a length, or leave it out."))
		}
	}
	return request
}
