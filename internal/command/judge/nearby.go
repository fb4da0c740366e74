package judge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
)

// mostExamined bounds the work for one object where thousands are deleted and thousands created.
const mostExamined = 8

// nearby is some created objects, and whether there are more like them.
type nearby struct {
	objects []*facts.Object
	more    bool
}

func firstOf(objects []*facts.Object) nearby {
	return nearby{slices.Clone(objects[:min(len(objects), mostExamined)]), len(objects) > mostExamined}
}

func (n *nearby) add(other nearby) {
	for _, o := range other.objects {
		if !slices.Contains(n.objects, o) {
			n.objects = append(n.objects, o)
		}
	}
	n.more = n.more || other.more
}

func (n nearby) only(wanted func(*facts.Object) bool) nearby {
	n.objects = slices.DeleteFunc(n.objects, func(o *facts.Object) bool { return !wanted(o) })
	return n
}

// A shelf has created objects by where they are.
type shelf struct {
	all                            []*facts.Object
	byResource, byBlock, byOwnName map[string][]*facts.Object
}

// resourceOf spells a block in one instance of its module, however the keys of that are spelt.
func resourceOf(o *facts.Object) string {
	return o.Address.Block() + " " + identity.SpellingOf(o.Address.Module())
}

func newShelf(created []*facts.Object) *shelf {
	if len(created) == 1 {
		return &shelf{all: created, byBlock: map[string][]*facts.Object{created[0].Planned.Block: created}}
	}
	return &shelf{
		all:        created,
		byResource: group.By(created, resourceOf),
		byBlock:    group.By(created, func(o *facts.Object) string { return o.Planned.Block }),
		byOwnName:  group.By(created, func(o *facts.Object) string { return o.Planned.ResourceName() }),
	}
}

// nearest gives those in the same block and instance of a module, or else the same block, or else one of the same name.
func (s *shelf) nearest(from *facts.Object) nearby {
	if len(s.all) == 1 {
		return firstOf(s.all)
	}
	for _, objects := range [][]*facts.Object{s.byResource[resourceOf(from)], s.byBlock[from.Prior.Block], s.byOwnName[from.Prior.ResourceName()]} {
		if len(objects) > 0 {
			return firstOf(objects)
		}
	}
	return firstOf(s.all)
}

// distance ranks a candidate as nearest does, and then by how much of its address is new.
func distance(from, to *facts.Object) [2]int {
	was, is := from.Prior.Identity, to.Planned.Identity
	var d [2]int
	switch {
	case was.Block == is.Block && resourceOf(from) == resourceOf(to):
	case was.Block == is.Block:
		d[0] = 1
	case was.ResourceName() == is.ResourceName():
		d[0] = 2
	default:
		d[0] = 3
	}
	// A position may become any name, so none is nearer than another.
	if len(was.Names) > 0 || !was.IsPositional() {
		d[1] = -len(is.Names) + len(identity.Without(is.Names, was.Tokens()))
	}
	return d
}
