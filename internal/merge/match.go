package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// nameOf gives what an item of a list holds in the attribute to match, and whether it is known to have that attribute.
func (r Rules) nameOf(item value.Node) (value.Node, bool) {
	if !value.Holds(item.Value, r.Match) {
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
	ty := v.Type()
	if ty.IsListType() || ty.IsSetType() {
		return !v.IsKnown() && !ty.ElementType().IsPrimitiveType()
	}
	return !v.IsKnown() && (ty.IsTupleType() || ty == cty.DynamicPseudoType)
}

// matched merges the layers at one place by the names of their items. It reports false if they are not lists of that kind.
func (m *merger) matched(layers []layer) (cty.Value, bool) {
	var named *value.Node
	open := false
	lists := make([][]value.Node, len(layers))
	for i, l := range layers {
		if !l.Value.IsKnown() {
			open = open || mayHoldNames(l.Value)
			continue
		}
		if value.IsSequence(l.Value.Type()) {
			lists[i] = slices.Collect(l.Items())
		}
		for _, item := range lists[i] {
			if _, has := m.nameOf(item); has && named == nil {
				named = &item
			}
			open = open || m.mayHaveName(item.Value)
		}
	}
	if named == nil {
		// Beside a known value that is no list, an unknown list with names would fail the call.
		isLone := func(l layer) bool { return l.Value.IsKnown() && !value.IsSequence(l.Value.Type()) }
		return cty.DynamicVal, open && !slices.ContainsFunc(layers, isLone)
	}
	return m.mergeByName(layers, lists, named.Place), true
}

// mergeByName merges the items that share a name, in the order in which the names first appear.
func (m *merger) mergeByName(layers []layer, lists [][]value.Node, named *fault.Place) cty.Value {
	var order []string
	byName := map[string][]layer{}
	known := true
	for i, l := range layers {
		if !l.Value.IsKnown() || l.Value.Type().IsSetType() && !l.Value.IsWhollyKnown() {
			known = false
		} else if !value.IsSequence(l.Value.Type()) {
			m.fail(m.unnamed(l.Node, named))
		}
		for _, item := range lists[i] {
			name := m.nameText(item, named)
			if !value.Given(name) {
				known = known && name.IsKnown()
				continue
			}
			if byName[name.AsString()] == nil {
				order = append(order, name.AsString())
			}
			byName[name.AsString()] = append(byName[name.AsString()], layer{Node: item})
		}
	}
	if !known || m.faults != nil {
		return cty.DynamicVal
	}
	merged := make([]cty.Value, len(order))
	for i, name := range order {
		merged[i] = m.merge(byName[name])
	}
	m.made += len(merged)
	return cty.TupleVal(merged)
}

// nameText gives the name of an item beside one that has a name. It is null for a null item, and for a fault.
func (m *merger) nameText(item value.Node, named *fault.Place) cty.Value {
	n, has := m.nameOf(item)
	switch {
	case item.Value.IsNull():
	case !item.Value.IsKnown(), m.mayHaveName(item.Value):
		return cty.DynamicVal
	case !has:
		m.fail(m.unnamed(item, named))
	case n.Value.IsNull():
		m.fail(fault.At(n.Place, "is null, so its object cannot be matched with others. Give it a value."))
	default:
		name, f := n.Name()
		if m.fail(f); f == nil {
			return name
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
