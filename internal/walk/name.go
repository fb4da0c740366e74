package walk

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// name names an element, and reports whether it stays.
func (l *Level) name(b *Binding) bool {
	given := b.Given()
	switch {
	case b.madeUp():
	case l.spec.NamedBy != nil:
		n, f := b.follow(b.node, l.spec.NamedBy, false)
		return !b.Fail(f) && b.nameFrom(n)
	case l.spec.ByIndex:
		b.name = cty.StringVal(strconv.Itoa(b.position))
	case !b.listed():
	case l.spec.NameListed != nil:
		n, named := l.spec.NameListed(b)
		return named && b.readable() && b.nameFrom(n)
	case value.MayBeScalar(given.Value):
		return b.nameFrom(given)
	default:
		b.name = cty.NullVal(cty.String)
	}
	return true
}

func (b *Binding) nameFrom(n value.Node) bool {
	name, f := n.Name()
	b.name, b.namePlace = name, n.Place
	return !b.Fail(f)
}

// unique drops an element that repeats another, and applies the level's rules for names.
func (l *Level) unique(b *Binding) bool {
	if l.repeats(b) {
		return false
	}
	if l.spec.NeedsName {
		b.nameText()
	}
	if l.spec.Distinct {
		b.from.claimName(b)
	}
	return b.readable()
}

// repeats reports whether an element of a list is its own name, and one that has been seen.
func (l *Level) repeats(b *Binding) bool {
	if b.madeUp() || l.spec.ByIndex || !b.listed() || !value.MayBeScalar(b.Given().Value) {
		return false
	}
	if !value.Given(b.name) {
		b.from.orderUnknown = true
		return false
	}
	if b.from.scalars == nil {
		b.from.scalars = map[string]bool{}
	}
	repeated := b.from.scalars[b.name.AsString()]
	b.from.scalars[b.name.AsString()] = true
	return repeated
}

// claimName refuses an element whose name a sibling has.
func (c *collection) claimName(b *Binding) {
	if !b.readable() || !b.Certain() || !value.Given(b.name) {
		return
	}
	if c.named == nil {
		c.named = map[string]*Binding{}
	}
	name := b.name.AsString()
	switch other := c.named[name]; {
	case other == nil:
		c.named[name] = b
	case other.position == b.position:
	case b.mayMerge(other):
		b.hideKeys(b.level.query.unknownsOf(other, b)...)
	default:
		first, second := other.Given().Place, b.Given().Place
		b.Fail(fault.In(second.Argument(), "two elements have the name %q:\n  %s\n  %s\nRename one, or take it out.", name, first, second))
	}
}

// unknownsOf gives a place that stands for the unknowns in each of some elements. An element is searched
// only once, however many others it may merge with.
func (q *Query) unknownsOf(bindings ...*Binding) (places []*fault.Place) {
	for _, b := range bindings {
		place, searched := q.searched[b]
		if !searched {
			if unknowns := b.Given().Unknowns(); unknowns != nil {
				place = fault.Several(unknowns...)
			}
			q.searched[b] = place
		}
		if place != nil {
			places = append(places, place)
		}
	}
	return places
}
