package plan

import (
	"maps"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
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
	// Provider is the configuration that has that setting.
	Provider ProviderConfig
}

// IsKnown reports whether the plan has every key's value.
func (a *Allocation) IsKnown() bool {
	return len(a.After) > 0 && !slices.Contains(slices.Collect(maps.Values(a.After)), "")
}

// A Kind is the type of an allocation. The slot allocation is never one here: it holds no value, and a loop adopts it
// as it stands.
type Kind = *kinds.Kind

// The kinds that give each key a value.
var (
	Subnets = kinds.Subnet
	Hosts   = kinds.Host
	Numbers = kinds.Number
	Zones   = kinds.Zone
)

// takeAllocation takes the result out of an allocation's leaves, which leaves its arguments.
func (o *Object) takeAllocation(kind Kind) {
	o.Allocation = &Allocation{Kind: kind, Before: Entries(o.Before, kind.Result), After: Entries(o.After, kind.Result)}
	isResult := func(leaf Leaf) bool {
		name := Attribute(leaf.Place)
		return name == kind.Result || name == kind.Unused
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
