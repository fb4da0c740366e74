package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
)

// Siblings are the objects of other resources that go between the same two keys. They never make a match, since two
// lists need not have had the same order. They can prevent one.

// siblingChangesHands stops a move where another resource shows that the old key is a leaver's and the new a joiner's.
func siblingChangesHands(s *search, c candidate) bool {
	if !s.siblingsOf(c).changeHands.HasOtherThan(c.From) {
		return false
	}
	// An object whose own value names it needs no sibling, if a second instance shows that this value is a name.
	return s.isLone(c.From, c.To) || !s.isNamed(c.From, c.To)
}

// siblingTellsApart stops a lone pair that only agrees in its values, where another resource tells the two keys apart.
func siblingTellsApart(s *search, c candidate) bool {
	if !isByValues(c) || !s.isLone(c.From, c.To) {
		return false
	}
	return s.siblingsOf(c).differ.HasOtherThan(c.From) && !s.isNamed(c.From, c.To)
}

// siblings has the objects that leave an address or come to one, by what they have in common with others.
type siblings struct {
	prior map[string][]*facts.Object
	// planned has them by their siblingName.
	planned map[[3]string]pairing.Sole
	answers map[[2]string]siblingsAnswer
}

// A siblingsAnswer has the siblings that give up a name for the new key, and those that are told from their new
// instance in any way.
type siblingsAnswer struct{ changeHands, differ pairing.Sole }

// siblingTraits gives an object's keys, or if it has none, the names of its blocks.
func siblingTraits(id *identity.Identity) []string {
	if id.Spelling != "" {
		return []string{"[" + id.Spelling}
	}
	return identity.BlockNames(id.Address)
}

func (s *search) readSiblings() *siblings {
	all := &siblings{map[string][]*facts.Object{}, map[[3]string]pairing.Sole{}, map[[2]string]siblingsAnswer{}}
	for _, o := range s.Facts.Objects {
		if facts.Deleted(o) || o.IsMoving() {
			for _, trait := range siblingTraits(o.Prior.Identity) {
				all.prior[trait] = append(all.prior[trait], o)
			}
		}
		if facts.Created(o) || o.IsMoving() {
			for _, trait := range siblingTraits(o.Planned.Identity) {
				name := siblingName(o.Planned.Identity, trait, trait)
				all.planned[name] = all.planned[name].And(pairing.SoleOf(o))
			}
		}
	}
	return all
}

func (s *search) siblingsOf(c candidate) siblingsAnswer {
	was, is := c.From.Prior.Identity, c.To.Planned.Identity
	oldTraits, newTraits := siblingTraits(was), siblingTraits(is)
	if was.Spelling == "" && is.Spelling == "" {
		oldTraits, newTraits = identity.Relabelling(was, is)
	}
	if min(len(oldTraits), len(newTraits)) == 0 || slices.Equal(oldTraits, newTraits) {
		return siblingsAnswer{}
	}
	if s.memo.siblings == nil {
		s.memo.siblings = s.readSiblings()
	}
	traits := [2]string{oldTraits[0], newTraits[0]}
	if _, cached := s.memo.siblings.answers[traits]; !cached {
		s.memo.siblings.answers[traits] = s.askSiblings(traits[0], traits[1])
	}
	return s.memo.siblings.answers[traits]
}

func (s *search) askSiblings(oldTrait, newTrait string) (answer siblingsAnswer) {
	for _, was := range s.memo.siblings.prior[oldTrait] {
		is := s.memo.siblings.planned[siblingName(was.Prior.Identity, oldTrait, newTrait)].Get()
		if is == nil || s.Successor(was) == is {
			continue
		}
		bothLeft := s.IsLeft(was) && s.IsLeft(is)
		if bothLeft && takesName(s, candidate{Pair: pairing.Pair{From: was, To: is}}) {
			answer.changeHands = answer.changeHands.And(pairing.SoleOf(was))
		}
		isFixed := func(place string) bool { return !s.Facts.IsUpdatable(is, place) }
		if !bothLeft || s.compare.DifferInText(was, is, isFixed) {
			answer.differ = answer.differ.And(pairing.SoleOf(was))
		}
	}
	return answer
}

// siblingName names the resource of an object that has one trait, under another. Its own name is left out if it is the
// trait.
func siblingName(id *identity.Identity, trait, under string) [3]string {
	resource := id.Address.Resource()
	if resource.Name == trait {
		return [3]string{under, resource.Kind}
	}
	return [3]string{under, resource.Kind, resource.Name}
}
