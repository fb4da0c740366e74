package walk

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A shape is the way in which an entry is made of its fields.
type shape uint8

const (
	// byDefault: the option value has not chosen any fields.
	byDefault shape = iota
	// ofFields: the fields are its attributes.
	ofFields
	// bare: its only field is the entry itself.
	bare
	// combined: see Query.Combine.
	combined
)

// A field is an attribute of each entry: one of the values that a level reads for it.
type field struct {
	name  string
	level *Level
	read  int
	// source is the part as it was written, if it was.
	source pattern.Source
}

// Omit leaves a level's element out of the default entry.
func (q *Query) Omit(level pattern.Source) *fault.Fault {
	found, f := q.findLevel(level.Text, level)
	if f == nil {
		found.omitted = true
	}
	return f
}

// Value makes each key hold one part in place of its entry.
func (q *Query) Value(written pattern.Part) *fault.Fault {
	q.shape = bare
	return q.Field("", written)
}

// Reshape makes an entry hold only what Field adds.
func (q *Query) Reshape() { q.shape = max(q.shape, ofFields) }

// Field gives each entry an attribute that holds a part, in place of the default attributes.
func (q *Query) Field(name string, written pattern.Part) *fault.Fault {
	q.Reshape()
	p, f := q.resolve(written)
	if f != nil {
		return f
	}
	if below := p.walkedBy(); below != nil {
		return written.Fault("names the collection that the path walks into, which an entry does not hold. Write %q for the entry's own element of it.", below.spec.Name)
	}
	if p.isLink() {
		return written.Fault("names the attribute that ties the nodes together, which an entry does not hold. Use the entry's own names and keys, or index the input with them.")
	}
	q.field(name, p, written.Source)
	return nil
}

func (q *Query) field(name string, p part, source pattern.Source) {
	q.fields = append(q.fields, field{name: name, level: p.level, read: len(p.level.fields), source: source})
	p.level.fields = append(p.level.fields, p)
}

// defaultFields gives an entry each level's name and element, and the added attributes.
func (q *Query) defaultFields() {
	names := q.DefaultEntry
	if names == nil {
		names = slices.Sorted(maps.Keys(q.heads))
	}
	for _, name := range names {
		p := q.heads[name]
		omitted := p.kind == elementPart && p.level.omitted
		if !omitted && p.walkedBy() == nil {
			q.field(name, p, pattern.Source{})
		}
	}
}

// readFields reads what a binding gives to entries. Where it cannot, the binding is no longer readable.
func (l *Level) readFields(b *Binding) {
	b.values = make([]cty.Value, len(l.fields))
	element := b.node
	if slices.ContainsFunc(l.fields, func(p part) bool { return p.kind == elementPart }) {
		element.Value = l.withoutWalked(element.Value)
	}
	for i, p := range l.fields {
		n, f := p.read(b, element)
		if f == nil && p.spread {
			f = checkSpread(n)
		}
		if b.Fail(f) {
			return
		}
		b.values[i] = n.Value
	}
	b.added = nil // Nothing reads them again.
}

// withoutWalked gives an element without the collections that are walked into, and without its links to others.
func (l *Level) withoutWalked(v cty.Value) cty.Value {
	switch {
	case l.links != nil:
		return value.Without(v, l.links)
	case l.spec.Nesting != nil && mayBranch(v):
		return value.Null
	}
	for _, below := range l.below {
		for _, steps := range below.stepsToElements() {
			if len(steps) > 0 {
				v = value.Without(v, steps)
			}
		}
	}
	return v
}

// entryOf builds a row's entry. attrs is scratch space, which saves making a map for every row.
func (q *Query) entryOf(r row, attrs map[string]cty.Value) (cty.Value, *fault.Fault) {
	if q.shape == combined {
		return q.combine(r)
	}
	for _, f := range q.fields {
		attrs[f.name] = r[f.level.index].values[f.read]
	}
	if q.shape == bare {
		return attrs[""], nil
	}
	return q.entryTypes.Share(cty.ObjectVal(attrs)), nil
}
