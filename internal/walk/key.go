package walk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

// A keyPiece is literal text or, if it has a level, one of the texts that the level reads for the key.
type keyPiece struct {
	text  string
	level *Level
	read  int
}

// Key sets the template that builds each key.
func (q *Query) Key(template pattern.Template) *fault.Fault {
	head, _, _ := strings.Cut(template.Text, ".")
	if p, ok := q.heads[head]; ok && !strings.Contains(template.Text, "{") {
		return template.Fault("has no braces, so every entry would get this same text. Write something like \"{%s}\".", p.level.Name)
	}
	for _, piece := range template.Pieces {
		if piece.Level == "" {
			q.key = append(q.key, keyPiece{text: piece.Text})
			continue
		}
		if p := q.heads[piece.Level]; p.kind == namePart {
			return template.Fault("has {%s}. In a template, a level's name is written {%s}.", piece.Level, p.level.Name)
		}
		level, f := q.findLevel(piece.Level, template.Source)
		if f != nil {
			return f
		}
		q.keyFrom(level, piece.Attrs)
	}
	return nil
}

func (q *Query) keyFrom(level *Level, steps pattern.Attrs) {
	q.key = append(q.key, keyPiece{level: level, read: len(level.keyReads)})
	level.keyReads = append(level.keyReads, steps)
}

// defaultKey joins the names of all the levels with "/".
func (q *Query) defaultKey() {
	for i, level := range q.Levels {
		if i > 0 {
			q.key = append(q.key, keyPiece{text: "/"})
		}
		q.keyFrom(level, nil)
	}
}

// keyText reads one piece of a key from a binding. It reports false for a doubt or a fault.
func (l *Level) keyText(r *Report, b *Binding, steps pattern.Attrs) (string, bool) {
	if len(steps) == 0 {
		return b.NameText(r, l.Unnamed)
	}
	n, f := b.Read(steps, false)
	if b.Fail(r, f) {
		return "", false
	}
	switch text, f := n.Name(); {
	case b.Fail(r, f):
	case !text.IsKnown():
		b.Blind(n.Place)
	case text.IsNull():
		b.Fail(r, fault.At(n.Place, "is null, and the key needs {%s.%s}. Give it a value, or leave such entries out with where = \"%[1]s.%[2]s\".", l.Name, steps))
	default:
		return text.AsString(), true
	}
	return "", false
}

// keyOf builds a row's key. Names that are each in normal form may not be once they are joined, and the
// engine would take two spellings of a key as one.
func (q *Query) keyOf(row Row) string {
	key := make([]byte, 0, 128)
	for _, piece := range q.key {
		if piece.level == nil {
			key = append(key, piece.text...)
		} else {
			key = append(key, row[piece.level.index].share.texts[piece.read]...)
		}
	}
	return cty.NormalizeString(string(key))
}

// collision is the fault of two rows with one key.
func (q *Query) collision(key string, a, b Row) *fault.Fault {
	return fault.In(a[0].Place.Argument(), "two entries have the key %q:\n  %s\n  %s\n%s", key, q.placeOf(a), q.placeOf(b), q.separate(a, b))
}

// placeOf gives the places of a row's bindings, less those that another leads through.
func (q *Query) placeOf(row Row) string {
	var places []string
	for i, level := range q.Levels {
		passed := func(below *Level) bool { return row[below.index].Place.Within(row[i].Place) }
		if !slices.ContainsFunc(level.below, passed) {
			places = append(places, row[i].Place.String())
		}
	}
	return strings.Join(places, " with ")
}

// separate says how to give two colliding rows keys of their own.
func (q *Query) separate(a, b Row) string {
	if q.Collided != "" {
		return q.Collided
	}
	remedy := "Rename one, or add an attribute that tells them apart to the key"
	for i, level := range slices.Backward(q.Levels) {
		if !slices.Equal(a[i].share.texts, b[i].share.texts) {
			return "Different names join to the same text. Separate them in the key with a character that no name holds, or rename one."
		}
		if named := a[i].Name.IsKnown() && b[i].Name.IsKnown(); named && !a[i].Name.RawEquals(b[i].Name) {
			remedy = fmt.Sprintf("Add {%s} to the key", level.Name)
		}
	}
	if q.fromPaths {
		remedy += ", or use group_map if they belong together"
	}
	return remedy + "."
}
