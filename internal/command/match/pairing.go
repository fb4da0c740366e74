package match

import (
	"iter"
	"slices"
)

// A pairing says which new address each old object has. One that stays has its own.
type pairing struct {
	*world
	// heirs, sources and reasons are by the id of the old object, the new one and the old one.
	heirs, sources []*object
	reasons        []reason
	count          int
	// verdicts are those of siblings, by the old tag and the new. They hold until a pair is added.
	verdicts map[[2]string]verdict
	// lenient makes a comparison take a reference to a leftover, or an unknown, for any reference at all.
	lenient bool
}

type reason struct {
	rule rule
	text string
}

type rule int

const (
	byRename rule = iota + 1
	byWords
	byReferrers
	byAttributes
	byModule
	byPosition
	byLikeness
	byGuess
)

func (w *world) newPairing() *pairing {
	n := len(w.objects)
	p := &pairing{world: w, heirs: make([]*object, n), sources: make([]*object, n), reasons: make([]reason, n)}
	for _, o := range w.objects {
		if o.Stays() {
			p.heirs[o.id], p.sources[o.id] = o, o
		}
	}
	return p
}

func (p *pairing) clone() *pairing {
	c := *p
	c.heirs = slices.Clone(p.heirs)
	c.sources = slices.Clone(p.sources)
	c.reasons = slices.Clone(p.reasons)
	return &c
}

func (p *pairing) add(old, heir *object, by rule, text string) {
	p.heirs[old.id], p.sources[heir.id], p.reasons[old.id] = heir, old, reason{by, text}
	p.count++
	p.verdicts = nil
}

// isLeft reports whether an object is doomed or an arrival, and has no partner.
func (p *pairing) isLeft(o *object) bool {
	return doomed(o) && p.heirs[o.id] == nil || arrival(o) && p.sources[o.id] == nil
}

// isFree reports whether two objects could still become a move.
func (p *pairing) isFree(old, heir *object) bool {
	if old == nil || heir == nil || !doomed(old) || !arrival(heir) || old.Type() != heir.Type() {
		return false
	}
	_, banned := p.banned[pair{old, heir}]
	return p.isLeft(old) && p.isLeft(heir) && !banned
}

func (p *pairing) leftovers(side func(*object) bool) []*object { return p.leftoversOf(p.objects, side) }

func (p *pairing) leftoversOf(objects []*object, side func(*object) bool) []*object {
	var left []*object
	for _, o := range objects {
		if side(o) && p.isLeft(o) {
			left = append(left, o)
		}
	}
	return left
}

// openTypes gives the objects of each type that has leftovers on both sides.
func (p *pairing) openTypes() iter.Seq[[]*object] {
	return func(yield func([]*object) bool) {
		for _, all := range p.types {
			if len(p.leftoversOf(all, doomed)) > 0 && len(p.leftoversOf(all, arrival)) > 0 && !yield(all) {
				return
			}
		}
	}
}

// kept gives each old object that has a new address, with that address, in the plan's order.
func (p *pairing) kept() iter.Seq2[*object, *object] {
	return func(yield func(old, heir *object) bool) {
		for id, heir := range p.heirs {
			if heir != nil && !yield(p.objects[id], heir) {
				return
			}
		}
	}
}

// moved is kept without the objects that stay.
func (p *pairing) moved() iter.Seq2[*object, *object] {
	return func(yield func(old, heir *object) bool) {
		for old, heir := range p.kept() {
			if old != heir && !yield(old, heir) {
				return
			}
		}
	}
}

// solve gives the pairs that are sure.
func (w *world) solve() (*pairing, error) {
	p := w.newPairing()
	if err := p.matchTold(); err != nil {
		return nil, err
	}
	return w.infer(p), nil
}

// infer applies the rules to a fixed point. A rule has its turn only when the stronger ones find nothing.
func (w *world) infer(p *pairing) *pairing {
	p.matchWords(false)
	rules := []func(){
		p.matchReferrers,
		func() { p.matchAttributes(exactly) },
		p.matchModules,
		func() { p.matchWords(true) },
		func() { p.matchAttributes(butWhatChangedForAll) },
		func() { p.matchAttributes(butUpdatable) },
	}
	for next := 0; next < len(rules); {
		before := p.count
		rules[next]()
		if next++; p.count > before {
			next = 0
		}
	}
	return p
}

// An only collects candidates, and gives one if there is no other.
type only struct {
	first *object
	many  bool
}

func (c only) with(o *object) only { return c.and(only{first: o}) }

func (c only) and(other only) only {
	if c.first == nil {
		return only{other.first, c.many || other.many}
	}
	return only{c.first, c.many || other.many || other.first != nil && other.first != c.first}
}

func (c only) hasOtherThan(o *object) bool { return c.many || c.first != nil && c.first != o }

func (c only) get() *object {
	if c.many {
		return nil
	}
	return c.first
}
