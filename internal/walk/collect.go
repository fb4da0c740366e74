package walk

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
)

// Collect makes the keyed result from the tree of bindings below root: it enforces the limits, builds
// the keys and finds collisions. The result is unknown unless the report is Clear.
//
// The result is an object, not a map, so that entries may differ in type and nothing has to be unified.
func (q *Query) Collect(r *Report, root *Binding) cty.Value {
	if q.key == nil {
		q.defaultKey()
	}
	if !q.shaped {
		q.defaultFields()
	}
	var entries map[string]cty.Value
	if q.prepare(r, root) {
		if q.Group {
			entries = q.groups(r, root)
		} else {
			entries = q.entries(r, root)
		}
	}
	if !r.Clear() {
		return cty.DynamicVal
	}
	return cty.ObjectVal(entries)
}

// prepare reads each binding's share, records the doubts, and leaves only the rows that can be keyed.
// It reports whether there are any, and they are within the limits.
func (q *Query) prepare(r *Report, root *Binding) bool {
	// What has no rows decides no key, so its doubts go with it.
	if r.Faults.Full() || !root.prune(func(b *Binding) bool { return !b.faulty }) {
		return false
	}
	argument := root.Place.Argument()
	if r.Faults.Add(limit.Entries(argument, root.count((*Binding).Certain).rows)) {
		return false
	}

	root.spreadDoubt(false)
	blind := false
	q.Top.visit(root, func(l *Level, b *Binding) {
		if b.share == nil && b.Readable() && !r.Faults.Full() {
			q.readShare(r, l, b)
		}
		blind = blind || b.blind
	})

	// A row that may not exist leaves the keys in doubt, unless it can only join a group that does exist.
	keyable := (*Binding).Readable
	if !q.Group || blind || root.count(keyable).rows > limit.MaxEntries {
		keyable = func(b *Binding) bool { return b.Readable() && b.Certain() }
		q.Top.visit(root, func(_ *Level, b *Binding) { r.Doubt(b.doubts...) })
	}
	if r.Faults.Full() || !root.prune(keyable) {
		return false
	}
	total := root.count(keyable)
	return !r.Faults.Add(limit.ResultSize(argument, total.bytes+total.rows*float64(q.rowBytes())))
}

// entries gives each row's entry under its key.
func (q *Query) entries(r *Report, root *Binding) map[string]cty.Value {
	size := int(root.count((*Binding).Certain).rows)
	entries, owners, scratch := make(map[string]cty.Value, size), make(map[string]Row, size), map[string]cty.Value{}
	for row := range q.rows(root) {
		key := q.keyOf(row)
		owner, taken := owners[key]
		if !taken {
			owners[key], entries[key] = slices.Clone(row), q.entryOf(row, scratch)
		} else if a, b := fork(owner, row); a.mayMerge(b) {
			r.Doubt(append(a.Unknowns(), b.Unknowns()...)...)
		} else if !q.DoubtsOnly && r.Faults.Add(q.collision(key, owner, row)) && r.Faults.Full() {
			break
		}
	}
	return entries
}

// A group is the rows that share a key.
type group struct {
	entries []cty.Value
	last    Row
	// exists: one of the rows is certain. open: their number or order is in doubt.
	exists, open bool
}

// groups gives the tuple of entries under each key.
func (q *Query) groups(r *Report, root *Binding) map[string]cty.Value {
	groups, scratch := map[string]*group{}, map[string]cty.Value{}
	for row := range q.rows(root) {
		key := q.keyOf(row)
		g := groups[key]
		if g == nil {
			g = &group{}
			groups[key] = g
		} else if b, _ := fork(g.last, row); b.from.loose {
			g.open = true
		}
		certain := !slices.ContainsFunc(row, func(b *Binding) bool { return b.uncertain })
		g.exists, g.open = g.exists || certain, g.open || !certain
		g.entries, g.last = append(g.entries, q.entryOf(row, scratch)), append(g.last[:0], row...)
	}

	tuples := make(map[string]cty.Value, len(groups))
	for key, g := range groups {
		switch {
		case !g.exists:
			for _, b := range g.last {
				r.Doubt(b.doubts...)
			}
		case g.open:
			tuples[key] = cty.DynamicVal
		default:
			tuples[key] = cty.TupleVal(g.entries)
		}
	}
	return tuples
}
