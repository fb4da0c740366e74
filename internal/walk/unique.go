package walk

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// unique drops an element that repeats another, and applies the level's rules for names.
func (l *Level) unique(b *Binding) {
	l.dropRepeat(b)
	if b.open() && l.spec.NeedsName {
		b.nameText()
	}
	if b.open() && l.spec.Distinct {
		b.from.claimName(b)
	}
}

// isOwnName reports whether the element is a string, number or bool in a list, or may turn out to be one.
func (b *Binding) isOwnName() bool {
	if !b.namedByValue() {
		return false
	}
	return b.listed() && value.MayBeScalar(b.Given().Value)
}

// dropRepeat drops an element that is its own name, if that name has been seen.
func (l *Level) dropRepeat(b *Binding) {
	if !b.isOwnName() {
		return
	}
	if !value.Given(b.name) {
		b.from.orderUnknown = true
		return
	}
	if b.from.ownNames == nil {
		b.from.ownNames = map[string]bool{}
	}
	name := b.nameForm()
	if b.from.ownNames[name] {
		b.leaveOut(isRepeat)
	}
	b.from.ownNames[name] = true
}

// claimName refuses an element whose name a sibling has.
func (c *collection) claimName(b *Binding) {
	if !b.readable() || !value.Given(b.name) {
		return
	}
	name := b.nameForm()
	c.noteDoubtfulName(b, name)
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
	case b.mayMerge(other):
		b.hideKeys(b.level.query.unknownsOf(other, b))
	default:
		first, second := other.Given().Place, b.Given().Place
		b.Fail(fault.In(second.Argument(), "two elements have the name %q:\n  %s\n  %s\nRename one, or take it out.", name, first, second))
	}
}

// noteDoubtfulName makes the keys unknown where two siblings have one name, and an unknown decides whether one of
// them is there. It decides whether the call fails, even if later conditions leave both out.
func (c *collection) noteDoubtfulName(b *Binding, name string) {
	mayRepeatACertainOne := c.named[name] != nil && !b.Certain()
	if doubt := c.perhapsNamed[name]; doubt != nil || mayRepeatACertainOne {
		b.report().KeysUnknown(either(doubt, b.doubt))
	} else if !b.Certain() {
		if c.perhapsNamed == nil {
			c.perhapsNamed = map[string]*fault.Place{}
		}
		c.perhapsNamed[name] = b.doubt
	}
}

// mayMerge reports whether two elements could turn out to be a single one: equal elements of a set, or a
// repeated name in a list.
func (b *Binding) mayMerge(other *Binding) bool {
	if b.from != other.from || !b.from.orderUnknown {
		return false
	}
	x, y := b.Given().Value, other.Given().Value
	if b.from.Value.Type().IsSetType() {
		return value.MayEqual(x, y)
	}
	mayBothBeNames := value.MayBeScalar(x) && value.MayBeScalar(y)
	bothKnown := x.IsKnown() && y.IsKnown()
	return mayBothBeNames && !bothKnown
}

// unknownsOf gives a place that stands for the unknowns in two elements. An element is searched only once,
// however many others it may merge with.
func (q *Query) unknownsOf(a, b *Binding) (place *fault.Place) {
	for _, one := range []*Binding{a, b} {
		if _, searched := q.searched[one]; !searched {
			q.searched[one] = fault.Several(one.Given().Unknowns()...)
		}
		place = either(place, q.searched[one])
	}
	return place
}
