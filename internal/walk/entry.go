package walk

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

// A field is an attribute of each entry: one of the values that a level reads for it.
type field struct {
	name  string
	level *Level
	read  int
}

// A share is what one binding gives to each of its rows. It is read once, however many they are.
type share struct {
	texts  []string
	values []cty.Value
	bytes  int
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
		return written.Fault("names the collection that the path walks into, which an entry does not hold. Write %q for the entry's own element of it.", below.Name)
	}
	q.field(name, p)
	return nil
}

// Keep makes an entry hold only these of its default attributes.
func (q *Query) Keep(names ...string) {
	q.Reshape()
	for _, name := range names {
		q.field(name, q.heads[name])
	}
}

func (q *Query) field(name string, p part) {
	q.fields = append(q.fields, field{name: name, level: p.level, read: len(p.level.fields)})
	p.level.fields = append(p.level.fields, p)
}

// defaultFields gives an entry each level's name and element, and the added attributes.
func (q *Query) defaultFields() {
	for _, name := range slices.Sorted(maps.Keys(q.heads)) {
		if p := q.heads[name]; p.kind != elementPart || !p.level.omitted && p.walkedBy() == nil {
			q.field(name, p)
		}
	}
}

// readShare reads what a binding gives to keys and entries. A doubt or a fault leaves it not Readable.
func (q *Query) readShare(r *Report, l *Level, b *Binding) {
	s := &share{texts: make([]string, len(l.keyReads)), values: make([]cty.Value, len(l.fields))}
	b.share = s
	for i, steps := range l.keyReads {
		s.texts[i], _ = l.keyText(r, b, steps)
		s.bytes += q.keyCopies() * len(s.texts[i])
	}
	if !b.Readable() {
		return
	}
	element := b.Node
	for _, below := range l.below {
		for _, steps := range below.ways() {
			if len(steps) > 0 && len(l.fields) > 0 {
				element.Value = Without(element.Value, steps)
			}
		}
	}
	for i, p := range l.fields {
		n, f := p.read(b, element)
		if b.Fail(r, f) {
			return
		}
		s.values[i] = n.Value
		s.bytes += limit.Size(n.Value)
	}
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
func (q *Query) entryOf(row Row, attrs map[string]cty.Value) cty.Value {
	for _, f := range q.fields {
		attrs[f.name] = row[f.level.index].share.values[f.read]
	}
	if q.bare {
		return attrs[""]
	}
	return cty.ObjectVal(attrs)
}
