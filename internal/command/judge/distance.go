package judge

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
)

// A distance says how far a candidate is from a deleted object. The blocks count before the names.
type distance struct {
	blocks blockDistance
	// names is less the more of the new key's names the old address has.
	names int
}

// A blockDistance ranks candidates as addressIndex.nearest does.
type blockDistance int

const (
	sameBlockAndModule blockDistance = iota
	sameBlock
	sameResourceName
	elsewhere
)

func (d distance) compare(other distance) int {
	return cmp.Or(cmp.Compare(d.blocks, other.blocks), cmp.Compare(d.names, other.names))
}

func distanceBetween(from, to *facts.Object) distance {
	was, is := from.Prior.Identity, to.Planned.Identity
	var d distance
	switch {
	case was.Block == is.Block && resourceOf(from) == resourceOf(to):
		d.blocks = sameBlockAndModule
	case was.Block == is.Block:
		d.blocks = sameBlock
	case was.ResourceName() == is.ResourceName():
		d.blocks = sameResourceName
	default:
		d.blocks = elsewhere
	}
	// A position may become any name, so none is nearer than another.
	if len(was.Names) > 0 || !was.IsPositional() {
		d.names = len(identity.Without(is.Names, was.Tokens())) - len(is.Names)
	}
	return d
}

// nearestOf keeps the candidates that are at the least distance, and no more than a question offers.
func nearestOf(from *facts.Object, found shortlist) shortlist {
	distances := map[*facts.Object]distance{}
	for _, to := range found.objects {
		distances[to] = distanceBetween(from, to)
	}
	least := slices.MinFunc(slices.Collect(maps.Values(distances)), distance.compare)
	examined := len(found.objects)
	found = found.filter(func(to *facts.Object) bool { return distances[to] == least })
	// If some have a nearer key than the others, they came from the index of keys, which has no more like them.
	found.more = found.more && len(found.objects) == examined
	found.more = found.more || len(found.objects) > mostOffered
	found.objects = found.objects[:min(len(found.objects), mostOffered)]
	return found
}
