package match

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A feature is something that an old object must have to be like a new one.
type feature struct {
	place string
	kind  termKind
	text  string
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
			parts = append(parts, strconv.Itoa(len(place))+string(rune('a'+t.kind))+strconv.Itoa(len(text))+":"+place+text)
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, "")
}
