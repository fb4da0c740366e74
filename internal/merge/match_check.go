package merge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A survey is what the lists of all the layers show of the attribute to match.
type survey struct {
	// firstObject is an object in a list, and matchable says that some list has the attribute, or may have.
	firstObject *fault.Place
	matchable   bool
}

// checkLists checks every list of every layer by itself. So a fault does not wait for the day when a second layer
// has a list in the same place.
func (m *merger) checkLists(layers []value.Node) {
	m.words.Add(m.Match)
	var s survey
	for _, n := range layers {
		m.checkInside(n, &s)
	}
	if s.firstObject != nil && !s.matchable && m.faults == nil {
		m.fail(fault.In("match", "no object in any list has the attribute %q, such as %s. Correct the option match, or take it out.", m.Match, s.firstObject))
	}
}

func (m *merger) checkInside(n value.Node, s *survey) {
	switch ty := n.Value.Type(); {
	case n.Value.IsNull(), ty.IsPrimitiveType(), ty.IsCollectionType() && ty.ElementType().IsPrimitiveType():
	case !n.Value.IsKnown():
		s.matchable = true
	case value.IsMapping(ty):
		for _, inner := range n.Attrs() {
			m.checkInside(inner, s)
		}
	default:
		items := slices.Collect(n.Items())
		m.checkList(items, ty.IsSetType() && !n.Value.IsWhollyKnown(), s)
		for _, item := range items {
			m.checkInside(item, s)
		}
	}
}

// checkList checks the items of one list. mayMerge says that two of them may turn out to be one.
func (m *merger) checkList(items []value.Node, mayMerge bool, s *survey) {
	i := slices.IndexFunc(items, func(item value.Node) bool { return value.Holds(item.Value, m.Match) })
	owners := map[string]*fault.Place{}
	for _, item := range items {
		if s.firstObject == nil && value.Given(item.Value) && value.IsMapping(item.Value.Type()) {
			s.firstObject = item.Place
		}
		s.matchable = s.matchable || i >= 0 || m.mayHaveName(item.Value)
		if i < 0 {
			m.fail(m.misspelt(item))
			continue
		}
		name := m.nameText(item, items[i].Place)
		if !value.Given(name) {
			continue
		}
		if first := owners[name.AsString()]; first != nil && !mayMerge {
			m.fail(fault.In(item.Place.Argument(), "two objects in one list have %s = %q:\n  %s\n  %s\nRename one, or take it out.", m.Match, name.AsString(), first, item.Place))
		}
		owners[name.AsString()] = item.Place
	}
}

// misspelt gives the fault of an item that has a look-alike in place of the attribute to match.
func (m *merger) misspelt(item value.Node) *fault.Fault {
	words := &m.words
	for _, step := range m.Match {
		if slip, found := words.Misspelt(item.Value, func(string) bool { return true }); found {
			return slip.Fault(item.Place, "rename it, or merge these lists in a call without match")
		}
		step.Optional = true
		item, _ = item.Step(step)
		words = words.Inside(step.Name)
	}
	return nil
}
