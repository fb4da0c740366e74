package match

import (
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// A strictness says which differences a comparison passes over.
type strictness int

const (
	exactly strictness = iota
	// butWhatChangedForAll passes over a tag that every instance has changed, and still compares the other tags.
	butWhatChangedForAll
	butUpdatable
)

// matchAttributes pairs objects whose attributes and references agree, if that is unique both ways. Every object of
// the type counts, kept or not, so the last of two twins is never matched by elimination.
func (p *pairing) matchAttributes(level strictness) {
	var found []proposal
	for all := range p.openTypes() {
		classes := p.classes(all, p.leftOutAt(level, all))
		for _, tie := range p.tieBreaks() {
			more := p.uniquePairs(classes, tie, level)
			if found = append(found, more...); len(more) > 0 {
				break
			}
		}
	}
	p.accept(found)
}

// A proposal is a pair that a rule has found. A rule finds all of its pairs before any is added, so that none of
// them depends on the order of the objects.
type proposal struct {
	pair
	reason
}

func (p *pairing) accept(found []proposal) {
	for _, each := range found {
		if p.isFree(each.old, each.new) {
			p.add(each.old, each.new, each.rule, each.text)
		}
	}
}

func (p *pairing) uniquePairs(classes []*class, tie tieBreak, level strictness) []proposal {
	ofOld, ofNew := make([]only, len(p.objects)), make([]only, len(p.objects))
	for _, c := range classes {
		meet(c.rivals, c.news, tie.old, tie.new, ofNew)
		meet(c.news, c.olds, tie.new, tie.old, ofOld)
	}
	var found []proposal
	for _, c := range classes {
		for _, heir := range c.news {
			old := ofNew[heir.id].get()
			if !p.isFree(old, heir) || ofOld[old.id].get() != heir || !p.isEnough(c, old, heir, tie, level) {
				continue
			}
			toldApart := p.isLone(old, heir) && p.siblingsDiffer(old, heir)
			if !toldApart && p.allows(old, heir) {
				found = append(found, proposal{pair{old, heir}, p.likenessReason(c, old, heir, tie, level)})
			}
		}
	}
	return found
}

// meet adds to the candidates of each of some objects those of the others that share a tag with it.
func meet(others, objects []*object, tagsOfOther, tagsOf func(*object) []string, candidates []only) {
	if len(others) == 0 || len(objects) == 0 {
		return
	}
	byTag := map[string]only{}
	for _, other := range others {
		for _, tag := range tagsOfOther(other) {
			byTag[tag] = byTag[tag].with(other)
		}
	}
	for _, o := range objects {
		for _, tag := range tagsOf(o) {
			candidates[o.id] = candidates[o.id].and(byTag[tag])
		}
	}
}

// isEnough reports whether a pair is unique for a reason, and not only because little was compared.
func (p *pairing) isEnough(c *class, old, heir *object, tie tieBreak, level strictness) bool {
	switch {
	case tie.isEvidence || p.isNamed(old, heir):
		return true
	case tie.withinBlock:
		return len(c.evidence) > 0 && !p.isLone(old, heir)
	default:
		return len(c.evidence) > 0 || level == exactly && p.related(old, heir) && !heir.readsAllocation()
	}
}

func (p *pairing) isLone(old, heir *object) bool {
	return p.blocks[old.block].old == 1 || p.blocks[heir.block].new == 1
}

func (p *pairing) leftOutAt(level strictness, all []*object) filter {
	if level == exactly {
		return nothing
	}
	updatable := func(place string) bool { return p.isUpdatable(all[0], place) }
	if level == butUpdatable {
		return updatable
	}
	was, survives := map[[2]string]bool{}, map[string]bool{}
	for _, old := range all {
		for _, leaf := range old.Before {
			was[[2]string{leaf.Place, leaf.Text}] = was[[2]string{leaf.Place, leaf.Text}] || doomed(old)
		}
	}
	for _, heir := range all {
		for place, terms := range heir.terms {
			mayBeOld := func(t term) bool { return t.kind != literal || was[[2]string{place, t.Text}] }
			if arrival(heir) && slices.ContainsFunc(terms, mayBeOld) {
				survives[place] = true
			}
		}
	}
	return func(place string) bool { return updatable(place) && !survives[place] }
}

func (p *pairing) likenessReason(c *class, old, heir *object, tie tieBreak, level strictness) reason {
	series := func(names []string) string {
		const most = 3
		if names = slices.Compact(slices.Sorted(slices.Values(names))); len(names) > most {
			names = append(names[:most], "more")
		}
		return fault.Series(names, func(name string) string { return name })
	}
	var parts, changed []string
	if len(c.evidence) > 0 {
		parts = append(parts, "same "+series(c.evidence))
	}
	if tie.says != "" {
		parts = append(parts, tie.says)
	}
	if len(parts) == 0 {
		parts = append(parts, "the only one like it")
	}
	if level == exactly {
		return reason{byAttributes, strings.Join(parts, "; ")}
	}
	for place := range p.differences(old, heir) {
		changed = append(changed, plan.Attribute(place))
	}
	if len(changed) > 0 {
		parts = append(parts, series(changed)+" will change")
	}
	return reason{byLikeness, strings.Join(parts, "; ")}
}
