package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// nameOf gives what an item of a list holds in the attribute to match, and whether it is known to have that attribute.
func (r Rules) nameOf(item value.Node) (value.Node, bool) {
	if !value.HasAttrAt(item.Value, r.Match) {
		return item, false
	}
	for _, step := range r.Match {
		item, _ = item.Step(step)
	}
	return item, true
}

// mayHaveName reports whether an item is not known to have the attribute to match, but may turn out to.
func (r Rules) mayHaveName(item cty.Value) bool {
	for _, step := range r.Match {
		inner, found := value.Get(item, step.Name)
		if !found || !item.IsKnown() {
			return found
		}
		item = inner
	}
	return false
}

// mayHoldNames reports whether a value is unknown, and may turn out to be a list of objects.
func mayHoldNames(v cty.Value) bool {
	switch ty := v.Type(); {
	case v.IsKnown():
		return false
	case ty.IsListType(), ty.IsSetType():
		return !ty.ElementType().IsPrimitiveType()
	default:
		return ty.IsTupleType() || ty == cty.DynamicPseudoType
	}
}

// matched merges the layers at one place by the names of their items. It reports false if they are not lists of that kind.
func (m *merger) matched(layers []layer) (cty.Value, bool) {
	var named, lone *value.Node
	mayGainNames := false
	lists := make([][]value.Node, len(layers))
	for i, l := range layers {
		switch {
		case !l.Value.IsKnown():
			mayGainNames = mayGainNames || mayHoldNames(l.Value)
		case value.IsSequence(l.Value.Type()):
			lists[i] = slices.DeleteFunc(slices.Collect(l.Items()), func(item value.Node) bool { return item.Value.IsNull() })
		case lone == nil:
			lone = &l.Node
		}
		for _, item := range lists[i] {
			if named == nil && value.HasAttrAt(item.Value, m.Match) {
				named = &item
			}
			mayGainNames = mayGainNames || m.mayHaveName(item.Value)
		}
	}
	switch severalLists := severalHaveItems(lists); {
	case named == nil:
		if severalLists {
			m.checkUnnamed(lists)
		}
		// Beside a known value that is no list, an unknown list with names would fail the call.
		return cty.DynamicVal, mayGainNames && lone == nil
	case lone != nil:
		m.fail(m.unnamed(*lone, named.Place))
		return cty.DynamicVal, true
	case severalLists:
		return m.mergeByName(layers, lists, named.Place), true
	default:
		return soleList(layers, slices.Concat(lists...)), true
	}
}

// severalHaveItems reports whether more than one of the lists is sure to have an item that is not null.
func severalHaveItems(lists [][]value.Node) bool {
	count := 0
	for _, items := range lists {
		if slices.ContainsFunc(items, func(item value.Node) bool { return !value.MayBeNull(item.Value) }) {
			count++
		}
	}
	return count > 1
}

// lengthUnknown reports whether a layer is unknown, or a set whose items may turn out to be one.
func (l layer) lengthUnknown() bool {
	return !l.Value.IsKnown() || value.IsUnsettledSet(l.Value)
}

// soleList gives the items of the only list that has any. Nothing is merged, so their names may repeat, as those of
// a volume that is mounted twice do.
func soleList(layers []layer, items []value.Node) cty.Value {
	if slices.ContainsFunc(layers, layer.lengthUnknown) {
		return cty.DynamicVal
	}
	values := make([]cty.Value, len(items))
	for i, item := range items {
		if value.MayBeNull(item.Value) {
			return cty.DynamicVal
		}
		values[i] = item.Value
	}
	return cty.TupleVal(values)
}

// A group is the items that share a name.
type group struct {
	name  value.Scalar
	items []layer
	// lists has the index of each item's list, in rising order.
	lists []int
}

// mergeByName merges the items that share a name, in the order in which the names first appear.
func (m *merger) mergeByName(layers []layer, lists [][]value.Node, named *fault.Place) cty.Value {
	groups, namesKnown := m.groupByName(layers, lists, named)
	if !namesKnown || slices.ContainsFunc(layers, layer.lengthUnknown) {
		return cty.DynamicVal
	}
	if m.checkNearMisses(groups); m.faults != nil {
		return cty.DynamicVal
	}
	merged := make([]cty.Value, len(groups))
	for i, g := range groups {
		merged[i] = m.merge(g.items)
	}
	m.made += len(merged)
	return cty.TupleVal(merged)
}

// groupByName gathers the items whose names are known, and reports whether all are.
func (m *merger) groupByName(layers []layer, lists [][]value.Node, named *fault.Place) (groups []*group, namesKnown bool) {
	namesKnown = true
	byName := map[string]*group{}
	for i, items := range lists {
		mayRepeat := layers[i].lengthUnknown()
		for _, item := range items {
			v := m.nameValue(item, named)
			if !value.KnownNotNull(v) {
				namesKnown = namesKnown && v.IsKnown()
				continue
			}
			name := value.ScalarOf(v)
			g := byName[name.Text]
			if g == nil {
				g = &group{name: name}
				byName[name.Text], groups = g, append(groups, g)
			} else if last := len(g.lists) - 1; g.lists[last] == i && !mayRepeat {
				m.fail(fault.In(item.Place.Argument(), "two objects in one list have %s = %q:\n  %s\n  %s\nAnother layer has this list too, so each name must say which object is meant. Rename one, or take it out.",
					m.Match, name.Text, g.items[last].Place, item.Place))
			}
			g.items, g.lists = append(g.items, layer{Node: item}), append(g.lists, i)
		}
	}
	return groups, namesKnown
}

// nameValue gives the string, number or bool that names an item, beside one that has a name. It is null for a fault.
func (m *merger) nameValue(item value.Node, named *fault.Place) cty.Value {
	n, has := m.nameOf(item)
	switch {
	case !item.Value.IsKnown(), m.mayHaveName(item.Value):
		return cty.DynamicVal
	case !has:
		m.fail(m.unnamed(item, named))
	case n.Value.IsNull():
		m.fail(fault.At(n.Place, "is null, so its object cannot be matched with others. Give it a value."))
	default:
		_, f := n.Name()
		if m.fail(f); f == nil {
			return n.Value
		}
	}
	return value.Null
}

// unnamed is the fault of an item that has no name, beside one that has.
func (m *merger) unnamed(item value.Node, named *fault.Place) *fault.Fault {
	f := fault.At(item.Place, "is %s without the attribute %q, and %s has one.", value.Describe(item.Value), m.Match, named)
	if misspelt := m.misspelt(item); misspelt != nil {
		return misspelt
	}
	return f.And("Where lists are merged by that attribute, each of their elements must be an object that has it.")
}
