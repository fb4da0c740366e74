package walk

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// checkUnique drops an element that repeats another, and applies the level's rules for names.
func (l *Level) checkUnique(b *Binding) {
	l.dropRepeat(b)
	if b.active() && l.spec.NeedsName {
		b.nameText()
	}
	if b.active() && l.spec.Distinct {
		b.from.claimName(b)
	}
}

// isOwnName reports whether the element is a string, number or bool in a list, or may turn out to be one.
func (b *Binding) isOwnName() bool {
	if !b.namedByValue() {
		return false
	}
	return b.inList() && value.MayBeScalar(b.Original().Value)
}

// dropRepeat drops an element that is its own name, if that name has been seen.
func (l *Level) dropRepeat(b *Binding) {
	if !b.isOwnName() {
		return
	}
	if !value.KnownNotNull(b.name) {
		b.from.orderUnknown = true
		return
	}
	if b.from.ownNames == nil {
		b.from.ownNames = map[string]bool{}
	}
	name := b.canonicalName()
	if b.from.ownNames[name] {
		b.leaveOut(becauseRepeated)
	}
	b.from.ownNames[name] = true
}

// claimName refuses an element whose name a sibling has.
func (c *collection) claimName(b *Binding) {
	if !b.readable() || !value.KnownNotNull(b.name) {
		return
	}
	name := b.canonicalName()
	c.noteUncertainName(b, name)
	if !b.Certain() {
		return
	}
	if c.named == nil {
		c.named = map[string]*Binding{}
	}
	switch other := c.named[name]; {
	case other == nil:
		c.named[name] = b
	case other.position == b.position:
	case b.mayCoincide(other):
		b.makeKeysUnknown(b.level.query.unknownsOf(other, b))
	default:
		first, second := other.Original().Place, b.Original().Place
		b.Fail(fault.In(second.Argument(), "two elements have the name %q:\n  %s\n  %s\nRename one, or take it out.", name, first, second))
	}
}

// noteUncertainName makes the keys unknown where two siblings have one name, and an unknown decides whether one of
// them is there. It decides whether the call fails, even if later conditions leave both out.
func (c *collection) noteUncertainName(b *Binding, name string) {
	mayRepeatACertainOne := c.named[name] != nil && !b.Certain()
	if unknownAt := c.uncertainNames[name]; unknownAt != nil || mayRepeatACertainOne {
		b.report().KeysUnknown(either(unknownAt, b.unknownAt))
	} else if !b.Certain() {
		if c.uncertainNames == nil {
			c.uncertainNames = map[string]*fault.Place{}
		}
		c.uncertainNames[name] = b.unknownAt
	}
}

// mayCoincide reports whether two elements could turn out to be a single one: equal elements of a set, or a
// repeated name in a list.
func (b *Binding) mayCoincide(other *Binding) bool {
	if b.from != other.from || !b.from.orderUnknown {
		return false
	}
	x, y := b.Original().Value, other.Original().Value
	if b.from.Value.Type().IsSetType() {
		return value.MayEqual(x, y)
	}
	mayBothBeNames := value.MayBeScalar(x) && value.MayBeScalar(y)
	bothKnown := x.IsKnown() && y.IsKnown()
	return mayBothBeNames && !bothKnown
}

// unknownsOf gives a place that stands for the unknowns in two elements. An element is searched only once,
// however many others it may coincide with.
func (q *Query) unknownsOf(a, b *Binding) (place *fault.Place) {
	for _, one := range []*Binding{a, b} {
		if _, searched := q.searched[one]; !searched {
			q.searched[one] = fault.Several(one.Original().Unknowns()...)
		}
		place = either(place, q.searched[one])
	}
	return place
}
