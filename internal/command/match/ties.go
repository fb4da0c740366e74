package match

import (
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
)

// A tieBreak narrows the objects whose values agree to those that also share a trait, such as a key.
type tieBreak struct {
	name           string
	prior, planned traitsFunc
	// says is set where a shared trait names the object, so that it is enough though no value is known.
	says string
	// isKey says that the trait is the key, and withinBlock that it only sets other blocks aside.
	isKey, withinBlock bool
}

type traitsFunc func(*search, *facts.Object) []string

var tieBreaks = []tieBreak{
	{name: "none", prior: sameForAll, planned: sameForAll},
	{name: "provider", prior: priorProvider, planned: plannedProvider},
	{name: "order of lists", prior: priorOrder, planned: plannedOrder},
	{name: "key", prior: ofPrior(namingKey), planned: ofPlanned(anyKey), says: "same key", isKey: true},
	{name: "name into key", prior: ofPrior(folded), planned: ofPlanned(names), says: "its name is in the new key"},
	{name: "key into name", prior: ofPrior(names), planned: ofPlanned(folded), says: "its key is in the new name"},
	{name: "name within key", prior: ofPrior(resourceName), planned: ofPlanned(eachName), says: "its name is in the new key"},
	{name: "value into key", prior: priorValues, planned: namingValues, says: "it holds the new key"},
	{name: "block", prior: ofPrior(resourceName), planned: ofPlanned(resourceName), withinBlock: true},
}

func ofPrior(traits func(*identity.Identity) []string) traitsFunc {
	return func(s *search, o *facts.Object) []string {
		all := traits(o.Prior.Identity)
		for _, alias := range s.aliases[o] {
			all = slices.Concat(all, traits(alias))
		}
		return all
	}
}

func ofPlanned(traits func(*identity.Identity) []string) traitsFunc {
	return func(_ *search, o *facts.Object) []string { return traits(o.Planned.Identity) }
}

func sameForAll(*search, *facts.Object) []string          { return []string{""} }
func priorProvider(_ *search, o *facts.Object) []string   { return []string{o.OldProvider} }
func plannedProvider(_ *search, o *facts.Object) []string { return []string{o.Provider} }

func resourceName(id *identity.Identity) []string {
	return []string{strings.ToLower(id.ResourceName())}
}
func eachName(id *identity.Identity) []string { return id.Names }

// namingKey is empty where there is no key, or it needs an index.
func namingKey(id *identity.Identity) []string {
	if len(id.Names) == 0 || id.NeedsIndex {
		return nil
	}
	return anyKey(id)
}

func anyKey(id *identity.Identity) []string { return []string{id.Spelling, id.Core} }

func names(id *identity.Identity) []string {
	if len(id.Names) == 0 {
		return nil
	}
	return []string{identity.Sorted(id.Names)}
}

// folded gives the keys that an address could be folded into: subnet_private["a"] gives "private/a".
func folded(id *identity.Identity) []string {
	var traits []string
	for _, step := range id.Address {
		for label := identity.Tokens(step.Name); len(label) > 0; label = label[1:] {
			traits = append(traits, identity.Sorted(slices.Concat(label, id.Names)))
		}
	}
	return traits
}

func priorValues(_ *search, o *facts.Object) []string {
	traits := make([]string, len(o.Before))
	for i, leaf := range o.Before {
		traits[i] = leaf.Place + "=" + leaf.Text
	}
	return traits
}

// namingValues gives the planned values that spell out the key, at a place that names each instance of the block.
func namingValues(s *search, o *facts.Object) []string {
	var traits []string
	for place, values := range o.Planned.Values {
		for _, v := range values {
			if v.Kind != facts.Literal || !s.compare.IsNamingPlace(o.Planned.Block, place) {
				continue
			}
			if identity.Among(o.Planned.Names, identity.InValue(v.Text)) {
				traits = append(traits, place+"="+v.Text)
			}
		}
	}
	return traits
}

// priorOrder and plannedOrder spell an object's lists in order, which tells a peering [a, b] from [b, a].
func priorOrder(s *search, o *facts.Object) []string {
	var parts []string
	for place, values := range o.Prior.Values {
		if len(values) == 1 || s.Facts.IsGenerated(o, place) {
			continue
		}
		for _, v := range values {
			parts = append(parts, v.Path+"="+s.textOrRefs(v.Text, v.Refs))
		}
	}
	return []string{identity.Sorted(parts)}
}

func plannedOrder(s *search, o *facts.Object) []string {
	var parts []string
	for place, values := range o.Planned.Values {
		if len(values) == 1 || s.Facts.IsGenerated(o, place) {
			continue
		}
		for _, v := range values {
			text := ">" + s.compare.PlannedRefs(v.Refs)
			if v.Kind == facts.Literal {
				refs, _ := s.Facts.RefsIn(v.Text, o)
				text = s.textOrRefs(v.Text, refs)
			}
			parts = append(parts, v.Path+"="+text)
		}
	}
	return []string{identity.Sorted(parts)}
}

func (s *search) textOrRefs(text string, refs []*facts.Object) string {
	if len(refs) > 0 {
		return ">" + s.compare.PriorRefs(refs)
	}
	return text
}
