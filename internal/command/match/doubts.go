package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
)

// A doubt is a doomed object, with arrivals that it may be.
type doubt struct {
	old        *object
	candidates []*object
	// more says that there are further candidates.
	more bool
}

const (
	mostCandidates = 4
	// mostExamined bounds the work for one object where thousands leave and thousands arrive.
	mostExamined = 32
)

// doubts gives the objects that leave a position while an arrival could be any of them.
func (p *pairing) doubts() []doubt {
	keeps := map[string]bool{}
	for old := range p.kept() {
		keeps[old.block] = true
	}
	could := func(old, heir *object) bool {
		// Where no instance of a block is kept, all may have been given new labels, and not all have left.
		relabelled := !keeps[old.block] && p.blocks[old.block].old > 1
		hadNoName := old.positional() || len(old.chosen) == 0 && old.block == heir.block
		if p.mustBeTold(old, heir) {
			return hadNoName && !slices.Equal(old.keys, heir.keys)
		}
		// Between two resources, that a move would only be an update is too little: most of a terraform_data can be.
		if old.resourceName() != heir.resourceName() && !p.sharesText(old, heir) && !p.alike(old, heir, nothing) {
			return false
		}
		return hadNoName && !p.changesName(old, heir) && (relabelled || !p.takesName(old, heir))
	}
	return p.candidates(could)
}

// sharesText reports whether two objects agree in some literal or reference.
func (p *pairing) sharesText(old, heir *object) bool {
	for place, terms := range heir.terms {
		if old.held[place] != nil && terms[0].kind != opaque && p.agree(old, place, terms) {
			return true
		}
	}
	return false
}

// handovers gives the other doomed objects that an arrival could take over, if the user says so.
func (p *pairing) handovers(doubts []doubt) []doubt {
	listed := map[*object]bool{}
	for _, d := range doubts {
		listed[d.old] = true
	}
	all := p.candidates(func(old, _ *object) bool { return !listed[old] })
	// A named key and the arrivals in its block are listed even if they differ: a rename may be the cause.
	for _, d := range all {
		listed[d.old] = true
	}
	arrivals := queues(p.leftovers(arrival), func(o *object) string { return o.block })
	for _, old := range p.leftovers(doomed) {
		if others := arrivals[old.block]; !listed[old] && len(old.chosen) > 0 && len(others) > 0 && !p.isDropped(old, others) {
			all = append(all, p.closest(old, others[:min(len(others), mostExamined)]))
		}
	}
	slices.SortFunc(all, func(a, b doubt) int { return a.old.id - b.old.id })
	return all
}

func (p *pairing) isDropped(old *object, arrivals []*object) bool {
	return slices.ContainsFunc(arrivals[:min(len(arrivals), mostExamined)], func(heir *object) bool { return !p.isFree(old, heir) })
}

// candidates gives each leftover that passes a test with an arrival that a move would not have replaced.
func (p *pairing) candidates(test func(old, heir *object) bool) []doubt {
	dropped := map[*object]bool{}
	for each := range p.banned {
		dropped[each.old] = true
	}
	found := map[*object][]*object{}
	for all := range p.openTypes() {
		left := slices.DeleteFunc(slices.Clone(all), func(o *object) bool { return !p.isLeft(o) || dropped[o] })
		for _, c := range p.classes(left, p.leftOutAt(butUpdatable, all)) {
			byName := queues(c.news, (*object).resourceName)
			for _, old := range c.olds {
				news := byName[old.resourceName()]
				if len(news) == 0 {
					news = c.news
				}
				for _, heir := range news[:min(len(news), mostExamined)] {
					if len(found[old]) < mostExamined && p.related(old, heir) && test(old, heir) {
						found[old] = append(found[old], heir)
					}
				}
			}
		}
	}
	var doubts []doubt
	for _, old := range p.objects {
		if len(found[old]) > 0 {
			doubts = append(doubts, p.closest(old, found[old]))
		}
	}
	return doubts
}

// closest keeps the candidates whose addresses share most words with the old one.
func (p *pairing) closest(old *object, candidates []*object) doubt {
	foreign := func(heir *object) int { return len(words.Without(heir.said, old.said)) }
	candidates = slices.Clone(candidates)
	slices.SortStableFunc(candidates, func(a, b *object) int { return foreign(a) - foreign(b) })
	if least := foreign(candidates[0]); !old.positional() {
		candidates = slices.DeleteFunc(candidates, func(heir *object) bool { return foreign(heir) > least })
	}
	return doubt{old, candidates[:min(len(candidates), mostCandidates)], len(candidates) > mostCandidates}
}
