package walk

import (
	"cmp"
	"slices"
)

// A pair is two levels over one collection, whose rows are the pairs of different elements.
type pair struct {
	from, to *Level
	directed bool
}

// AddPair makes the query's only levels a pair. Both must need names. Unless the pair is directed, each
// row has the lesser name first.
func (q *Query) AddPair(from, to Spec, directed bool) {
	first, _ := q.Add(nil, from)
	second, _ := q.Add(first, to)
	second.apart, first.order = true, nil
	q.pair = &pair{from: first, to: second, directed: directed}
}

// bind binds the pairs in the input, if they are known and within the limit, and reports whether there are any.
func (p *pair) bind(root *Binding) bool {
	// Each end is bound by itself, since a condition may leave an element out at one end only.
	var sources, targets branch
	root.Fail(p.from.find(&sources, root))
	root.Fail(p.to.find(&targets, root))
	r, all := root.report(), slices.Concat(sources.bindings, targets.bindings)
	for _, b := range all {
		b.from = all[0].from
		b.from.claimName(b)
		r.KeysUnknown(b.deciding...)
	}
	if !r.Clear() {
		return false
	}

	byName := func(a, b *Binding) int { return cmp.Compare(a.name.AsString(), b.name.AsString()) }
	slices.SortFunc(targets.bindings, byName)
	partners := func(source *Binding) (lesser, greater []*Binding) {
		i, found := slices.BinarySearchFunc(targets.bindings, source, byName)
		if p.directed {
			lesser = targets.bindings[:i]
		}
		if found {
			i++
		}
		return lesser, targets.bindings[i:]
	}
	rows := 0.0
	for _, source := range sources.bindings {
		lesser, greater := partners(source)
		rows += float64(len(lesser) + len(greater))
	}
	if p.from.query.tooMany(rows) {
		return false
	}
	for _, source := range sources.bindings {
		source.below = [][]*Binding{slices.Concat(partners(source))}
	}
	root.below = [][]*Binding{sources.bindings}
	return root.prune((*Binding).readable)
}
