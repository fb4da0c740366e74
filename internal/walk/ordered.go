package walk

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// KeysInOrder makes the result the list of the keys, in the order of the input. That must be an order which its
// author chose: the last level of each path may not walk a map or a set, and a union is taken as it was written.
func (q *Query) KeysInOrder() *fault.Fault {
	q.keysOnly = true
	for _, l := range q.levels {
		walksOn := slices.ContainsFunc(l.below, func(below *Level) bool { return below.join == nil })
		if l.join != nil || walksOn {
			continue
		}
		if l.spec.ByKey {
			return fault.In("path", "the last level, {%s}, takes a map, which has no order. End the path in a level that walks a list.", l.spec.Name)
		}
		l.inOrder = true
	}
	return nil
}

// keyList gives the key of each row below a pruned root, which may have none.
func (q *Query) keyList(root *Binding, count int) cty.Value {
	if count == 0 {
		return value.List(cty.String, nil)
	}
	keys := make([]cty.Value, 0, count)
	var last row
	for current := range q.rows(root) {
		if last != nil {
			sibling, _ := divergence(last, current)
			q.checkOrder(sibling)
		}
		keys = append(keys, cty.StringVal(q.keyOf(current)))
		last = append(last[:0], current...)
	}
	return cty.ListVal(keys)
}

// checkOrder checks the order of an element and the next one that gives keys. An outer level may walk a map or a set
// only while one element does, since sorting their names could put a catch-all rule first.
func (q *Query) checkOrder(b *Binding) {
	c, l := b.from, b.level
	if c.orderChecked {
		return
	}
	walksTheInput := l.spec.Union == nil && l.join == nil
	switch {
	case c.orderUnknown:
		q.report.KeysUnknown(c.Unknowns()...)
	case walksTheInput && c.unordered():
		q.report.Faults.Add(fault.At(c.Place, "is %s, which keeps no order for the level {%s}, and several of its elements give keys. "+
			"Pass a list, and name its elements by an attribute: {%[2]s:name}. Or make one call for each element.", value.Describe(c.Value), l.spec.Name))
	}
	c.orderChecked = true
}
