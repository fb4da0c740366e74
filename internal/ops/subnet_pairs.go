package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops/networks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var subnetPairs = &Operation{
	Name:    "subnet_pairs",
	Summary: "One entry for each subnet of each network, with its CIDR worked out and checked.",
	Description: "The levels are `network` and `subnet`. An entry also has `cidr_block`, `base_cidr_block` and `prefix_length`, in canonical form; " +
		"what cannot be worked out yet is unknown, and the keys are still known. IPv4 and IPv6 both work.\n\n" +
		"- A network has `base_cidr_block`, whose host bits are cleared, and `subnets` or `networks`. So the outputs of `hashicorp/subnets/cidr` fit as they are.\n" +
		"- Networks and subnets are maps, or lists of objects with `name`. A subnet whose name is null or empty is skipped, but is an error if it has a `cidr_block` or a `netnum`.\n" +
		"- A subnet is a CIDR, or an object with `cidr_block`, or else with `netnum` and one size (`new_bits` or `prefix_length`), placed as `cidrsubnet` places it. " +
		"A size alone is an error: `stablekeys_subnet_allocation` places those.\n" +
		"- A null or empty attribute counts as left out. Spaces around a CIDR, and numbers written as text, are fine. A null network or null `subnets` gives no entries.\n" +
		"- A subnet that is null, has host bits set, lies outside its base or overlaps another of its network is an error, even if `where` or `unless` leaves it out.\n" +
		"- For `attributes` and `defaults`, a subnet that is a CIDR counts as `{ cidr_block = … }`, and a blank attribute takes the default.",
	Params: []Param{{"networks", cty.DynamicPseudoType,
		"A map of networks, or a list of networks that have a `name`. Each has `base_cidr_block`, and `subnets` or `networks`."}},
	Options: walkOptions("The default is `\"{network}/{subnet}\"`.",
		Param{"disjoint", cty.Bool, "Whether networks whose bases overlap are an error too."},
	),
	Returns: cty.DynamicPseudoType,
	compile: compileSubnetPairs,
}

func compileSubnetPairs(s *settings) job {
	placer := &networks.Placer{Disjoint: s.flag("disjoint", false)}
	q := walk.NewQuery()
	network, _ := q.Add(nil, walk.Spec{
		Level:      pattern.Level{Name: "network"},
		Find:       networks.FindNetworks,
		Nulls:      walk.NullsSkipped,
		Normalize:  networks.NormalizeBlanks,
		NameListed: networks.NameNetwork,
		Distinct:   true,
		Derive:     placer.PlaceNetwork,
		Adds:       []walk.Added{{Name: "base_cidr_block", Of: placer.Base}},
		FilterLast: true,
	})
	subnet, _ := q.Add(network, walk.Spec{
		Level:      pattern.Level{Name: "subnet"},
		Find:       networks.FindSubnets,
		FoundAt:    networks.SubnetsAt,
		Nulls:      walk.NullsKept,
		Normalize:  networks.NormalizeSubnet,
		NameListed: networks.NameSubnet,
		Distinct:   true,
		Derive:     placer.PlaceSubnet,
		Adds:       []walk.Added{{Name: "cidr_block", Of: placer.Block}, {Name: "prefix_length", Of: placer.Length}},
		FilterLast: true,
	})
	networks.Mention(network, subnet)
	return s.walk(q, "networks")
}
