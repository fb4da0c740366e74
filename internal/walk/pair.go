package walk

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

// A pair is two levels over one collection, whose rows are pairs of its elements.
type pair struct {
	from, to *Level
	// pairing says which pairs there are.
	pairing pairing
}

// A pairing is the source of the level to: it finds the partners of each node.
type pairing interface {
	// prepare looks at the input before any condition does, and reports whether the pairs can be told.
	prepare(root *Binding) bool
	// pairUp puts below each source its partners among the targets, unless they are too many. The targets have been
	// named. Those that it drops, it adds to lost.
	pairUp(sources, targets []*Binding, lost *branch)
	// isolated reports whether a node would have no partner even without conditions.
	isolated(node *Binding) bool
	// dense reports whether every two nodes make a pair, so that too many nodes are too many pairs.
	dense() bool
	// undirected reports whether it is the order of two nodes' names that decides which is at which end.
	undirected() bool
}

// A Naming says how the nodes of a pair are named.
type Naming struct {
	// By leads to the attribute that holds a node's name, if the call gives one. Source is where it does so.
	By     pattern.Attrs
	Source pattern.Source
	// NoNameRemedy is the remedy for a node that has no name.
	NoNameRemedy string
}

// addPair makes the query's only levels a pair, from and to. The level to adds these attributes to each entry.
func (q *Query) addPair(naming Naming, pairing pairing, adds ...Added) *pair {
	end := func(name string, adds []Added) Spec {
		level := pattern.Level{Name: name, NamedBy: naming.By}
		return Spec{Level: level, NeedsName: true, NoNameRemedy: naming.NoNameRemedy, Adds: adds}
	}
	first, _ := q.Add(nil, end("from", nil))
	second, _ := q.Add(first, end("to", adds))
	second.independent = true
	second.knownAttrs = first.knownAttrs
	first.order = nil
	first.Reads(naming.By, naming.Source)
	q.pair = &pair{from: first, to: second, pairing: pairing}
	return q.pair
}

// sameElements gives the levels that stand for the same elements as this one: from and to in a pair, or else itself.
func (l *Level) sameElements() []*Level {
	if p := l.query.pair; p != nil {
		return []*Level{p.from, p.to}
	}
	return []*Level{l}
}

// pairsEveryNode reports whether there are at least as many pairs as nodes at either end, once there are a few.
func (p *pair) pairsEveryNode() bool { return p.pairing.dense() && !p.from.query.filtered() }

// bind binds the pairs in the input, if they are known and within the limit, and reports whether there are any.
func (p *pair) bind(root *Binding) bool {
	q := p.from.query
	// A node that is left out at one end may still be at the other, so what explain lists is settled last.
	omissions, atEitherEnd := q.Omissions, &Omissions{}
	if omissions != nil {
		q.Omissions = atEitherEnd
	}
	defer func() { q.Omissions = omissions }()
	if !p.pairing.prepare(root) {
		return false
	}

	var sources, targets, lost branch
	p.from.bind(&sources, p.from.members(root, root.node))
	p.bindTargets(&targets, root)
	nodes := slices.Concat(sources.bindings, targets.bindings)
	for _, b := range nodes {
		b.from = nodes[0].from
		b.from.claimName(b)
		q.report.KeysUnknown(b.unknownAt)
	}
	if !q.report.Clear() {
		return false
	}
	p.pairing.pairUp(sources.bindings, targets.bindings, &lost)
	if q.report.Stopped() {
		return false
	}
	for _, br := range []*branch{&sources, &targets} {
		if br.why != nil {
			lost.noteDropped(br.why)
		}
	}
	if !lost.byCondition() {
		for _, b := range nodes {
			b.reportDeferred()
		}
	}
	root.below = [][]*Binding{sources.bindings}
	if omissions != nil {
		omissions.addUnpaired(p, root, slices.Concat(atEitherEnd.bindings, nodes), &lost)
	}
	return root.prune((*Binding).kept)
}

// bindTargets takes the nodes through the first half of the pipeline at the end to. The second half is for each pair.
func (p *pair) bindTargets(br *branch, root *Binding) {
	for b := range p.to.named(p.to.members(root, root.node)) {
		if p.to.query.pastLimit(br) {
			return
		}
		br.add(b, 1)
	}
}

// addUnpaired lists the nodes that are in no pair. Those that a condition left out come first, with their own reasons.
func (o *Omissions) addUnpaired(p *pair, root *Binding, nodes []*Binding, lost *branch) {
	paired := map[int]bool{}
	for _, source := range root.below[0] {
		for _, target := range source.below[0] {
			paired[source.position], paired[target.position] = true, true
		}
	}
	for _, b := range nodes {
		if paired[b.position] {
			continue
		}
		unpaired := &Binding{node: b.Original(), level: b.level, serial: b.position}
		switch {
		case b.leftOut != nil:
			unpaired.dropFor(b.leftOut)
		case lost.byCondition() && !p.pairing.isolated(b):
			unpaired.dropFor(&reason{by: lost.why.by, text: "The conditions leave out every pair that it is in."})
		default:
			unpaired.dropFor(&reason{by: byPath, text: "It has no other node to make a pair with."})
		}
		o.add(unpaired)
	}
}
