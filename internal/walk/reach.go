package walk

import (
	"iter"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A reach pairs each node with every node that its links lead to, in any number of steps.
type reach struct {
	*pair
	// self pairs each node with itself too.
	self bool

	graph *graph
	// named says of each node that another one links to it.
	named []bool
	// distance is that of the pair which is being bound.
	distance int
	// lastSearch has, for each node, the number of the last search that met it.
	lastSearch []int
	searches   int
}

// AddReach makes the query's only levels a node and one that it reaches through the names in its attribute via.
// The second level adds distance.
func (q *Query) AddReach(naming Naming, via pattern.Attrs, source pattern.Source, self bool) {
	r := &reach{self: self}
	distance := Added{Name: "distance", Of: func(b *Binding) value.Node {
		return value.At(cty.NumberIntVal(int64(r.distance)), b.Original().Place)
	}}
	r.pair = q.addPair(naming, r, distance)
	r.from.links, r.to.links = via, via
	r.from.Reads(via, source)
}

func (r *reach) dense() bool      { return false }
func (r *reach) undirected() bool { return false }

func (r *reach) prepare(root *Binding) bool {
	r.graph = r.from.graphOf(root, false, r.self && !r.from.filtered())
	if r.graph == nil {
		return false
	}
	r.lastSearch = make([]int, len(r.graph.nodes))
	r.named = make([]bool, len(r.graph.nodes))
	for _, links := range r.graph.links {
		for _, to := range links {
			r.named[to] = true
		}
	}
	return true
}

func (r *reach) isolated(node *Binding) bool {
	isLinked := r.graph.links[node.position] != nil || r.named[node.position]
	return !r.self && !isLinked
}

// pairUp gives each pair a binding of its own, since each has its own distance.
func (r *reach) pairUp(sources, targets []*Binding, lost *branch) {
	if r.tooMany(sources) {
		sources[0].Refuse(limit.MoreEntries(r.from.query.argument))
		return
	}
	byPosition := make([]*Binding, len(r.graph.nodes))
	for _, target := range targets {
		byPosition[target.position] = target
	}
	for _, source := range sources {
		var partners branch
		for position, distance := range r.reached(source.position) {
			if target := byPosition[position]; target != nil {
				partner := new(*target)
				r.distance = distance
				partners.add(partner, r.to.finish(partner))
			}
		}
		if partners.why != nil {
			lost.noteDropped(partners.why)
		}
		source.below = [][]*Binding{partners.bindings}
	}
}

// tooMany counts the pairs before the conditions on their second end, and stops once they are past the limit.
func (r *reach) tooMany(sources []*Binding) bool {
	pairs := 0
	for _, source := range sources {
		for range r.reached(source.position) {
			pairs++
		}
		if pairs > limit.MaxEntries {
			return true
		}
	}
	return false
}

// reached gives each node that one reaches, with the fewest steps to it, the nearest first.
func (r *reach) reached(start int) iter.Seq2[int, int] {
	return func(yield func(position, distance int) bool) {
		if r.self && !yield(start, 0) {
			return
		}
		r.searches++
		for ring, distance := []int{start}, 1; len(ring) > 0; distance++ {
			ring = r.beyond(ring)
			for _, position := range ring {
				if !yield(position, distance) {
					return
				}
			}
		}
	}
}

// beyond gives the nodes that are one step from some others, and that this search has not met.
func (r *reach) beyond(ring []int) (next []int) {
	for _, from := range ring {
		for _, to := range r.graph.links[from] {
			if r.lastSearch[to] != r.searches {
				r.lastSearch[to] = r.searches
				next = append(next, to)
			}
		}
	}
	return next
}
