package judge

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
)

// An addressIndex has created objects by where they are.
type addressIndex struct {
	all []*facts.Object
	// These are made when they are first needed.
	byResource, byBlock, byOwnName map[string][]*facts.Object
}

// resourceOf spells a block in one instance of its module, however the keys of that are spelt.
func resourceOf(o *facts.Object) string {
	return o.Address.Block() + " " + identity.SpellingOf(o.Address.Module())
}

func plannedBlock(o *facts.Object) string { return o.Planned.Block }

func newAddressIndex(created []*facts.Object) *addressIndex { return &addressIndex{all: created} }

// nearest gives those in the same block and instance of a module, or else the same block, or else one of the same name.
func (ix *addressIndex) nearest(from *facts.Object) shortlist {
	if len(ix.all) == 1 {
		return firstOf(ix.all)
	}
	if ix.byBlock == nil {
		ix.byResource, ix.byBlock = group.By(ix.all, resourceOf), group.By(ix.all, plannedBlock)
		ix.byOwnName = group.By(ix.all, func(o *facts.Object) string { return o.Planned.ResourceName() })
	}
	for _, objects := range [][]*facts.Object{ix.byResource[resourceOf(from)], ix.byBlock[from.Prior.Block], ix.byOwnName[from.Prior.ResourceName()]} {
		if len(objects) > 0 {
			return firstOf(objects)
		}
	}
	return firstOf(ix.all)
}

// A lookup has created objects by something that they have, such as a key or a value.
type lookup[Name comparable] map[Name]*addressIndex

func (l lookup[Name]) add(name Name, o *facts.Object) {
	if l[name] == nil {
		l[name] = &addressIndex{}
	}
	l[name].all = append(l[name].all, o)
}

// find gives some of those that have a name. The ones nearest to a deleted object are always among them, however many
// other blocks have that name too.
func (l lookup[Name]) find(name Name, from *facts.Object) shortlist {
	if l[name] == nil {
		return shortlist{}
	}
	found := firstOf(l[name].all)
	if found.more {
		found.add(l[name].nearest(from))
	}
	return found
}
