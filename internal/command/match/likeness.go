package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A class is new sides that no comparison tells apart, with the old objects that any of them could be.
type class struct {
	news, olds []*object
	// rivals adds to olds those that only elimination rules out. That a new side reads none of the objects that are
	// kept does not make it the one old object that held a leaver's id.
	rivals []*object
	// evidence lists the attributes in which they are known to agree.
	evidence []string
}

// classes compares objects of one type. Each class is compared only with the olds that have its rarest feature,
// so the cost grows with the objects and not with their pairs.
func (p *pairing) classes(objects []*object, leftOut filter) []*class {
	var olds, news []*object
	having := map[feature][]*object{}
	for _, o := range objects {
		if o.isOld() {
			olds = append(olds, o)
			p.index(o, having)
		}
		if o.isNew() {
			news = append(news, o)
		}
	}
	oldsByName := queues(olds, (*object).resourceName)

	var all []*class
	for _, c := range classify(news, func(o *object) string { return p.signature(o, leftOut) }) {
		first, candidates := c.news[0], olds
		for _, f := range p.features(first, leftOut) {
			if len(having[f]) < len(candidates) {
				candidates = having[f]
			}
			if name := plan.Attribute(f.place); f.kind != unknown && !slices.Contains(c.evidence, name) {
				c.evidence = append(c.evidence, name)
			}
		}
		all = append(all, c)
		if len(c.evidence) > 0 {
			p.admit(c, candidates, leftOut)
			continue
		}
		// An unknown that stands for a whole argument would fit anything. So where nothing else is known, it must
		// stand where a reference was, or in a block of the same name.
		fills := func(old *object) bool { return couldFill(old, first) }
		p.admit(c, slices.DeleteFunc(slices.Clone(candidates), not(fills)), leftOut)
		for _, own := range classify(c.news, (*object).resourceName) {
			p.admit(own, slices.DeleteFunc(slices.Clone(oldsByName[own.news[0].resourceName()]), fills), leftOut)
			all = append(all, own)
		}
	}
	return all
}

func not(test func(*object) bool) func(*object) bool { return func(o *object) bool { return !test(o) } }

func classify(news []*object, signature func(*object) string) []*class {
	var all []*class
	known := map[string]*class{}
	for _, o := range news {
		key := signature(o)
		if known[key] == nil {
			known[key] = &class{}
			all = append(all, known[key])
		}
		known[key].news = append(known[key].news, o)
	}
	return all
}

// admit adds to a class the candidates that are like it.
func (p *pairing) admit(c *class, candidates []*object, leftOut filter) {
	lenient := *p
	lenient.lenient = true
	for _, old := range candidates {
		if !lenient.alike(old, c.news[0], leftOut) {
			continue
		}
		c.rivals = append(c.rivals, old)
		if p.alike(old, c.news[0], leftOut) {
			c.olds = append(c.olds, old)
		}
	}
}

// couldFill reports whether an old object has a reference for each unknown, and a value for each allocated term.
func couldFill(old, heir *object) bool {
	for place, terms := range heir.terms {
		refers := slices.ContainsFunc(old.held[place], func(h held) bool { return len(h.refs) > 0 })
		if kind := terms[0].kind; kind == unknown && !refers || kind == allocated && old.held[place] == nil {
			return false
		}
	}
	return true
}
