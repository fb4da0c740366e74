package judge

import (
	"maps"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A doubt is one way in which a created object could be a deleted one. It is a rule of thumb, which may raise a
// question and never makes a move.
type doubt struct {
	// says completes "..., since".
	says string
	// finder reads the leftovers of one type, and gives a function that finds the candidates for a deleted one.
	finder func(*review, leftovers) func(from *facts.Object) nearby
}

// doubts are in order of strength.
var doubts = []doubt{
	{"their arguments agree", sameArguments},
	{"their keys are alike, and all else agrees", alikeKeys},
	{"they have the same name", sameIdentifier},
	{"its block has another kind of key now", newKindOfKey},
	{"their keys are alike, and its whole block has new keys", newFormatOfKey},
	{"their blocks have the same keys, and most arguments agree", renamedBlock},
}

// leftovers are the objects of one type that have no partner.
type leftovers struct {
	deleted, created []*facts.Object
	// near is keyIndex.near for the created ones.
	near func(from *facts.Object) []*facts.Object
}

// isLabel picks the tags, which often change with a module's version and say nothing against a candidate.
func isLabel(place string) bool {
	return slices.Contains([]string{"tags", "tags_all", "labels"}, plan.Attribute(place))
}

func sameArguments(r *review, left leftovers) func(*facts.Object) nearby {
	shelves := map[*facts.Object][]*shelf{}
	for _, class := range r.compare.Classes(slices.Concat(left.deleted, left.created), isLabel) {
		s := newShelf(class.Planned)
		for _, o := range class.Prior {
			if len(shelves[o]) < mostExamined {
				shelves[o] = append(shelves[o], s)
			}
		}
	}
	return func(from *facts.Object) nearby {
		var found nearby
		for _, s := range shelves[from] {
			found.add(s.nearest(from))
		}
		if found.more {
			// Among many that agree, the first may not be the nearest.
			related := slices.DeleteFunc(left.near(from), func(to *facts.Object) bool { return !r.compare.Alike(from, to, isLabel) })
			found.add(nearby{objects: related})
		}
		return found.only(func(to *facts.Object) bool { return r.mayHaveMoved(from, to) && !getsAnotherValue(from, to) })
	}
}

// mayHaveMoved reports whether two objects that agree are near enough for that to mean something. One password is like
// any other, so a leaver's is not a question for each joiner's in every other block.
func (r *review) mayHaveMoved(from, to *facts.Object) bool {
	was, is := from.Prior, to.Planned
	switch {
	case !was.Nameless, was.ResourceName() == is.ResourceName():
		return true
	case len(r.Facts.PlannedInstances(was.Block)) > 0:
		return identity.Share(was.Names, is.Tokens())
	default:
		return !r.isDeclared(was.Block) || len(r.Facts.PriorInstances(is.Block)) == 0
	}
}

func (r *review) isDeclared(block string) bool { return r.Facts.Rounds[0].Plan.Declared[block] }

// getsAnotherValue reports whether an allocation that is kept gives a created object what the deleted one did not have.
func getsAnotherValue(from, to *facts.Object) bool {
	return slices.ContainsFunc(to.Planned.Allocated(), func(v facts.PlannedValue) bool {
		return v.Follows.Allocation.Stays() && !has(from.Before, valueOf(v.Leaf))
	})
}

func alikeKeys(r *review, left leftovers) func(*facts.Object) nearby {
	return func(from *facts.Object) nearby {
		return nearby{objects: left.near(from)}.only(func(to *facts.Object) bool {
			if !haveAlikeKeys(from, to) || !r.Facts.AreRelated(from, to) {
				return false
			}
			return r.compare.Alike(from, to, func(place string) bool { return isLabel(place) || differsByKeys(from, to, place) })
		})
	}
}

// haveAlikeKeys leaves out keys that are only positions: [1] is within "web-1", and that says nothing.
func haveAlikeKeys(from, to *facts.Object) bool {
	if len(from.Prior.Names) == 0 || len(to.Planned.Names) == 0 {
		return false
	}
	if len(to.Planned.Indexes) < len(from.Prior.Indexes) {
		return identity.AreAlike(from.Prior.Names, to.Planned.Names)
	}
	return identity.AreAlike(from.Prior.Keys, to.Planned.Keys)
}

// differsByKeys reports whether the texts at a place differ only in the words of the two keys.
func differsByKeys(from, to *facts.Object, place string) bool {
	var was, is []string
	for _, v := range from.Prior.Values[place] {
		was = append(was, identity.Words(v.Text)...)
	}
	for _, v := range to.Planned.Values[place] {
		is = append(is, identity.Words(v.Text)...)
	}
	keys := identity.Words(from.Prior.Spelling + " " + to.Planned.Spelling)
	return slices.Equal(identity.Without(was, keys), identity.Without(is, keys))
}

// sameIdentifier finds a created object that has the name of a deleted one, though other arguments differ. A module's
// new version often renames a block and changes a default at once.
func sameIdentifier(r *review, left leftovers) func(*facts.Object) nearby {
	holders := map[value][]*facts.Object{}
	for _, o := range left.created {
		for _, leaf := range o.After {
			if !leaf.Unknown && !leaf.InList() {
				holders[valueOf(leaf)] = append(holders[valueOf(leaf)], o)
			}
		}
	}
	return func(from *facts.Object) nearby {
		var found nearby
		for _, leaf := range from.Before {
			found.add(firstOf(holders[valueOf(leaf)]).only(func(to *facts.Object) bool { return r.identifies(from, to, leaf) }))
		}
		// A zone's A and MX records have one name.
		differences := map[*facts.Object]int{}
		for _, to := range found.objects {
			differences[to] = len(slices.Collect(r.compare.Differences(from, to)))
		}
		found.more = false
		return found.only(func(to *facts.Object) bool {
			return differences[to] == slices.Min(slices.Collect(maps.Values(differences)))
		})
	}
}

// identifies reports whether an argument that two objects share is the first one's id too, or its name in a block that
// is gone, or spells out the key of either in one block.
func (r *review) identifies(from, to *facts.Object, leaf plan.Leaf) bool {
	switch {
	case leaf.Blank, leaf.Place == "id":
		return false
	case isID(from, leaf):
		return true
	case from.Prior.Block != to.Planned.Block:
		return !r.isDeclared(from.Prior.Block) && isName(leaf.Place)
	}
	spells := func(names []string) bool { return len(names) > 0 && identity.Among(names, identity.Tokens(leaf.Text)) }
	isNamed := !from.Prior.NeedsIndex && spells(from.Prior.Names)
	return isNamed || spells(to.Planned.Names) && haveAlikeKeys(from, to)
}

// isID reports whether an argument is the object's id too, as a bucket's name is. The cloud allows no second one.
func isID(o *facts.Object, leaf plan.Leaf) bool {
	return leaf.Place != "id" && has(o.Before, value{"id", leaf.Text})
}

func isName(place string) bool {
	last := strings.ToLower(lastStep(place))
	return last == "name" || strings.HasSuffix(last, "identifier")
}

// newFormatOfKey finds alike keys where none of a block's several keys stays, as when each gains a prefix. That is no
// turnover, whatever else changes with it.
func newFormatOfKey(r *review, left leftovers) func(*facts.Object) nearby {
	isRekeyed := map[string]bool{}
	keepsKey := func(o *facts.Object) bool { return o.Stays() && !o.IsMoving() }
	for block := range pairing.GroupBy(left.deleted, func(o *facts.Object) string { return o.Prior.Block }) {
		instances := r.Facts.PriorInstances(block)
		isRekeyed[block] = len(instances) > 1 && !slices.ContainsFunc(instances, keepsKey)
	}
	return func(from *facts.Object) nearby {
		if !isRekeyed[from.Prior.Block] {
			return nearby{}
		}
		return nearby{objects: left.near(from)}.only(func(to *facts.Object) bool {
			return isSameResource(from, to) && haveAlikeKeys(from, to)
		})
	}
}

// isSameResource reports whether two objects are of one block, or of one that a module is put around or taken from.
func isSameResource(from, to *facts.Object) bool {
	lost, gained := identity.Relabelling(from.Prior.Identity, to.Planned.Identity)
	return len(lost) == 0 || len(gained) == 0
}

// renamedBlock finds the same key in a new block, where the old block is gone and only a few arguments differ. One plan
// cannot show whether those could be updated.
func renamedBlock(r *review, left leftovers) func(*facts.Object) nearby {
	return func(from *facts.Object) nearby {
		if r.isDeclared(from.Prior.Block) {
			return nearby{}
		}
		return nearby{objects: left.near(from)}.only(func(to *facts.Object) bool {
			if len(r.Facts.PriorInstances(to.Planned.Block)) > 0 {
				return false
			}
			return haveAlikeKeys(from, to) && r.mostlyAgree(from, to)
		})
	}
}

// mostlyAgree reports whether no name differs, and as many of the arguments that a block sets agree as may force a
// replacement.
func (r *review) mostlyAgree(from, to *facts.Object) bool {
	balance := 0
	for place := range to.Planned.Values {
		_, configured := to.Configured[plan.Attribute(place)]
		switch {
		case !configured, isLabel(place):
		case r.compare.AgreeAt(from, to, place):
			balance++
		case isName(place):
			return false
		case !r.Facts.IsUpdatable(to, place):
			balance--
		}
	}
	return balance >= 0
}

// newKindOfKey finds the new instances of a block that gives up its positions, or that had one instance and now has
// keys. The end of a list and a switch that is turned off do neither.
func newKindOfKey(r *review, left leftovers) func(*facts.Object) nearby {
	created := newShelf(left.created)
	positional := map[[2]string]bool{}
	for block := range created.byBlock {
		for _, o := range r.Facts.PlannedInstances(block) {
			for depth, step := range o.Address {
				positional[[2]string{block, step.Block()}] = positional[[2]string{block, step.Block()}] || o.Planned.IsPositionalAt(depth)
			}
		}
	}
	return func(from *facts.Object) nearby {
		return created.nearest(from).only(func(to *facts.Object) bool {
			if from.Prior.Block != to.Planned.Block {
				return r.isWrappedWithKeys(from, to)
			}
			changes := false
			for depth, was := range from.Address {
				is := to.Address[depth]
				givesUpPositions := from.Prior.IsPositionalAt(depth) && !positional[[2]string{to.Planned.Block, is.Block()}]
				switch {
				case was.Repeat != is.Repeat, givesUpPositions:
					changes = true
				case identity.Compare(was.Key, is.Key) > identity.Respelt:
					return false
				}
			}
			return changes
		})
	}
}

// isWrappedWithKeys reports whether a module is put around a block that has positions, or taken from it.
func (r *review) isWrappedWithKeys(from, to *facts.Object) bool {
	was, is := from.Prior.Identity, to.Planned.Identity
	if !isSameResource(from, to) {
		return false
	}
	if len(r.Facts.PlannedInstances(was.Block)) > 0 || len(r.Facts.PriorInstances(is.Block)) > 0 {
		return false
	}
	return was.IsPositional()
}
