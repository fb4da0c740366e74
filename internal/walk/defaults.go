package walk

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/merge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// Default gives a level the object that each of its elements is merged over.
func (q *Query) Default(level pattern.Source, n value.Node) *fault.Fault {
	l, f := q.ownLevel(level)
	switch {
	case f != nil || n.Value.IsNull():
		return f
	case n.Value.IsKnown() && !value.IsMapping(n.Value.Type()):
		return fault.At(n.Place, "is %s. Write an object of the attributes that an element may leave out, such as { public = false }.", value.Describe(n.Value))
	}
	l.fallback, q.defaulted = &n, true
	if !n.Value.IsKnown() {
		return nil
	}
	subject := func(format string, args ...any) *fault.Fault { return fault.At(n.Place, format, args...) }
	for _, name := range slices.Sorted(value.Names(n.Value)) {
		l.reads = append(l.reads, read{attr: name, by: subject})
	}
	if nesting := l.spec.Nesting; nesting != nil && nesting.Children != nil && value.Holds(n.Value, nesting.Children) {
		return fault.At(n.Place, "has %q, which holds a node's children, so the tree would have no end. Take it out.", nesting.Children)
	}
	return nil
}

// UnknownDefaults gives each level what an unknown object of defaults may hold for it.
func (q *Query) UnknownDefaults(n value.Node) {
	for _, l := range q.levels {
		if v, possible := value.Get(n.Value, l.spec.Name); possible && l.join == nil {
			l.fallback = new(value.At(v, n.Place))
		}
	}
}

// fill merges an element over its level's default, and over what it inherits.
func (l *Level) fill(b *Binding) bool {
	if b.madeUp() {
		return true
	}
	own := b.node
	if l.fallback != nil {
		filled, ok := b.merge(merge.Replace, *l.fallback, own)
		if !ok {
			return false
		}
		b.replace(filled)
	}
	return l.spec.Nesting == nil || l.inherit(b, own)
}

// merge merges layers for an element, within the limit on what filling may make.
func (b *Binding) merge(lists merge.Lists, layers ...value.Node) (value.Node, bool) {
	merged := merge.Layers(lists, layers...)
	for _, f := range merged.Faults {
		b.Fail(f)
	}
	return merged.Node, b.level.query.spend(merged.Made) && b.readable()
}

// spend counts values that filling has made, and reports whether they are still within the limit. A default
// is repeated for each element, so the size of the arguments does not bound them.
func (q *Query) spend(values int) bool {
	q.filled += values
	return !q.report.Refuse(limit.Filled(q.argument, q.filled))
}

// replace puts another node in place of the element, and remembers the element as it was given. It keeps
// the element's place, so that an error says which element it is about, unless an unknown elsewhere is to blame.
func (b *Binding) replace(n value.Node) {
	if b.unfilled == nil {
		b.unfilled = new(b.node)
	}
	if b.node = n; n.Value.IsKnown() {
		b.node.Place = b.unfilled.Place
	}
}
