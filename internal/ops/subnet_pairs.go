package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/networks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var subnetPairs = &Operation{
	Name:    "subnet_pairs",
	Summary: "One entry for each subnet of each network, with its CIDR worked out and checked.",
	Description: "The levels are `network` and `subnet`. An entry also has `cidr_block`, `base_cidr_block` and `prefix_length`, in canonical form; " +
		"what cannot be worked out yet is unknown, and the keys are still known. IPv4 and IPv6 both work.\n\n" +
		"- A network has `base_cidr_block`, whose host bits are cleared, and `subnets` or `networks`. So the outputs of `hashicorp/subnets/cidr` fit as they are.\n" +
		"- Networks and subnets are maps, or lists of objects with `name`. A subnet whose name is null or empty is skipped.\n" +
		"- A subnet is a CIDR, or an object with `cidr_block`, or else with `netnum` and one size (`new_bits` or `prefix_length`), placed as `cidrsubnet` places it. " +
		"A size alone is an error: `stablekeys_subnet_allocation` places those.\n" +
		"- A null or empty attribute counts as left out. Spaces around a CIDR, and numbers written as text, are fine. A null network or null `subnets` gives no entries.\n" +
		"- A subnet that is null, has host bits set, lies outside its base or overlaps another of its network is an error.",
	Params: []Param{{"networks", cty.DynamicPseudoType,
		"A map of networks, or a list of networks that have a `name`. Each has `base_cidr_block`, and `subnets` or `networks`."}},
	Options: []Param{keyOption, valueOption,
		{whereOption.Name, whereOption.Type, whereOption.Description + " The subnets that it leaves out are still checked."},
		omitOption,
		{"disjoint", cty.Bool, "Whether networks whose bases overlap are an error too."},
	},
	Returns: cty.DynamicPseudoType,
	compile: compileSubnetPairs,
}

func compileSubnetPairs(s *settings) job {
	q := walk.NewQuery()
	network := &walk.Level{Level: pattern.Level{Name: "network"}, Added: networks.NetworkAttrs}
	subnet := &walk.Level{Level: pattern.Level{Name: "subnet", Steps: networks.Subnets[0]}, Aliases: networks.Subnets[1:], Added: networks.SubnetAttrs}
	q.Add(q.Top, network)
	q.Add(network, subnet)
	s.shape(q)
	disjoint := s.flag("disjoint", false)

	return func(r *walk.Report) cty.Value {
		root := &walk.Binding{Node: s.data("networks")}
		kept := network.Filter(r, root, networks.Read(r, root, disjoint))
		for _, b := range kept {
			if b.Readable() {
				b.Below[0] = subnet.Filter(r, b, b.Below[0])
			}
		}
		root.Below = [][]*walk.Binding{kept}
		return q.Collect(r, root)
	}
}
