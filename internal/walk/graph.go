package walk

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A graph is the nodes of a flat input, and the nodes that each one names in the attribute Level.links. It has no circle.
//
// It is made after defaults and before any condition, since a node that is left out can still be named. Its
// bindings serve only that: the nodes go through the whole pipeline afresh.
type graph struct {
	// nodes and links are by position in the input. A null or a repeat has no node.
	nodes []*Binding
	links [][]int
	// byName has the position of each node that can be named.
	byName map[string]int
}

// graphOf reads the graph of an input. It is nil if it has a fault, or if any name or link is unknown.
// oneLink refuses a list of names, and rowEach says that every node is sure to give a row.
func (l *Level) graphOf(root *Binding, oneLink, rowEach bool) *graph {
	g, r := &graph{byName: map[string]int{}}, root.report()
	filled := l.query.filled
	defer func() { l.query.filled = filled }() // The pipeline fills the nodes again, and counts that.

	valid := true
	for b := range l.members(root, root.node) {
		g.add(b)
		r.KeysUnknown(b.unknownAt)
		if !b.readable() || !b.Certain() {
			valid = false
		}
		if rowEach && len(g.byName) > limit.MaxEntries {
			r.Refuse(limit.MoreEntries(l.query.argument))
		}
		if r.Stopped() {
			return nil
		}
	}
	if resolved := valid && g.resolve(oneLink); !resolved || g.hasCircle() {
		return nil
	}
	return g
}

// add names the next element of the input.
func (g *graph) add(b *Binding) {
	l := b.level
	l.runSteps(b, (*Level).skipNull, (*Level).noteLink, (*Level).checkAttributes, (*Level).takeDefault, (*Level).name)
	// No link can name "". That name is checked in the pipeline, so that a condition can leave empty rows out.
	if b.active() && !b.hasEmptyName() {
		l.checkUnique(b)
		b.from.claimName(b)
	}
	if !b.active() {
		g.nodes = append(g.nodes, nil)
		return
	}
	g.nodes = append(g.nodes, b)
	g.byName[b.canonicalName()] = b.position
}

// resolve finds the nodes that each node names, and reports whether they are all known and there.
func (g *graph) resolve(oneLink bool) (valid bool) {
	valid = true
	g.links = make([][]int, len(g.nodes))
	for i, b := range g.nodes {
		if b == nil {
			continue
		}
		g.links[i] = g.linksOf(b, oneLink)
		b.report().KeysUnknown(b.unknownAt)
		valid = valid && b.readable()
		if b.Stopped() {
			return false
		}
	}
	return valid
}

// linksOf gives the nodes that an element names, as sorted indexes without repeats. A blank name is no link.
func (g *graph) linksOf(b *Binding, oneLink bool) (links []int) {
	written, f := b.readStrictly(b.level.links, refuseBesideObjects)
	if b.Fail(f) {
		return nil
	}
	names := []value.Node{written}
	if !oneLink {
		names = written.OneOrMany()
	}
	var unknowns []*fault.Place
	for _, n := range names {
		switch name, f := n.Name(); {
		case b.Fail(f), value.Blank(name):
		case !name.IsKnown():
			unknowns = append(unknowns, n.Place)
		default:
			target, found := g.byName[b.Comparison().Canonical(name.AsString())]
			if !found {
				b.Fail(g.noNode(b, n.Place, name.AsString()))
			}
			links = append(links, target)
		}
	}
	if unknowns != nil {
		b.makeKeysUnknown(fault.Several(unknowns...))
	}
	slices.Sort(links)
	return slices.Compact(links)
}

func (g *graph) noNode(b *Binding, place *fault.Place, name string) *fault.Fault {
	names := func(yield func(string) bool) {
		for _, position := range g.byName {
			if !yield(g.nodes[position].name.AsString()) {
				return
			}
		}
	}
	return fault.At(place, "leads from %q to %q, and no node has that name. %s Correct the name, or add the node.",
		b.name.AsString(), name, fault.Choices{Given: name, Valid: names})
}

// hasCircle reports each circle that a search in depth closes, and whether there is any.
func (g *graph) hasCircle() (found bool) {
	const unseen, onTheWay, done = 0, 1, 2
	state := make([]uint8, len(g.nodes))
	var way []int
	var search func(from int)
	search = func(from int) {
		state[from] = onTheWay
		way = append(way, from)
		for _, to := range g.links[from] {
			switch {
			case g.nodes[to].Stopped():
			case state[to] == unseen:
				search(to)
			case state[to] == onTheWay:
				found = g.nodes[to].Fail(g.circle(way[slices.Index(way, to):]))
			}
		}
		way = way[:len(way)-1]
		state[from] = done
	}
	for from := range g.nodes {
		if state[from] == unseen {
			search(from)
		}
	}
	return found
}

func (g *graph) circle(way []int) *fault.Fault {
	first := g.nodes[way[0]]
	return fault.At(first.Original().Place, "is in a circle, through %s:\n  %s\nTake one of these steps out.",
		first.level.links.AllRequired(), g.spell(append(slices.Clone(way), way[0])))
}

// spell words a way through the nodes. Of a very long one it gives both ends.
func (g *graph) spell(way []int) string {
	const mostAtAnEnd = 100
	if rest := len(way) - 2*mostAtAnEnd; rest > 1 {
		return g.spell(way[:mostAtAnEnd]) + " -> (" + limit.Figure(float64(rest)) + " more) -> " + g.spell(way[len(way)-mostAtAnEnd:])
	}
	names := make([]string, len(way))
	for i, position := range way {
		names[i] = strconv.Quote(g.nodes[position].name.AsString())
	}
	return strings.Join(names, " -> ")
}
