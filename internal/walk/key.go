package walk

import (
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A keyPiece is literal text or, if it has a level, one of the texts that the level reads for the key.
type keyPiece struct {
	text  string
	level *Level
	read  int
}

// Key sets the template that builds each key.
func (q *Query) Key(template pattern.Template) *fault.Fault {
	q.templated = true
	if level := q.levelWithoutBraces(template); level != nil {
		return template.Fault("has no braces, so every entry would get this same text. Write something like \"{%s}\".", level.spec.Name)
	}
	for _, piece := range template.Pieces {
		if piece.Level == "" {
			q.key = append(q.key, keyPiece{text: piece.Text})
			continue
		}
		level, f := q.levelOf(piece, template)
		if f != nil {
			return f
		}
		q.keyFrom(level, piece.Attrs)
	}
	return nil
}

// levelWithoutBraces gives the level of a template that is written as a part is, without braces.
func (q *Query) levelWithoutBraces(template pattern.Template) *Level {
	if head, _, _ := strings.Cut(template.Text, "."); !strings.Contains(template.Text, "{") {
		return q.heads[head].level
	}
	return nil
}

// levelOf finds the level of a template's placeholder.
func (q *Query) levelOf(piece pattern.Piece, template pattern.Template) (*Level, *fault.Fault) {
	if p := q.heads[piece.Level]; p.kind == namePart {
		return nil, template.Fault("has {%s}. In a template, a level's name is written {%s}.", piece.Level, p.level.spec.Name)
	}
	level, f := q.findLevel(piece.Level, template.Source)
	if f == nil {
		level.Reads(piece.Attrs, template.Source)
	}
	return level, f
}

func (q *Query) keyFrom(level *Level, steps pattern.Attrs) {
	q.key = append(q.key, keyPiece{level: level, read: len(level.keyReads)})
	level.keyReads = append(level.keyReads, steps)
}

// defaultKey joins the names of the levels with "/". It leaves the joins out, so that adding one re-keys nothing.
func (q *Query) defaultKey() {
	for i, level := range q.levels {
		if level.join != nil {
			continue
		}
		if i > 0 {
			q.key = append(q.key, keyPiece{text: "/"})
		}
		q.keyFrom(level, nil)
	}
}

// readKey reads what a binding gives to keys, unless that has been done.
func (l *Level) readKey(b *Binding) {
	if b.keyTexts == nil {
		b.keyTexts = make([]string, len(l.keyReads))
		for i, steps := range l.keyReads {
			b.keyTexts[i] = l.keyText(b, steps)
		}
	}
}

// keyText reads one piece of a key. Where it cannot, the binding is no longer readable.
func (l *Level) keyText(b *Binding, steps pattern.Attrs) string {
	name := l.spec.Name
	if b.isMiss() {
		b.Fail(fault.At(b.node.Place, "has no match in the join %q, which the key needs. Leave such entries out with where = %[1]q, or take the join out of the key.", name))
		return ""
	}
	if len(steps) == 0 {
		text := b.nameText()
		if b.namedByValue() {
			b.Fail(value.CheckKeyValue(b.namePlace, text))
		} else {
			b.Fail(value.CheckKey(b.namePlace, text))
		}
		return text
	}
	n, f := b.follow(b.node, steps, false)
	if b.Fail(f) {
		return ""
	}
	switch text, f := n.Name(); {
	case b.Fail(f):
	case !text.IsKnown():
		b.makeKeysUnknown(n.Place)
	case text.IsNull():
		b.Fail(fault.At(n.Place, "is null, and the key needs {%s.%s}. Give it a value, or leave such entries out with where = \"%[1]s.%[2]s\".", name, steps))
	case text.AsString() == "":
		b.Fail(b.emptyRow(steps))
	case !b.Fail(value.CheckKeyValue(n.Place, text.AsString())):
		return text.AsString()
	}
	return ""
}

// keyOf builds a row's key.
func (q *Query) keyOf(r row) string {
	key := make([]byte, 0, 128)
	for _, piece := range q.key {
		if piece.level == nil {
			key = append(key, piece.text...)
		} else {
			key = append(key, r[piece.level.index].keyTexts[piece.read]...)
		}
	}
	return q.Comparison.Canonical(string(key))
}
