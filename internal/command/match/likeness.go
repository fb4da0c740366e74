package match

import (
	"slices"
	"strconv"
	"strings"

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

// A feature is something that an old object must have to be like a new one.
type feature struct {
	place string
	kind  termKind
	text  string
}

// classes compares objects of one type. Each class is compared only with the olds that have its rarest feature,
// so the cost grows with the objects and not with their pairs.
func (p *pairing) classes(objects []*object, leftOut filter) []*class {
	var olds []*object
	var all []*class
	having, bySignature := map[feature][]*object{}, map[string]*class{}
	for _, o := range objects {
		if o.isOld() {
			olds = append(olds, o)
			p.index(o, having)
		}
		if o.isNew() {
			signature := p.signature(o, leftOut)
			if bySignature[signature] == nil {
				bySignature[signature] = &class{}
				all = append(all, bySignature[signature])
			}
			bySignature[signature].news = append(bySignature[signature].news, o)
		}
	}
	lenient := *p
	lenient.lenient = true
	for _, c := range all {
		first, candidates := c.news[0], olds
		for _, f := range p.features(first, leftOut) {
			if len(having[f]) < len(candidates) {
				candidates = having[f]
			}
			if name := plan.Attribute(f.place); f.kind != unknown && !slices.Contains(c.evidence, name) {
				c.evidence = append(c.evidence, name)
			}
		}
		for _, old := range candidates {
			if !lenient.alike(old, first, leftOut) || len(c.evidence) == 0 && !p.couldFill(old, first) {
				continue
			}
			c.rivals = append(c.rivals, old)
			if p.alike(old, first, leftOut) {
				c.olds = append(c.olds, old)
			}
		}
	}
	return all
}

func (p *pairing) index(old *object, having map[feature][]*object) {
	add := func(f feature) {
		if others := having[f]; len(others) == 0 || others[len(others)-1] != old {
			having[f] = append(others, old)
		}
	}
	for place, leaves := range old.held {
		for _, leaf := range leaves {
			add(feature{place, literal, leaf.Text})
			if len(leaf.refs) > 0 {
				add(feature{place, reference, p.refKey(leaf.refs, nil)})
			}
		}
		for ; place != ""; place = plan.Parent(place) {
			add(feature{place: place, kind: unknown})
		}
	}
}

func (p *pairing) features(o *object, leftOut filter) []feature {
	var all []feature
	for place, terms := range o.terms {
		for _, t := range terms {
			switch {
			case leftOut(place):
			case t.kind == literal:
				all = append(all, feature{place, literal, t.Text})
			case t.kind == reference && p.isSettled(t):
				all = append(all, feature{place, reference, p.refKey(t.refs, p.sources)})
			case t.kind == reference || t.kind == unknown && !t.InList():
				all = append(all, feature{place: place, kind: unknown})
			}
		}
	}
	return all
}

// signature is the same for two new sides if every old object is like both or neither.
func (p *pairing) signature(o *object, leftOut filter) string {
	parts := make([]string, 0, len(o.terms)+1)
	hasEvidence := false
	for place, terms := range o.terms {
		for _, t := range terms {
			text := ""
			switch {
			case t.kind == literal && leftOut(place) && p.owners[t.Text].object == nil:
				continue
			case t.kind == literal:
				text = t.Text
			case t.kind == reference:
				text = p.refKey(t.refs, p.sources)
			case t.kind == unknown:
				text = strconv.Itoa(t.seenIn.index)
			}
			hasEvidence = hasEvidence || (t.kind == literal || t.kind == reference && p.isSettled(t)) && !leftOut(place)
			parts = append(parts, strconv.Itoa(len(place))+string(rune('a'+t.kind))+strconv.Itoa(len(text))+":"+place+text)
		}
	}
	if !hasEvidence {
		parts = append(parts, o.resourceName())
	}
	slices.Sort(parts)
	return strings.Join(parts, "")
}

// couldFill reports whether an old object may be a new one of which nothing is known. An unknown that stands for
// a whole argument would fit anything, so across blocks it must stand where an id was.
func (p *pairing) couldFill(old, heir *object) bool {
	if old.resourceName() == heir.resourceName() {
		return true
	}
	for place, terms := range heir.terms {
		refers := slices.ContainsFunc(old.held[place], func(h held) bool { return len(h.refs) > 0 })
		if kind := terms[0].kind; kind == unknown && !refers || kind == allocated && old.held[place] == nil {
			return false
		}
	}
	return true
}
