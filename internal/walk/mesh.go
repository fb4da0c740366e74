package walk

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A mesh pairs each node with every other. Unless it is directed, each pair has the lesser name first.
type mesh struct {
	*pair
	directed bool
}

// AddMesh makes the query's only levels the two ends of a mesh.
func (q *Query) AddMesh(naming Naming, directed bool) {
	m := &mesh{directed: directed}
	m.pair = q.addPair(naming, m)
}

func (m *mesh) dense() bool      { return true }
func (m *mesh) undirected() bool { return !m.directed }

// prepare refuses a set that is too large by its size alone.
func (m *mesh) prepare(root *Binding) bool {
	if m.to.isTooLargeSet(root, root.node.Value) {
		root.Refuse(limit.MoreEntries(m.to.query.argument))
	}
	return !root.Stopped()
}

func (m *mesh) isolated(node *Binding) bool {
	nodes := node.from.Value
	return !value.IsKnownCollection(nodes) || nodes.LengthInt() < 2
}

// pairUp shares each target's binding among its pairs, since a mesh adds nothing to them.
func (m *mesh) pairUp(sources, targets []*Binding, _ *branch) {
	byName := func(a, b *Binding) int { return cmp.Compare(a.canonicalName(), b.canonicalName()) }
	slices.SortFunc(targets, byName)
	partners := func(source *Binding) (lesser, greater []*Binding) {
		i, found := slices.BinarySearchFunc(targets, source, byName)
		if m.directed {
			lesser = targets[:i]
		}
		if found {
			i++
		}
		return lesser, targets[i:]
	}
	rows := 0.0
	for _, source := range sources {
		lesser, greater := partners(source)
		rows += float64(len(lesser) + len(greater))
	}
	if m.from.query.tooMany(rows) {
		return
	}
	for _, source := range sources {
		source.below = [][]*Binding{slices.Concat(partners(source))}
	}
}

// CheckEnds refuses conditions that treat the two ends of an undirected mesh differently. Which node is at which
// end depends on how their names sort, so such a condition would lose pairs by chance. It must be given all the
// conditions of the call.
func (q *Query) CheckEnds() *fault.Fault {
	if q.pair == nil || !q.pair.pairing.undirected() {
		return nil
	}
	from, to := slices.Concat(q.pair.from.conditions[:]...), slices.Concat(q.pair.to.conditions[:]...)
	if slices.ContainsFunc(slices.Concat(from, to), func(c *condition) bool { return c.Wanted != nil && c.Wanted.unknownAt != nil }) {
		return nil
	}
	return cmp.Or(oneSided(from, to), oneSided(to, from))
}

// oneSided gives the fault of the first condition at one end that the other end lacks.
func oneSided(here, there []*condition) *fault.Fault {
	identities := map[string]bool{}
	for _, c := range there {
		identities[c.identity()] = true
	}
	for _, c := range here {
		if !identities[c.identity()] {
			return c.Part.Fault("is a condition on one end only. With directed = false, each pair comes once with the lesser name as from, " +
				"so it would lose pairs by the order of their names. Write the same condition for from and for to, or take directed = false out.")
		}
	}
	return nil
}

// identity gives a text that two conditions share if they ask the same of their levels.
func (c *condition) identity() string {
	identity := fmt.Sprint(c.Unless, " ", c.part.identity())
	if c.Wanted != nil {
		identity += " = " + c.Wanted.identity()
	}
	return identity
}
