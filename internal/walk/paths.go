package walk

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

// FromPaths makes the query that walks every one of some paths, and combines what they find inside each
// parent that they share.
func FromPaths(paths []pattern.Path) (*Query, *fault.Fault) {
	q := NewQuery()
	q.fromPaths = true
	for _, path := range paths {
		parent := q.top
		for i, written := range path.Levels {
			level := q.level(written.Name)
			switch {
			case level != nil:
				if level.parent != parent || !level.spec.Equal(written) {
					return nil, path.Fault("reaches {%s} in another way than an earlier path. Write a shared level and the steps to it alike, or give it a name of its own.", written.Name)
				}
			case i == 0 && len(q.levels) > 0:
				return nil, path.Fault("starts at {%s}, and the first path at {%s}. Give all paths the same first level, or use product to combine unrelated collections.", written.Name, q.levels[0].spec.Name)
			default:
				var clash string
				level, clash = q.Add(parent, Spec{Level: written, NoNameRemedy: fmt.Sprintf(
					"Name it by an attribute in the path, {%s:name}, or take one into the key, {%[1]s.name}.", written.Name)})
				if clash != "" {
					return nil, path.Fault("would give an entry two attributes called %q: each level has <level> and <level>_key. Rename one of the levels.", clash)
				}
				level.Reads(written.NamedBy, path.Source)
				for _, steps := range level.stepsToElements() {
					parent.Reads(steps, path.Source)
				}
			}
			parent = level
		}
	}
	return q, nil
}

func (q *Query) level(name string) *Level {
	if p, ok := q.heads[name]; ok && p.kind == elementPart {
		return p.level
	}
	return nil
}

func (q *Query) levelNames() (names []string) {
	for _, level := range q.levels {
		names = append(names, level.spec.Name)
	}
	return names
}

// findLevel is level for a name that the user wrote.
func (q *Query) findLevel(name string, source pattern.Source) (*Level, *fault.Fault) {
	if level := q.level(name); level != nil {
		return level, nil
	}
	return nil, source.Fault("names the level %q, and there is none. %s", name, fault.Choices{Given: name, Valid: slices.Values(q.levelNames())})
}

// ownLevel is findLevel for an option that applies only to the levels of the input.
func (q *Query) ownLevel(name pattern.Source) (*Level, *fault.Fault) {
	level, f := q.findLevel(name.Text, name)
	if f == nil && level.join != nil {
		return nil, name.Fault("is a join, and this option applies only to the levels of the path. Prepare the join's from in a call of its own; for a miss, it has optional.")
	}
	return level, f
}

// IfAbsent gives a level one element of this name where its collection is null or missing.
func (q *Query) IfAbsent(level pattern.Source, name string) *fault.Fault {
	found, f := q.ownLevel(level)
	if f == nil {
		found.ifAbsent = cty.StringVal(name)
	}
	return f
}
