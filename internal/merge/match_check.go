package merge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// checkUnnamed checks the items of lists that several layers have, where none has the attribute to match.
func (m *merger) checkUnnamed(lists [][]value.Node) {
	for _, item := range slices.Concat(lists...) {
		m.fail(m.misspelt(item))
		if m.unmatched == nil && value.IsKnownMapping(item.Value) {
			m.unmatched = item.Place
		}
	}
}

// checkOption refuses an attribute to match that is most likely misspelt: several layers have a list of
// objects in one place, and no list anywhere has it.
func (m *merger) checkOption(layers []value.Node) {
	if m.unmatched == nil || m.faults != nil {
		return
	}
	if !slices.ContainsFunc(layers, m.mayHoldNamedItem) {
		m.fail(fault.In("match", "no object in any list has the attribute %q, such as %s. Correct the option match, or take it out.", m.Match, m.unmatched))
	}
}

// mayHoldNamedItem reports whether a list at any depth of a value has an item with the attribute to match, or may have.
func (m *merger) mayHoldNamedItem(n value.Node) bool {
	switch ty := n.Value.Type(); {
	case n.Value.IsNull(), ty.IsPrimitiveType(), ty.IsCollectionType() && ty.ElementType().IsPrimitiveType():
		return false
	case !n.Value.IsKnown():
		return true
	}
	isList := value.IsSequence(n.Value.Type())
	for inner := range n.Elements() {
		named := value.HasAttrAt(inner.Value, m.Match) || m.mayHaveName(inner.Value)
		isNamedItem := isList && named
		if isNamedItem || m.mayHoldNamedItem(inner) {
			return true
		}
	}
	return false
}

// checkNearMisses refuses two names that nearly match, such as "app" and "App", which would stay two objects.
// If one list has both, they are meant to differ, as http_proxy and HTTP_PROXY are.
func (m *merger) checkNearMisses(groups []*group) {
	if len(groups) < 2 {
		return
	}
	byLooseName := map[string][]*group{}
	for _, g := range groups {
		loose := g.name.Loose()
		for _, earlier := range byLooseName[loose] {
			if earlier.lists[0] == g.lists[0] {
				break // The rest are from this list too.
			}
			if g.name.Near(earlier.name) && !g.sharesAListWith(earlier) {
				m.fail(fault.At(g.items[0].Place, "has %s = %q, and would not be merged with %s, which has %q. Its name %s If both are meant, give one layer both.",
					m.Match, g.name.Text, earlier.items[0].Place, earlier.name.Text, value.NearMiss{A: g.name, B: earlier.name}))
				break
			}
		}
		byLooseName[loose] = append(byLooseName[loose], g)
	}
}

func (g *group) sharesAListWith(other *group) bool {
	return slices.ContainsFunc(g.lists, func(list int) bool {
		_, found := slices.BinarySearch(other.lists, list)
		return found
	})
}

// misspelt gives the fault of an item that has a look-alike in place of the attribute to match.
func (m *merger) misspelt(item value.Node) *fault.Fault {
	knownAttrs := &m.knownAttrs
	for _, step := range m.Match {
		if slip, found := knownAttrs.Misspelt(item.Value, func(string) bool { return true }); found {
			return slip.Fault(item.Place, "rename it, or merge these lists in a call without match")
		}
		step.Optional = true
		item, _ = item.Step(step)
		knownAttrs = knownAttrs.Inside(step.Name)
	}
	return nil
}
