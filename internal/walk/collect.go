package walk

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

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

// prepare reads what each binding gives to its rows, reports the faults and unknowns that waited for the rows
// to be final, and leaves only the rows that can be keyed. It reports whether there are any, within the limits.
func (q *Query) prepare(root *Binding) bool {
	r := q.report
	if q.tooMany(root.count((*Binding).Certain).rows) {
		return false
	}
	root.spreadUnknownPresence(false)
	keysUnknown, bytes := false, 0.0
	root.visit(func(b *Binding) {
		if b.readable() && b.values == nil && !r.Stopped() && !b.stopWaiting() && b.level.readKey(b) && b.level.readFields(b) {
			// Each binding is in a row, so this is the least that the result takes.
			bytes += float64(b.bytes)
			r.Refuse(limit.SizeSoFar(q.argument, bytes))
		}
		keysUnknown = keysUnknown || b.keysUnknown
	})

	// A row that may not exist leaves the keys unknown, unless it can only join a group that does exist.
	keyable := (*Binding).readable
	if !q.Group || keysUnknown || root.count(keyable).rows > limit.MaxEntries {
		keyable = func(b *Binding) bool { return b.readable() && b.Certain() }
		root.visit(func(b *Binding) { r.KeysUnknown(b.deciding...) })
	}
	if r.Stopped() || !root.prune(keyable) {
		return false
	}
	total := root.count(keyable)
	return !r.Refuse(limit.ResultSize(q.argument, total.bytes+total.rows*float64(q.rowBytes())))
}

// entries gives each row's entry under its key.
func (q *Query) entries(root *Binding) map[string]cty.Value {
	r, size := q.report, int(root.count((*Binding).Certain).rows)
	entries, owners, scratch := make(map[string]cty.Value, size), make(map[string]row, size), map[string]cty.Value{}
	// All the children of two elements may collide, so each such pair is compared once.
	merging := map[[2]*Binding]bool{}
	for current := range q.rows(root) {
		key := q.keyOf(current)
		owner, taken := owners[key]
		if !taken {
			owners[key], entries[key] = slices.Clone(current), q.entryOf(current, scratch)
			continue
		}
		a, b := fork(owner, current)
		mayMerge, compared := merging[[2]*Binding{a, b}]
		if !compared {
			mayMerge = a.mayMerge(b)
			merging[[2]*Binding{a, b}] = mayMerge
		}
		if mayMerge {
			r.KeysUnknown(q.unknownsOf(a, b)...)
		} else if !q.Explain && r.Faults.Add(q.collision(key, owner, current)) && r.Stopped() {
			break
		}
	}
	return entries
}

// A group is the rows that share a key.
type group struct {
	entries []cty.Value
	last    row
	// certain: one of the rows is. orderUnknown: unknowns leave their number or their order open.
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
		} else if b, _ := fork(g.last, current); b.from.orderUnknown {
			g.orderUnknown = true
		}
		certain := !slices.ContainsFunc(current, func(b *Binding) bool { return b.presenceUnknown })
		g.certain, g.orderUnknown = g.certain || certain, g.orderUnknown || !certain
		g.entries, g.last = append(g.entries, q.entryOf(current, scratch)), append(g.last[:0], current...)
	}

	tuples := make(map[string]cty.Value, len(groups))
	for key, g := range groups {
		switch {
		case !g.certain:
			for _, b := range g.last {
				q.report.KeysUnknown(b.deciding...)
			}
		case g.orderUnknown:
			tuples[key] = cty.DynamicVal
		default:
			tuples[key] = cty.TupleVal(g.entries)
		}
	}
	return tuples
}
