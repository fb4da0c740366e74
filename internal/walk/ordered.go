package walk

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// KeysInOrder makes the result the list of the keys, in the order of the input. So the last level of each path
// must have an order that its author chose.
func (q *Query) KeysInOrder() *fault.Fault {
	q.keysOnly = true
	for _, l := range q.levels {
		walksOn := slices.ContainsFunc(l.below, func(below *Level) bool { return below.join == nil })
		if l.join != nil || walksOn {
			continue
		}
		if l.spec.Union != nil || l.spec.ByKey {
			return fault.In("path", "the last level, {%s}, takes attributes or a map, which have no order. End the path in a level that walks a list.", l.spec.Name)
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
			sibling, _ := fork(last, current)
			q.checkOrder(sibling.from)
		}
		keys = append(keys, cty.StringVal(q.keyOf(current)))
		last = append(last[:0], current...)
	}
	return cty.ListVal(keys)
}

// checkOrder makes the keys unknown if unknowns leave the order of a collection's elements open.
func (q *Query) checkOrder(c *collection) {
	if c.orderUnknown && !c.blamed {
		c.blamed = true
		q.report.KeysUnknown(c.Unknowns()...)
	}
}
