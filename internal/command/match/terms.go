package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A term is a leaf of an object's new side, as far as the plans have shown it.
type term struct {
	plan.Leaf
	kind termKind
	// refs are the new addresses that a reference reads.
	refs []*object
	// seenIn is the round that the term comes from.
	seenIn  *view
	follows *following
}

type termKind int

const (
	// A literal has its text whatever is moved.
	literal termKind = iota
	// A reference reads what providers generate for other objects.
	reference
	// An unknown is configured, and no plan has shown it yet.
	unknown
	// An allocated term is worked out from a value that an allocation has only just given.
	allocated
	// An opaque term could be anything: it is generated, or ignored, or may come from a guess.
	opaque
)

// readTerms gives each new side its terms. Each attribute is taken from the latest plan that shows most of it.
func (w *world) readTerms() {
	fresh := make([]map[string]*object, len(w.rounds))
	for i, v := range w.rounds {
		if v.informative() {
			fresh[i] = w.freshValues(v)
		}
	}
	for _, o := range w.objects {
		if !o.isNew() {
			continue
		}
		first := plan.ByAttribute(o.After)
		best := map[string][]term{}
		for i, v := range w.rounds {
			planned := v.byName[o.Name]
			if !v.informative() || planned == nil {
				continue
			}
			attributes := first
			if i > 0 {
				attributes = plan.ByAttribute(planned.After)
			}
			for name, written := range first {
				// In a later plan, the rest is what some old object had.
				if i > 0 && (!o.configures(name, written) || o.ignores(name)) {
					continue
				}
				terms := w.termsOf(o, v, attributes[name], written, fresh[i])
				if i == 0 || unresolved(terms) <= unresolved(best[name]) {
					best[name] = terms
				}
			}
		}
		o.terms = make(map[string][]term, len(o.After))
		for _, terms := range best {
			for _, t := range terms {
				o.terms[t.Place] = append(o.terms[t.Place], t)
			}
		}
	}
}

// configures reports whether an attribute comes from the block. The plan's configuration omits dynamic blocks, but
// a provider does not generate the inside of an attribute that is yet to be made.
func (o *object) configures(name string, written []plan.Leaf) bool {
	_, ok := o.Configured[name]
	return ok || o.Action != plan.Keep && o.Action != plan.Update && written[0].Path != name
}

// ignores reports whether an attribute keeps its old value in a plan, which then says nothing of the new side.
func (o *object) ignores(name string) bool {
	return slices.Contains(o.Ignored, name) || slices.Contains(o.Ignored, plan.Everything)
}

func unresolved(terms []term) int {
	count := 0
	for _, t := range terms {
		if t.kind != literal && t.kind != reference {
			count++
		}
	}
	return count
}

// termsOf reads one attribute of one plan. written is that attribute in the first plan.
func (w *world) termsOf(o *object, v *view, leaves, written []plan.Leaf, fresh map[string]*object) []term {
	name := plan.Attribute(written[0].Place)
	configured := o.configures(name, written)
	if !configured && w.isGenerated(o, name) {
		return []term{{Leaf: plan.Leaf{Path: name, Place: name}, kind: opaque}}
	}
	known, open := map[[2]string]bool{}, map[string]bool{}
	if v.index > 0 {
		for _, leaf := range written {
			known[[2]string{leaf.Place, leaf.Text}] = !leaf.Unknown
			open[leaf.Place] = open[leaf.Place] || leaf.Unknown
		}
	}
	wasOpen := func(place string) bool {
		for place != "" && !open[place] {
			place = plan.Parent(place)
		}
		return place != ""
	}

	terms := make([]term, 0, len(leaves))
	for _, leaf := range leaves {
		t := term{Leaf: leaf, seenIn: v, follows: o.follows[leaf.Path]}
		if from := fresh[leaf.Text]; t.follows == nil && from != nil && from != o && o.Action != plan.Keep && !leaf.Unknown {
			t.follows = &following{allocation: from}
		}
		switch {
		case t.follows != nil:
			t.kind = allocated
		case leaf.Blank:
			continue
		case leaf.Unknown && (!configured || o.ignores(name)):
			t.kind = opaque
		case leaf.Unknown:
			t.kind = unknown
		case wasOpen(leaf.Place) && !known[[2]string{leaf.Place, leaf.Text}]:
			t.kind, t.refs = w.trace(leaf.Text, o, v)
		}
		terms = append(terms, t)
	}
	return terms
}

// trace finds where a text comes from that only the moves of a trial have made known.
func (w *world) trace(text string, reader *object, v *view) (termKind, []*object) {
	holder := reader
	if from := v.movedFrom[reader]; from != nil {
		holder = from
	}
	owners, _ := w.refsIn(text, holder)
	var refs []*object
	for _, own := range owners {
		if own.Stays() {
			refs = append(refs, own)
		} else if to := v.movedTo[own]; to != nil {
			refs = append(refs, to)
		}
	}
	switch {
	case len(refs) > 0:
		return reference, refs
	case v.trusted || w.owners[text].fromArguments:
		return literal, nil
	default:
		return opaque, nil
	}
}

// shows reports whether a round knew an attribute that a provider generated for the object at an address.
func (v *view) shows(o *object, name string) bool {
	planned := v.byName[o.Name]
	return planned != nil && slices.ContainsFunc(planned.After, func(leaf plan.Leaf) bool { return leaf.Place == name && !leaf.Unknown })
}
