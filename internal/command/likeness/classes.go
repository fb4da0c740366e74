package likeness

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A Class is planned objects that no comparison tells apart, with the prior objects that any of them could be.
type Class struct {
	Planned, Prior []*facts.Object
	// Rivals adds to Prior those that only elimination rules out. That a planned object reads none of the objects that
	// are kept does not make it the one prior object that held a leaver's id.
	Rivals []*facts.Object
	// Agreeing lists the attributes in which they are known to agree, in order.
	Agreeing []string
}

// Classes compares objects of one type. Each class is compared only with the prior objects that have its rarest
// feature, so the cost grows with the objects and not with their pairs.
func (c Comparer) Classes(objects []*facts.Object, leftOut Filter) []*Class {
	var prior, planned []*facts.Object
	having := map[feature][]*facts.Object{}
	for _, o := range objects {
		if o.Prior != nil {
			prior = append(prior, o)
			c.index(o, having)
		}
		if o.Planned != nil {
			planned = append(planned, o)
		}
	}
	byName := group.By(prior, func(o *facts.Object) string { return o.Prior.ResourceName() })

	var all []*Class
	for _, class := range classify(planned, func(o *facts.Object) string { return c.signature(o, leftOut) }) {
		first, candidates := class.Planned[0], prior
		for _, f := range c.features(first, leftOut) {
			if len(having[f]) < len(candidates) {
				candidates = having[f]
			}
			if f.kind != facts.Unknown {
				class.Agreeing = append(class.Agreeing, plan.Attribute(f.place))
			}
		}
		slices.Sort(class.Agreeing)
		class.Agreeing, all = slices.Compact(class.Agreeing), append(all, class)
		if len(class.Agreeing) > 0 {
			c.admit(class, candidates, leftOut)
			continue
		}
		// An unknown that stands for a whole argument would fit anything. So where nothing else is known, it must
		// stand where a reference was, or in a block of the same name.
		fills := func(o *facts.Object) bool { return couldFill(o, first) }
		cannotFill := func(o *facts.Object) bool { return !fills(o) }
		c.admit(class, slices.DeleteFunc(slices.Clone(candidates), cannotFill), leftOut)
		for _, own := range classify(class.Planned, plannedName) {
			c.admit(own, slices.DeleteFunc(slices.Clone(byName[plannedName(own.Planned[0])]), fills), leftOut)
			all = append(all, own)
		}
	}
	return all
}

func plannedName(o *facts.Object) string { return o.Planned.ResourceName() }

func classify(planned []*facts.Object, signature func(*facts.Object) string) []*Class {
	var all []*Class
	for _, objects := range group.InOrder(planned, signature) {
		all = append(all, &Class{Planned: objects})
	}
	return all
}

// admit adds to a class the candidates that are like it.
func (c Comparer) admit(class *Class, candidates []*facts.Object, leftOut Filter) {
	lenient := c
	lenient.lenient = true
	for _, o := range candidates {
		if !lenient.Alike(o, class.Planned[0], leftOut) {
			continue
		}
		class.Rivals = append(class.Rivals, o)
		if c.Alike(o, class.Planned[0], leftOut) {
			class.Prior = append(class.Prior, o)
		}
	}
}

// couldFill reports whether a prior object has a reference for each unknown, and a value for each allocated one.
func couldFill(from, to *facts.Object) bool {
	refers := func(v facts.PriorValue) bool { return len(v.Refs) > 0 }
	for place, planned := range to.Planned.Values {
		prior := from.Prior.Values[place]
		switch kind := planned[0].Kind; {
		case kind == facts.Unknown && !slices.ContainsFunc(prior, refers):
			return false
		case kind == facts.Allocated && prior == nil:
			return false
		}
	}
	return true
}
