package walk

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

// A Query is the compiled settings of a call: its levels, and how a row becomes a key and an entry.
// It serves one call.
type Query struct {
	// Top is above all the levels. Its one binding is the whole input.
	Top *Level
	// Levels has each level after the one that it is below.
	Levels []*Level
	// Group makes rows with one key a tuple, where they would be a collision.
	Group bool
	// DoubtsOnly says that the result will be thrown away, so that a collision loses nothing and is no fault.
	DoubtsOnly bool
	// Collided, if the operation sets it, is the remedy for every collision.
	Collided string

	fromPaths bool
	heads     map[string]part // all that a part can start at
	key       []keyPiece
	fields    []field
	shaped    bool // the fields have been chosen
	bare      bool // the only field is the entry itself
}

// NewQuery makes a query with no levels yet.
func NewQuery() *Query { return &Query{Top: &Level{index: -1}, heads: map[string]part{}} }

// Add puts a level below another. Its Name and Added give an entry attributes, which must all be new;
// if one is not, Add returns its name.
func (q *Query) Add(parent, level *Level) (clash string) {
	level.index, level.parent, level.branch = len(q.Levels), parent, len(parent.below)
	q.Levels, parent.below = append(q.Levels, level), append(parent.below, level)
	declare := func(head string, p part) {
		if _, taken := q.heads[head]; taken {
			clash = head
		}
		q.heads[head] = p
	}
	declare(level.Name, part{level: level})
	declare(level.Name+"_key", part{level: level, kind: namePart})
	for i, name := range level.Added {
		declare(name, part{level: level, kind: addedPart, added: i})
	}
	return clash
}

// FromPaths makes the query that walks every one of some paths, and combines what they find inside each
// parent that they share.
func FromPaths(paths []pattern.Path) (*Query, *fault.Fault) {
	q := NewQuery()
	q.fromPaths = true
	for _, path := range paths {
		parent := q.Top
		for i, written := range path.Levels {
			level := q.level(written.Name)
			switch {
			case level != nil && (level.parent != parent || !level.Equal(written)):
				return nil, path.Fault("reaches {%s} in another way than an earlier path. Write a shared level and the steps to it alike, or give it a name of its own.", written.Name)
			case level != nil:
			case i == 0 && len(q.Levels) > 0:
				return nil, path.Fault("starts at {%s}, and the first path at {%s}. Give all paths the same first level, or use product to combine unrelated collections.", written.Name, q.Levels[0].Name)
			default:
				level = &Level{Level: written, Unnamed: fmt.Sprintf(
					"Name it by an attribute in the path, {%s:name}, or take one into the key, {%[1]s.name}.", written.Name)}
				if clash := q.Add(parent, level); clash != "" {
					return nil, path.Fault("would give an entry two attributes called %q: each level has <level> and <level>_key. Rename one of the levels.", clash)
				}
			}
			parent = level
		}
	}
	return q, nil
}

// Run walks an input and collects the result.
func (q *Query) Run(r *Report, input Node) cty.Value {
	root := &Binding{Node: input}
	q.Top.Walk(r, root)
	return q.Collect(r, root)
}

func (q *Query) level(name string) *Level {
	if p, ok := q.heads[name]; ok && p.kind == elementPart {
		return p.level
	}
	return nil
}

// findLevel is level for a name that the user wrote.
func (q *Query) findLevel(name string, source pattern.Source) (*Level, *fault.Fault) {
	if level := q.level(name); level != nil {
		return level, nil
	}
	return nil, source.Fault("names the level %q, and there is none. %s", name, fault.Choices{Given: name, Valid: func(yield func(string) bool) {
		for _, level := range q.Levels {
			if !yield(level.Name) {
				return
			}
		}
	}})
}

// Where adds a condition that every entry must meet.
func (q *Query) Where(written pattern.Part) *fault.Fault {
	p, f := q.resolve(written)
	if f == nil {
		p.level.where = append(p.level.where, p)
	}
	return f
}

// IfAbsent gives a level one element of this name where its collection is null or missing.
func (q *Query) IfAbsent(level pattern.Source, name string) *fault.Fault {
	found, f := q.findLevel(level.Text, level)
	if f == nil {
		found.ifAbsent = cty.StringVal(name)
	}
	return f
}
