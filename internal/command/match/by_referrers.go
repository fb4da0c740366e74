package match

import "slices"

// matchReferrers pairs an old object with the address that is now read wherever its id was held, by the objects
// that are kept. All of them must agree.
func (p *pairing) matchReferrers() {
	ofOld, ofNew := make([]only, len(p.objects)), make([]only, len(p.objects))
	witnesses := map[*object]*object{}
	for was, is := range p.kept() {
		for place, leaves := range was.held {
			if !slices.ContainsFunc(leaves, p.refersToLeftover) || !p.isWitness(was, is) {
				continue
			}
			for old, now := range p.testimony(leaves, is.terms[place]) {
				ofOld[old.id] = ofOld[old.id].and(now)
				if heir := now.get(); heir != nil {
					ofNew[heir.id] = ofNew[heir.id].with(old)
				}
				if witnesses[old] == nil {
					witnesses[old] = is
				}
			}
		}
	}
	var found []proposal
	for _, old := range p.leftovers(doomed) {
		heir := ofOld[old.id].get()
		if p.isFree(old, heir) && ofNew[heir.id].get() == old && !p.contradicts(old, heir) && p.allows(old, heir) {
			found = append(found, proposal{pair{old, heir}, reason{byReferrers, witnesses[old].Name + " refers to it"}})
		}
	}
	p.accept(found)
}

func (p *pairing) refersToLeftover(leaf held) bool { return slices.ContainsFunc(leaf.refs, p.isLeft) }

// isWitness reports whether a kept object is still the thing that it was. One that keeps a position while its
// values change may stand for another element of the list.
func (p *pairing) isWitness(was, is *object) bool {
	if was == is && was.positional() || p.reasons[was.id].rule == byPosition {
		return !p.differsInText(was, is, func(string) bool { return true })
	}
	return !p.contradicts(was, is)
}

// testimony says, for each leftover that one place held, what is read there now. It gives many where that is
// something else or is not known. It is silent on ids that shared the place with others of their block: a list's
// order changes with its keys, and the last id in it would be matched by elimination.
func (p *pairing) testimony(leaves []held, terms []term) map[*object]only {
	var was, now []*object
	for _, leaf := range leaves {
		was = append(was, leaf.refs...)
	}
	for _, t := range terms {
		now = append(now, t.refs...)
	}
	byType, byName := (*object).Type, func(o *object) string { return o.Type() + "." + o.resourceName() }
	wasOfType, wasOfName, nowOfType, nowOfName := group(was, byType), group(was, byName), group(now, byType), group(now, byName)
	hidden := slices.ContainsFunc(terms, func(t term) bool { return t.kind == unknown })

	says := map[*object]only{}
	for _, old := range was {
		if !p.isLeft(old) || wasOfName[byName(old)].many {
			continue
		}
		heir := nowOfName[byName(old)]
		if heir.first == nil && !wasOfType[byType(old)].many {
			heir = nowOfType[byType(old)]
		}
		switch isAlone := len(leaves) == 1 && leaves[0].whole != "" && len(terms) == 1; {
		case heir.get() != nil && !hidden:
			says[old] = heir
		case isAlone && (hidden || terms[0].kind == reference || terms[0].kind == literal && terms[0].Text != leaves[0].Text):
			says[old] = only{many: true}
		}
	}
	return says
}

func group(objects []*object, by func(*object) string) map[string]only {
	groups := map[string]only{}
	for _, o := range objects {
		groups[by(o)] = groups[by(o)].with(o)
	}
	return groups
}
