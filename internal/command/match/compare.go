package match

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A filter says which places a comparison leaves out.
type filter func(place string) bool

func nothing(string) bool { return false }

// differences gives the places at which an old object cannot be what a new address will hold, in no order.
func (p *pairing) differences(old, heir *object) iter.Seq[string] {
	return func(yield func(string) bool) {
		for place, terms := range heir.terms {
			if !p.agree(old, place, terms) && !yield(place) {
				return
			}
		}
		for place := range old.held {
			if heir.terms[place] == nil && !heir.isOpenAbove(place) && !yield(place) {
				return
			}
		}
	}
}

// alike reports whether two objects differ only in places that are left out. No place that held a reference is left out:
// what belongs to one object does not come to belong to another on likeness.
func (p *pairing) alike(old, heir *object, leftOut filter) bool {
	for place := range p.differences(old, heir) {
		if !leftOut(place) || slices.ContainsFunc(old.held[place], func(h held) bool { return h.whole != "" }) {
			return false
		}
	}
	return true
}

// differsInText reports whether two objects have different literals at a place that passes a test.
func (p *pairing) differsInText(old, heir *object, test filter) bool {
	for place := range p.differences(old, heir) {
		if test(place) && !slices.ContainsFunc(heir.terms[place], func(t term) bool { return t.kind != literal }) {
			return true
		}
	}
	return false
}

// contradicts reports whether a move would only have the object replaced.
func (p *pairing) contradicts(old, heir *object) bool {
	return p.differsInText(old, heir, func(place string) bool { return p.isForcing(heir, place) })
}

// isOpenAbove reports whether a place lies inside a term whose value is not known.
func (o *object) isOpenAbove(place string) bool {
	for place = plan.Parent(place); place != ""; place = plan.Parent(place) {
		if unresolved(o.terms[place]) > 0 {
			return true
		}
	}
	return false
}

// agree compares one place. Each literal and reference needs a leaf of its own, and the other terms take what is left.
func (p *pairing) agree(old *object, place string, terms []term) bool {
	leaves := old.held[place]
	if len(terms) == 1 {
		return p.agreeOne(old, leaves, terms[0])
	}
	texts, refs := map[string]int{}, map[string]int{}
	open := 0
	for _, t := range terms {
		switch {
		case t.kind == literal:
			texts[t.Text]++
		case t.kind == reference && (!p.lenient || p.isSettled(t)):
			refs[p.refKey(t.refs, p.sources)]++
		default:
			open++
		}
	}
	wanted, spare := len(terms)-open, 0
	for _, leaf := range leaves {
		if texts[leaf.Text] > 0 {
			texts[leaf.Text]--
			wanted--
		} else if key := p.refKey(leaf.refs, nil); refs[key] > 0 {
			refs[key]--
			wanted--
		} else {
			spare++
		}
	}
	return wanted == 0 && (spare == 0 || open > 0)
}

func (p *pairing) agreeOne(old *object, leaves []held, t term) bool {
	switch t.kind {
	case literal:
		return len(leaves) == 1 && leaves[0].Text == t.Text
	case reference:
		if p.lenient && !p.isSettled(t) {
			return len(leaves) == 1 && len(leaves[0].refs) > 0
		}
		return len(leaves) == 1 && p.refKey(leaves[0].refs, nil) == p.refKey(t.refs, p.sources)
	case unknown:
		if len(leaves) == 1 && leaves[0].whole != "" && !p.lenient {
			// If it read the same object as before, a plan that knew that object's value would have shown it.
			heir := p.heirs[leaves[0].refs[0].id]
			return heir == nil || !t.seenIn.shows(heir, leaves[0].whole)
		}
		return t.InList() || old.has(t.Place)
	case allocated:
		return old.has(t.Place) && (len(leaves) != 1 || leaves[0].whole != "id")
	default:
		return true
	}
}

// isSettled reports whether every address that a term reads has its old object.
func (p *pairing) isSettled(t term) bool { return !slices.ContainsFunc(t.refs, p.isLeft) }

// has reports whether the old side has anything at a place or inside it.
func (o *object) has(place string) bool {
	return o.held[place] != nil || slices.ContainsFunc(o.Before, func(leaf plan.Leaf) bool {
		inner := leaf.Place
		for len(inner) > len(place) {
			inner = plan.Parent(inner)
		}
		return inner == place
	})
}

// refKey spells references so that an old leaf's and a new term's are equal if they may be to the same objects.
// With sources, the references are to new addresses. One that has no partner yet is known only by its type.
func (p *pairing) refKey(refs []*object, sources []*object) string {
	keys := make([]string, len(refs))
	for i, ref := range refs {
		switch {
		case p.isLeft(ref):
			keys[i] = ref.Type()
		case sources != nil:
			keys[i] = strconv.Itoa(sources[ref.id].id)
		default:
			keys[i] = strconv.Itoa(ref.id)
		}
	}
	slices.Sort(keys)
	return strings.Join(keys, " ")
}
