// Package kinds is the table of the allocation resources, and of the names of their attributes that both the provider
// and the command need. It imports no plugin library.
package kinds

// A Kind is one type of allocation resource. Kinds are compared as pointers: kind == kinds.Zone.
type Kind struct {
	// ResourceType is the first label of the resource's block.
	ResourceType string
	// Result names the computed map that the rest of a configuration reads.
	Result string
	// Unused names the computed list of what was once given out and is not in use now.
	Unused string
	// Assigns says that the resource gives values to keys, and so has pinned and renamed, and is imported from the
	// JSON of its result. The slot allocation does the opposite: it gives keys to values.
	Assigns bool
	// Numeric says that the result's elements are numbers. Otherwise they are strings.
	Numeric bool
	// Networks names the arguments that hold the networks to cut up, in the order in which they are tried. A kind
	// that has any has allow_readdress too.
	Networks []string
}

// The kinds.
var (
	Subnet = &Kind{
		ResourceType: "stablekeys_subnet_allocation", Result: "cidr_blocks", Unused: "released", Assigns: true,
		Networks: []string{BaseCIDRBlock, SecondaryCIDRBlocks},
	}
	Host = &Kind{
		ResourceType: "stablekeys_host_allocation", Result: "addresses", Unused: "released", Assigns: true,
		Networks: []string{CIDRBlock},
	}
	Number = &Kind{
		ResourceType: "stablekeys_number_allocation", Result: "numbers", Unused: "released", Assigns: true,
		Numeric: true,
	}
	Zone = &Kind{
		ResourceType: "stablekeys_zone_allocation", Result: "placements", Unused: "released", Assigns: true,
	}
	Slot = &Kind{
		ResourceType: "stablekeys_slot_allocation", Result: "indexes", Unused: "free",
		Numeric: true,
	}

	All = []*Kind{Subnet, Host, Number, Zone, Slot}
)

// The arguments that the command reads from a plan.
const (
	Pinned  = "pinned"  // of every kind that assigns
	Renamed = "renamed" // of every kind that assigns, and of the provider

	AllowReaddress      = "allow_readdress"       // of subnets and hosts
	Reserved            = "reserved"              // of subnets and hosts
	BaseCIDRBlock       = "base_cidr_block"       // of subnets
	SecondaryCIDRBlocks = "secondary_cidr_blocks" // of subnets
	CIDRBlock           = "cidr_block"            // of hosts

	Min     = "min"     // of numbers
	Max     = "max"     // of numbers
	Ordered = "ordered" // of numbers

	Zones = "zones" // of zones
)

// Of gives the kind that has a resource type, or nil if the type is not an allocation's.
func Of(resourceType string) *Kind {
	for _, kind := range All {
		if kind.ResourceType == resourceType {
			return kind
		}
	}
	return nil
}
