package walk

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
)

// collect gives the entries of the rows below root: it enforces the limits, builds the keys and finds collisions.
func (q *Query) collect(root *Binding) map[string]cty.Value {
	switch {
	case !q.prepare(root):
		return nil
	case q.Group:
		return q.groups(root)
	default:
		return q.entries(root)
	}
}

// prepare reads what each binding gives to its rows, reports the faults and unknowns that were deferred until the rows
// were final, and leaves only the rows that can be keyed. It reports whether there are any, within the limits.
func (q *Query) prepare(root *Binding) bool {
	r := q.report
	if q.tooMany(root.count((*Binding).Certain).rows) {
		return false
	}
	root.passUncertaintyUp()
	root.passUncertaintyDown()
	keysUnknown := false
	root.visit(func(b *Binding) {
		q.readRow(b)
		keysUnknown = keysUnknown || b.keysUnknown
	})

	// A row that may not exist leaves the keys unknown, unless it can only join a group that does exist:
	// if ada is surely in one team and perhaps in another, group_map has the key "ada" either way.
	keyable := (*Binding).readable
	mayJoinGroups := q.Group && !keysUnknown
	if !mayJoinGroups || root.count(keyable).rows > limit.MaxEntries {
		keyable = func(b *Binding) bool { return b.readable() && b.Certain() }
		root.visit(func(b *Binding) { r.KeysUnknown(b.unknownAt) })
	}
	if r.Stopped() || !root.prune(keyable) {
		return false
	}
	total := root.count(keyable)
	return !r.Refuse(limit.ResultSize(q.argument, total.bytes+total.rows*float64(q.rowBytes())))
}

// readRow reads what a binding gives to each of its rows, unless that has been done. It must be in a row.
func (q *Query) readRow(b *Binding) {
	if b.values == nil {
		b.level.runSteps(b, reportDeferred, (*Level).readKey, (*Level).readFields, measure)
	}
}

func reportDeferred(_ *Level, b *Binding) { b.reportDeferred() }
func measure(l *Level, b *Binding)        { l.query.measure(b) }

// entries gives each row's entry under its key.
func (q *Query) entries(root *Binding) map[string]cty.Value {
	r, size := q.report, int(root.count((*Binding).Certain).rows)
	entries := make(map[string]cty.Value, size)
	owners := make(map[string]row, size)
	scratch := map[string]cty.Value{}
	// All the children of two elements may collide, so each such pair is compared once.
	coinciding := map[[2]*Binding]bool{}
	for current := range q.rows(root) {
		if r.Stopped() {
			break
		}
		key := q.keyOf(current)
		owner, taken := owners[key]
		if !taken {
			entry, f := q.entryOf(current, scratch)
			r.Faults.Add(f)
			owners[key], entries[key] = slices.Clone(current), entry
			continue
		}
		a, b := divergence(owner, current)
		mayCoincide, compared := coinciding[[2]*Binding{a, b}]
		if !compared {
			mayCoincide = a.mayCoincide(b)
			coinciding[[2]*Binding{a, b}] = mayCoincide
		}
		if mayCoincide {
			r.KeysUnknown(q.unknownsOf(a, b))
		} else if !q.AllowCollisions {
			r.Faults.Add(q.collision(key, owner, current))
		}
	}
	return entries
}

// A group is the rows that share a key.
type group struct {
	entries []cty.Value
	last    row
	// certain says that one of the rows is, and orderUnknown that unknowns leave their number or their order open.
	certain, orderUnknown bool
}

// groups gives the tuple of entries under each key.
func (q *Query) groups(root *Binding) map[string]cty.Value {
	groups, scratch := map[string]*group{}, map[string]cty.Value{}
	for current := range q.rows(root) {
		key := q.keyOf(current)
		g := groups[key]
		if g == nil {
			g = &group{}
			groups[key] = g
		} else if b, _ := divergence(g.last, current); b.from.orderUnknown {
			g.orderUnknown = true
		}
		entry, f := q.entryOf(current, scratch)
		if unknownAt := current.unknownAt(); unknownAt == nil {
			g.certain = true
			q.report.Faults.Add(f)
		} else {
			g.orderUnknown = true
			if f != nil {
				q.report.KeysUnknown(unknownAt)
			}
		}
		g.entries = append(g.entries, entry)
		g.last = append(g.last[:0], current...)
	}

	tuples := make(map[string]cty.Value, len(groups))
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		switch g := groups[key]; {
		case !g.certain:
			q.report.KeysUnknown(g.last.unknownAt())
		case g.orderUnknown:
			tuples[key] = cty.DynamicVal
		default:
			tuples[key] = cty.TupleVal(g.entries)
		}
	}
	return tuples
}

// unknownAt gives the place of the unknowns that decide whether a row exists. It is nil for a row that is certain.
func (r row) unknownAt() (unknownAt *fault.Place) {
	for _, b := range r {
		unknownAt = either(unknownAt, b.unknownAt)
	}
	return unknownAt
}
