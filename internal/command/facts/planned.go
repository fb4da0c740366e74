package facts

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// readPlannedValues takes each attribute of each object from the latest plan that shows most of it.
func (f *Facts) readPlannedValues(follows map[*Object]map[string]*Following) {
	var readings []reading
	for _, r := range f.Rounds {
		if r.isInformative() {
			readings = append(readings, reading{Facts: f, round: r, fresh: f.freshValues(r), follows: follows})
		}
	}
	for _, o := range f.Objects {
		if o.Planned == nil {
			continue
		}
		written := plan.ByAttribute(o.After)
		best := make(map[string][]PlannedValue, len(written))
		for name, leaves := range written {
			best[name] = readings[0].values(o, leaves, leaves)
		}
		for _, later := range readings[1:] {
			later.improve(o, written, best)
		}
		o.Planned.Values = make(map[string][]PlannedValue, len(o.After))
		for _, values := range best {
			for _, v := range values {
				o.Planned.Values[v.Place] = append(o.Planned.Values[v.Place], v)
			}
		}
	}
}

// A reading takes planned values from one round.
type reading struct {
	*Facts
	round *Round
	// fresh has the allocation of each value that has only just been given out.
	fresh   map[string]*Object
	follows map[*Object]map[string]*Following
}

// improve takes each attribute that this round shows at least as well as the earlier ones.
func (r reading) improve(o *Object, written map[string][]plan.Leaf, best map[string][]PlannedValue) {
	planned := r.round.At(o)
	if planned == nil {
		return
	}
	attributes := plan.ByAttribute(planned.After)
	for name, leaves := range written {
		// The others are what some moved object had.
		if !o.configures(name, leaves) || o.ignores(name) {
			continue
		}
		if values := r.values(o, attributes[name], leaves); unresolved(values) <= unresolved(best[name]) {
			best[name] = values
		}
	}
}

func unresolved(values []PlannedValue) (count int) {
	for _, v := range values {
		if !v.IsResolved() {
			count++
		}
	}
	return count
}

// configures reports whether an attribute comes from the block.
func (o *Object) configures(name string, written []plan.Leaf) bool {
	if _, ok := o.Configured[name]; ok {
		return true
	}
	// The plan's configuration omits dynamic blocks. But a provider does not generate the inside of an attribute that
	// is yet to be made.
	isToBeMade := o.Action == plan.Create || o.Action == plan.Replace
	return isToBeMade && written[0].Path != name
}

// ignores reports whether an attribute keeps its prior value in a plan, which then says nothing of the configuration.
func (o *Object) ignores(name string) bool {
	return slices.Contains(o.Ignored, name) || slices.Contains(o.Ignored, plan.Everything)
}

// values reads the leaves of one attribute. written is that attribute in the first plan.
func (r reading) values(o *Object, leaves, written []plan.Leaf) []PlannedValue {
	name := plan.Attribute(written[0].Place)
	configured := o.configures(name, written)
	if !configured && r.IsGenerated(o, name) {
		return []PlannedValue{{Leaf: plan.Leaf{Path: name, Place: name}, Kind: Opaque}}
	}
	isRevealed := func(plan.Leaf) bool { return false }
	if r.round != r.Rounds[0] {
		isRevealed = revealedSince(written)
	}
	values := make([]PlannedValue, 0, len(leaves))
	for _, leaf := range leaves {
		v := PlannedValue{Leaf: leaf, SeenIn: r.round, Follows: r.following(o, leaf)}
		switch {
		case v.Follows != nil:
			v.Kind = Allocated
		case leaf.Blank:
			continue
		case leaf.Unknown:
			if v.Kind = Unknown; !configured || o.ignores(name) {
				v.Kind = Opaque
			}
		case isRevealed(leaf):
			v.Kind, v.Refs = r.trace(leaf.Text, o)
		}
		values = append(values, v)
	}
	return values
}

// following gives the allocation that a leaf depends on, if any.
func (r reading) following(o *Object, leaf plan.Leaf) *Following {
	if known := r.follows[o][leaf.Path]; known != nil {
		return known
	}
	allocation := r.fresh[leaf.Text]
	if allocation == nil || allocation == o {
		return nil
	}
	if o.Action == plan.Keep || leaf.Unknown {
		return nil
	}
	return &Following{Allocation: allocation}
}

// revealedSince gives a test for the leaves that stand where the first plan had an unknown.
func revealedSince(written []plan.Leaf) func(plan.Leaf) bool {
	known, open := map[plan.PlacedText]bool{}, map[string]bool{}
	for _, leaf := range written {
		if leaf.Unknown {
			open[leaf.Place] = true
		} else {
			known[leaf.PlacedText()] = true
		}
	}
	return func(leaf plan.Leaf) bool {
		place := leaf.Place
		for place != "" && !open[place] {
			place = plan.Parent(place)
		}
		return place != "" && !known[leaf.PlacedText()]
	}
}

// trace finds where a text comes from that only the moves of a trial have made known.
func (r reading) trace(text string, reader *Object) (Kind, []*Object) {
	holder := reader
	if from := r.byName[r.round.movedFrom[reader.Name]]; from != nil {
		holder = from
	}
	owners, _ := r.RefsIn(text, holder)
	var refs []*Object
	for _, own := range owners {
		if own.Stays() {
			refs = append(refs, own)
		} else if to := r.byName[r.round.movedTo[own.Name]]; to != nil {
			refs = append(refs, to)
		}
	}
	switch {
	case len(refs) > 0:
		return Reference, refs
	case !r.round.IsProbe() || r.owners[text].fromArguments:
		return Literal, nil
	default:
		return Opaque, nil
	}
}
