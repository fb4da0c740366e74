package walk

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A field is an attribute of each entry: one of the values that a level reads for it.
type field struct {
	name  string
	level *Level
	read  int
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
	q.bare = true
	return q.Field("", written)
}

// Reshape makes an entry hold only what Field adds.
func (q *Query) Reshape() { q.shaped = true }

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
	q.field(name, p)
	return nil
}

func (q *Query) field(name string, p part) {
	q.fields = append(q.fields, field{name: name, level: p.level, read: len(p.level.fields)})
	p.level.fields = append(p.level.fields, p)
}

// defaultFields gives an entry each level's name and element, and the added attributes.
func (q *Query) defaultFields() {
	names := q.DefaultEntry
	if names == nil {
		names = slices.Sorted(maps.Keys(q.heads))
	}
	for _, name := range names {
		if p := q.heads[name]; p.kind != elementPart || !p.level.omitted && p.walkedBy() == nil {
			q.field(name, p)
		}
	}
}

// readFields reads what a binding gives to entries, and reports whether it could.
func (l *Level) readFields(b *Binding) bool {
	b.values = make([]cty.Value, len(l.fields))
	element := b.node
	if slices.ContainsFunc(l.fields, func(p part) bool { return p.kind == elementPart }) {
		element.Value = l.shown(element.Value)
	}
	for i, p := range l.fields {
		n, f := p.read(b, element)
		if b.Fail(f) {
			return false
		}
		b.values[i] = n.Value
	}
	// Only a group's result can hold a row that may not exist.
	if b.Certain() || l.query.Group {
		for _, text := range b.keyTexts {
			b.bytes += l.query.keyCopies() * len(text)
		}
		for _, v := range b.values {
			b.bytes += limit.Size(v)
		}
	}
	return true
}

// shown gives an element without the collections that are walked into.
func (l *Level) shown(v cty.Value) cty.Value {
	if l.spec.Nesting != nil {
		return l.spec.Nesting.withoutChildren(v)
	}
	for _, below := range l.below {
		for _, steps := range below.ways() {
			if len(steps) > 0 {
				v = value.Without(v, steps)
			}
		}
	}
	return v
}

// keyCopies is how often each row's key counts toward the size of a result. A key is written twice, but
// the rows of a group share theirs.
func (q *Query) keyCopies() int {
	if q.Group {
		return 1
	}
	return 2
}

// rowBytes is the size of what all entries have alike.
func (q *Query) rowBytes() int {
	bytes := limit.AttrSize("")
	for _, piece := range q.key {
		bytes += q.keyCopies() * len(piece.text)
	}
	if q.bare {
		return bytes
	}
	for _, f := range q.fields {
		bytes += limit.AttrSize(f.name)
	}
	return bytes + limit.ObjectSize
}

// entryOf builds a row's entry. attrs is scratch space, which saves making a map for every row.
func (q *Query) entryOf(r row, attrs map[string]cty.Value) cty.Value {
	for _, f := range q.fields {
		attrs[f.name] = r[f.level.index].values[f.read]
	}
	if q.bare {
		return attrs[""]
	}
	return cty.ObjectVal(attrs)
}
