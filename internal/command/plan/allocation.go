package plan

import (
	"maps"
	"slices"
	"strings"
)

// An Allocation is what one of our resources gives to its keys.
type Allocation struct {
	Kind Kind
	// Before and After have each key's value as text. One that is unknown is "".
	Before, After map[string]string
	// Secret says that an argument is sensitive, so that its keys and values may not be printed or written.
	Secret bool
	// ProviderRenames is the setting renamed of the allocation's provider, if the configuration spells it out.
	ProviderRenames []KeyRename
}

// IsKnown reports whether the plan has every key's value.
func (a *Allocation) IsKnown() bool {
	return len(a.After) > 0 && !slices.Contains(slices.Collect(maps.Values(a.After)), "")
}

// A Kind is the type of an allocation, by the name of its result.
type Kind string

// The slot allocation is not among them: it holds no value, and a loop adopts it as it stands.
const (
	Subnets Kind = "cidr_blocks"
	Hosts   Kind = "addresses"
	Numbers Kind = "numbers"
	Zones   Kind = "placements"
)

func kindOf(resourceType string) (Kind, bool) {
	switch resourceType {
	case "stablekeys_subnet_allocation":
		return Subnets, true
	case "stablekeys_host_allocation":
		return Hosts, true
	case "stablekeys_number_allocation":
		return Numbers, true
	case "stablekeys_zone_allocation":
		return Zones, true
	}
	return "", false
}

// takeAllocation takes the result out of an allocation's leaves, which leaves its arguments.
func (o *Object) takeAllocation(kind Kind) {
	o.Allocation = &Allocation{Kind: kind, Before: Entries(o.Before, string(kind)), After: Entries(o.After, string(kind))}
	isResult := func(leaf Leaf) bool {
		name := Attribute(leaf.Place)
		return name == string(kind) || name == "released"
	}
	o.Allocation.Secret = slices.ContainsFunc(slices.Concat(o.Before, o.After), func(leaf Leaf) bool { return leaf.Secret })
	o.Before = slices.DeleteFunc(o.Before, isResult)
	o.After = slices.DeleteFunc(o.After, isResult)
}

// Entries gives the elements of an attribute that is a map of strings or numbers. One that is unknown is "".
func Entries(leaves []Leaf, attribute string) map[string]string {
	entries := map[string]string{}
	for _, leaf := range leaves {
		if key, ok := strings.CutPrefix(leaf.Place, attribute+nameStep); ok {
			entries[key] = leaf.Text
		}
	}
	return entries
}

// Texts gives the known elements of an attribute that is a list, or the attribute itself if it is one value.
func Texts(leaves []Leaf, attribute string) []string {
	var texts []string
	for _, leaf := range leaves {
		if leaf.Place == attribute && leaf.Text != "" {
			texts = append(texts, leaf.Text)
		}
	}
	return texts
}
