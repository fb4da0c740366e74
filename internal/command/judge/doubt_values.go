package judge

import (
	"maps"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// sameArguments finds the created objects whose arguments agree with those of a deleted one. It passes over tags,
// which often change with a module's version and say nothing against a candidate.
func sameArguments(r *review, left leftovers) func(*facts.Object) shortlist {
	indexes := map[*facts.Object][]*addressIndex{}
	for _, class := range r.compare.Classes(slices.Concat(left.deleted, left.created), plan.IsTag) {
		s := newAddressIndex(class.Planned)
		for _, o := range class.Prior {
			if len(indexes[o]) < mostExamined {
				indexes[o] = append(indexes[o], s)
			}
		}
	}
	return func(from *facts.Object) shortlist {
		var found shortlist
		for _, s := range indexes[from] {
			found.add(s.nearest(from))
		}
		if found.more {
			// Among many that agree, the first may not be the nearest.
			related := slices.DeleteFunc(left.near(from), func(to *facts.Object) bool { return !r.compare.Alike(from, to, plan.IsTag) })
			found.add(shortlist{objects: related})
		}
		return found.filter(func(to *facts.Object) bool { return r.mayHaveMoved(from, to) && !getsAnotherValue(from, to) })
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
		return v.Follows.Allocation.Stays() && !has(from.Before, v.PlacedText())
	})
}

// sameIdentifier finds a created object that has the name of a deleted one, though other arguments differ. A module's
// new version often renames a block and changes a default at once.
func sameIdentifier(r *review, left leftovers) func(*facts.Object) shortlist {
	holders := lookup[plan.PlacedText]{}
	for _, o := range left.created {
		for _, leaf := range o.After {
			if !leaf.Unknown && !leaf.InList() {
				holders.add(leaf.PlacedText(), o)
			}
		}
	}
	return func(from *facts.Object) shortlist {
		var found shortlist
		for _, leaf := range from.Before {
			found.add(holders.find(leaf.PlacedText(), from).filter(func(to *facts.Object) bool { return r.identifies(from, to, leaf) }))
		}
		// A zone's A and MX records have one name.
		differences := map[*facts.Object]int{}
		for _, to := range found.objects {
			differences[to] = len(slices.Collect(r.compare.Differences(from, to)))
		}
		found.more = false
		return found.filter(func(to *facts.Object) bool {
			return differences[to] == slices.Min(slices.Collect(maps.Values(differences)))
		})
	}
}

// identifies reports whether an argument that two objects share is the first one's id too, or is its name. In a block
// that lives on, the name must spell out the old key: it is then the key that has changed, and not the object.
func (r *review) identifies(from, to *facts.Object, leaf plan.Leaf) bool {
	switch {
	case leaf.Blank:
		return false
	case isID(from, leaf):
		return true
	case !isName(leaf.Place):
		return false
	case from.Prior.Block != to.Planned.Block:
		return !r.isDeclared(from.Prior.Block)
	case len(from.Prior.Names) == 0, from.Prior.NeedsIndex:
		return false
	default:
		return identity.Among(from.Prior.Names, identity.Tokens(leaf.Text))
	}
}

// isID reports whether an argument is the object's id too, as a bucket's name is. The cloud allows no second one.
func isID(o *facts.Object, leaf plan.Leaf) bool {
	return leaf.Place != "id" && has(o.Before, plan.PlacedText{Place: "id", Text: leaf.Text})
}

func isName(place string) bool {
	last := strings.ToLower(lastStep(place))
	return last == "name" || strings.HasSuffix(last, "identifier")
}

// renamedBlock finds the same key in a new block, where the old block is gone and only a few arguments differ. One plan
// cannot show whether those could be updated.
func renamedBlock(r *review, left leftovers) func(*facts.Object) shortlist {
	return func(from *facts.Object) shortlist {
		if r.isDeclared(from.Prior.Block) {
			return shortlist{}
		}
		return shortlist{objects: left.near(from)}.filter(func(to *facts.Object) bool {
			if len(r.Facts.PriorInstances(to.Planned.Block)) > 0 {
				return false
			}
			return haveAlikeKeys(from, to) && r.mostlyAgree(from, to)
		})
	}
}

// mostlyAgree reports whether no name differs, and some arguments agree: at least as many as may force a replacement.
// One that only repeats the key does not count.
func (r *review) mostlyAgree(from, to *facts.Object) bool {
	agreeing, forcing := 0, 0
	for place := range to.Planned.Values {
		_, configured := to.Configured[plan.Attribute(place)]
		switch agrees := r.compare.AgreeAt(from, to, place); {
		case !configured, plan.IsTag(place):
		case agrees && identity.Among(to.Planned.TokensAt(place), to.Planned.Keys):
		case agrees:
			agreeing++
		case isName(place):
			return false
		case !r.Facts.IsUpdatable(to, place):
			forcing++
		}
	}
	return agreeing >= max(forcing, 1)
}
