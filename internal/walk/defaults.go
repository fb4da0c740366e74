package walk

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/merge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// An attrTree is several runs of steps, by their first attributes. It is empty where one of them ends: roles and
// tags.team make { roles: {}, tags: { team: {} } }.
type attrTree map[string]attrTree

func (t attrTree) add(steps pattern.Attrs) {
	for _, step := range steps {
		if t[step.Name] == nil {
			t[step.Name] = attrTree{}
		}
		t = t[step.Name]
	}
}

func (t attrTree) has(name string) bool { return t[name] != nil }

// Default gives a level the object that each of its elements is merged over.
func (q *Query) Default(level pattern.Source, n value.Node) *fault.Fault {
	l, f := q.ownLevel(level)
	switch {
	case f != nil || n.Value.IsNull():
		return f
	case n.Value.IsKnown() && !value.IsMapping(n.Value.Type()):
		return fault.At(n.Place, "is %s. Write an object of the attributes that an element may leave out, such as { public = false }.", value.Describe(n.Value))
	}
	l.setDefault(n)
	q.defaulted = true
	if !n.Value.IsKnown() {
		return nil
	}
	subject := func(format string, args ...any) *fault.Fault { return fault.At(n.Place, format, args...) }
	for _, name := range slices.Sorted(value.Names(n.Value)) {
		l.reads = append(l.reads, read{steps: pattern.Attrs{{Name: name}}, by: subject})
	}
	if l.links != nil && value.HasAttrAt(n.Value, l.links) {
		return fault.At(n.Place, "has %q, which %s. Take it out.", l.links.AllRequired(), l.spec.Nesting.WhyNotFilledIn())
	}
	return nil
}

// UnknownDefaults gives each level what an unknown object of defaults may hold for it.
func (q *Query) UnknownDefaults(n value.Node) {
	for _, l := range q.levels {
		if v, possible := value.Get(n.Value, l.spec.Name); possible && l.join == nil {
			l.setDefault(value.At(v, n.Place))
		}
	}
}

func (l *Level) setDefault(n value.Node) {
	l.defaults = &n
	l.noteDefault(n.Value, nil)
}

// noteDefault records the attributes of a default at every depth, so that an element with "pubilc" is an error
// and does not get the default of "public". at leads to the piece v of the default.
func (l *Level) noteDefault(v cty.Value, at pattern.Attrs) {
	isUnknownObject := !v.IsKnown() && v.Type().IsObjectType()
	if !value.IsKnownMapping(v) && !isUnknownObject {
		return
	}
	for name, inner := range value.UnsortedEntries(v) {
		steps := append(slices.Clip(at), pattern.Attr{Name: name})
		l.Mentions(steps)
		// An unknown default may turn out null, and then fills nothing in.
		if v.IsKnown() {
			l.defaultAttrs.add(steps)
		}
		l.noteDefault(inner, steps)
	}
}

// takeDefault merges an element over its level's default.
func (l *Level) takeDefault(b *Binding) {
	if b.synthetic() || l.defaults == nil {
		return
	}
	if b.Fail(b.misspeltAmong(l.defaultAttrs, l.knownAttrs, b.node)) {
		return
	}
	filled := b.merge(merge.Replace, *l.defaults, b.node)
	if value.MayBeNull(l.defaults.Value) && b.node.Value.RawEquals(value.Null) {
		// A default that turns out null counts as left out, so the element would not get its type.
		filled.Value = cty.DynamicVal
	}
	b.replace(filled)
}

// misspeltAmong searches a value for a misspelling of any attribute that a default or an ancestor would fill in.
func (b *Binding) misspeltAmong(defaultAttrs attrTree, knownAttrs *value.KnownAttrs, n value.Node) *fault.Fault {
	if len(defaultAttrs) == 0 || !value.IsKnownMapping(n.Value) {
		return nil
	}
	if f := b.misspelt(knownAttrs, n, defaultAttrs.has); f != nil {
		return f
	}
	var deeper []string
	for name := range value.Names(n.Value) {
		if len(defaultAttrs[name]) > 0 {
			deeper = append(deeper, name)
		}
	}
	slices.Sort(deeper)
	for _, name := range deeper {
		inner, _ := n.Step(pattern.Attr{Name: name})
		if f := b.misspeltAmong(defaultAttrs[name], knownAttrs.Inside(name), inner); f != nil {
			return f
		}
	}
	return nil
}

// merge merges layers for an element, within the limit on what filling may make.
func (b *Binding) merge(lists merge.Lists, layers ...value.Node) value.Node {
	merged := merge.Rules{Lists: lists}.Merge(layers...)
	for _, f := range merged.Faults {
		b.Fail(f)
	}
	b.level.query.countFilled(merged.Made)
	return merged.Node
}

// countFilled counts values that filling has made, and refuses the call past the limit. A default is repeated for
// each element, so the size of the arguments does not bound them.
func (q *Query) countFilled(values int) {
	q.filled += values
	q.report.Refuse(limit.Filled(q.argument, q.filled))
}

// replace puts another node in place of the element, and remembers the element as it was given. It keeps
// the element's place, so that an error says which element it is about, unless an unknown elsewhere is to blame.
func (b *Binding) replace(n value.Node) {
	if b.original == nil {
		b.original = new(b.node)
	}
	b.node = n
	if n.Value.IsKnown() {
		b.node.Place = b.original.Place
	}
}
