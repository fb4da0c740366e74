package judge

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
)

// An addressIndex has created objects by where they are.
type addressIndex struct {
	all                            []*facts.Object
	byResource, byBlock, byOwnName map[string][]*facts.Object
}

// resourceOf spells a block in one instance of its module, however the keys of that are spelt.
func resourceOf(o *facts.Object) string {
	return o.Address.Block() + " " + identity.SpellingOf(o.Address.Module())
}

func newAddressIndex(created []*facts.Object) *addressIndex {
	if len(created) == 1 {
		return &addressIndex{all: created, byBlock: map[string][]*facts.Object{created[0].Planned.Block: created}}
	}
	return &addressIndex{
		all:        created,
		byResource: group.By(created, resourceOf),
		byBlock:    group.By(created, func(o *facts.Object) string { return o.Planned.Block }),
		byOwnName:  group.By(created, func(o *facts.Object) string { return o.Planned.ResourceName() }),
	}
}

// nearest gives those in the same block and instance of a module, or else the same block, or else one of the same name.
func (ix *addressIndex) nearest(from *facts.Object) shortlist {
	if len(ix.all) == 1 {
		return firstOf(ix.all)
	}
	for _, objects := range [][]*facts.Object{ix.byResource[resourceOf(from)], ix.byBlock[from.Prior.Block], ix.byOwnName[from.Prior.ResourceName()]} {
		if len(objects) > 0 {
			return firstOf(objects)
		}
	}
	return firstOf(ix.all)
}
