package match

import (
	"cmp"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// An indexedList is the instances of one block that only their indexes tell apart, and a block that they may go to.
type indexedList struct{ from, names, to string }

func listOf(from *facts.Object, toBlock string) indexedList {
	return indexedList{from.Prior.Block, identity.Join(from.Prior.Names), toBlock}
}

// indexesShift stops a move on an equal index, unless all indexes of the list carry over and nothing points elsewhere.
// So [1] is not ["1"] where the new keys count from 1.
func indexesShift(s *search, c candidate) bool {
	if c.Evidence != pairing.SameIndex {
		return false
	}
	if s.memo.carried == nil {
		s.memo.carried, s.memo.reindexed = map[indexedList]bool{}, s.reindexed()
	}
	list := listOf(c.From, c.To.Planned.Block)
	if _, cached := s.memo.carried[list]; !cached {
		s.noteCarried(list.from, list.to)
	}
	return !s.memo.carried[list]
}

// reindexed gives the indexes that some resource shows to hold another element now: its object is known to go to
// another index, or would have other values at this one.
func (s *search) reindexed() map[string]bool {
	keys := map[string]bool{}
	for from, to := range s.Moving() {
		if to.Planned.NeedsIndex && !isSameKey(from, to) {
			keys[from.Prior.Core] = true
		}
	}
	created := pairing.SoleBy(s.Leftovers(s.Facts.Objects, facts.Created), func(o *facts.Object) string {
		return o.Address.Resource().Block() + o.Planned.Core
	})
	tests := map[[2]string]func(from, to *facts.Object) bool{}
	for _, from := range s.Leftovers(s.Facts.Objects, facts.Deleted) {
		to := created[from.Address.Resource().Block()+from.Prior.Core].Get()
		if to == nil || !from.Prior.NeedsIndex {
			continue
		}
		blocks := [2]string{from.Prior.Block, to.Planned.Block}
		if tests[blocks] == nil {
			tests[blocks] = s.otherElementTest(blocks[0], blocks[1])
		}
		keys[from.Prior.Core] = keys[from.Prior.Core] || tests[blocks](from, to)
	}
	return keys
}

func isSameKey(from, to *facts.Object) bool {
	return from.Prior.Core == to.Planned.Core || from.Prior.Spelling == to.Planned.Spelling
}

// noteCarried says of each list in one block whether it carries over to another.
func (s *search) noteCarried(fromBlock, toBlock string) {
	byKey := map[string]*facts.Object{}
	for _, o := range s.Facts.PlannedInstances(toBlock) {
		byKey[o.Planned.Core], byKey[o.Planned.Spelling] = o, o
	}
	isOtherElement := s.otherElementTest(fromBlock, toBlock)
	carriesOver := func(from, to *facts.Object) bool {
		if to == nil || s.memo.reindexed[from.Prior.Core] {
			return false
		}
		if successor := s.Successor(from); successor != nil {
			return successor == to
		}
		return s.IsLeft(to) && !isOtherElement(from, to)
	}
	for _, from := range s.Facts.PriorInstances(fromBlock) {
		if !facts.Deleted(from) && !from.IsMoving() {
			continue
		}
		list := listOf(from, toBlock)
		if soFar, seen := s.memo.carried[list]; soFar || !seen {
			s.memo.carried[list] = carriesOver(from, cmp.Or(byKey[from.Prior.Spelling], byKey[from.Prior.Core]))
		}
	}
}

// otherElementTest gives a test for whether the same index holds another element in the new block. It does if a value
// that the object would lose goes to another instance, or if it would lose a name where the others keep theirs.
func (s *search) otherElementTest(fromBlock, toBlock string) func(from, to *facts.Object) bool {
	planned, prior := map[plan.PlacedText]pairing.Sole{}, map[plan.PlacedText]int{}
	for _, o := range s.Facts.PlannedInstances(toBlock) {
		for _, leaf := range o.After {
			planned[leaf.PlacedText()] = planned[leaf.PlacedText()].And(pairing.SoleOf(o))
		}
	}
	for _, o := range s.Facts.PriorInstances(fromBlock) {
		for _, leaf := range o.Before {
			prior[leaf.PlacedText()]++
		}
	}
	// A place holds names if each instance has a text of its own there.
	survives, isOther := map[string]bool{}, map[string]bool{}
	for value, holders := range prior {
		place, text := value.Place, value.Text
		survives[place] = survives[place] || !planned[value].IsEmpty()
		if holders > 1 || facts.IsNumberOrFlag(text) {
			isOther[place] = true
		}
	}
	return func(from, to *facts.Object) bool {
		for place := range s.compare.Differences(from, to) {
			passesOn := func(v facts.PriorValue) bool { return planned[v.PlacedText()].HasOtherThan(to) }
			losesName := survives[place] && !isOther[place]
			if losesName || slices.ContainsFunc(from.Prior.Values[place], passesOn) {
				return true
			}
		}
		return false
	}
}
