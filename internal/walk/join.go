package walk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A Join is a level whose element is found in another collection.
type Join struct {
	// Name is the level's name, and its place is that of the join.
	Name pattern.Source
	From value.Node
	On   []Match
	// Optional allows no match, and Many gives a row for each.
	Optional, Many bool
}

// A Match is an attribute of the elements of From, and the template that it must equal.
type Match struct {
	// Attr is nil for the element's name.
	Attr pattern.Attrs
	// Source is the attribute as it was written.
	Source   pattern.Source
	Template pattern.Template
}

type join struct {
	Join
	level *Level
	// levels has the level of each piece of each template, or nil for literal text.
	levels [][]*Level
	index  *index // nil until an element needs it
	// uncertain counts the matches that have been bound whose presence is unknown.
	uncertain int
}

// isSingleJoin reports whether the level is a join with one match. Such a level adds no rows, and counts as part of the
// level above.
func (l *Level) isSingleJoin() bool { return l.join != nil && !l.join.Many }

// owner gives the level that this one counts as part of.
func (l *Level) owner() *Level {
	if l.isSingleJoin() {
		return l.parent
	}
	return l
}

// AddJoins adds each join's level after those that it reads.
func (q *Query) AddJoins(joins []Join) *fault.Fault {
	byName := map[string]Join{}
	for _, j := range joins {
		byName[j.Name.Text] = j
	}
	added := map[string]bool{}
	var add func(j Join, readers []string) *fault.Fault
	add = func(j Join, readers []string) *fault.Fault {
		if i := slices.Index(readers, j.Name.Text); i >= 0 {
			return fault.At(j.Name.Place, "is in a circle: %s reads %s. Let one of them read only levels that do not depend on it.",
				strings.Join(readers[i:], " reads "), j.Name.Text)
		}
		if added[j.Name.Text] {
			return nil
		}
		for _, match := range j.On {
			for _, piece := range match.Template.Pieces {
				// A join that has a level's name is refused when it is added.
				if read, isJoin := byName[piece.Level]; isJoin && q.level(piece.Level) == nil {
					if f := add(read, append(slices.Clip(readers), j.Name.Text)); f != nil {
						return f
					}
				}
			}
		}
		added[j.Name.Text] = true
		return q.addJoin(j)
	}
	for _, j := range joins {
		if f := add(j, nil); f != nil {
			return f
		}
	}
	return nil
}

// addJoin adds a level for a join, below the level that its templates read.
func (q *Query) addJoin(declared Join) *fault.Fault {
	j, name := &join{Join: declared}, declared.Name.Text
	host, f := q.hostOf(j)
	if f != nil {
		return f
	}
	level, clash := q.Add(host, Spec{Level: pattern.Level{Name: name}, NoNameRemedy: fmt.Sprintf(
		"Make the join's from a map, or use one of the element's attributes, such as {%s.name}.", name)})
	if clash != "" {
		return fault.At(j.Name.Place, "would give an entry two attributes called %q: each level and each join has <name> and <name>_key. Rename the join.", clash)
	}
	j.level = level
	level.join = j
	level.independent = true
	for _, match := range j.On {
		level.Reads(match.Attr, match.Source)
	}

	// A condition on a join with one match may leave its host out, so those come first. A join with many matches
	// comes last, so that its matches are not gathered for a host that has no rows.
	if !j.Many {
		at := slices.IndexFunc(host.order, func(l *Level) bool { return l == level || !l.isSingleJoin() })
		host.order = slices.Insert(host.order[:len(host.order)-1], at, level)
	}
	return nil
}

// hostOf finds the levels that a join reads, and gives the innermost.
func (q *Query) hostOf(j *join) (*Level, *fault.Fault) {
	var host *Level
	for _, match := range j.On {
		levels := make([]*Level, len(match.Template.Pieces))
		for i, piece := range match.Template.Pieces {
			if piece.Level == "" {
				continue
			}
			var f *fault.Fault
			if levels[i], f = q.levelOf(piece, match.Template); f != nil {
				return nil, f
			}
			switch home := levels[i].owner(); {
			case host == nil || home.inside(host):
				host = home
			case !host.inside(home):
				return nil, fault.At(j.Name.Place, "reads {%s} and {%s}, which are on different branches. A join can read only levels that lie one inside the other: "+
					"flatten first, and join in a second call.", host.spec.Name, home.spec.Name)
			}
		}
		j.levels = append(j.levels, levels)
	}
	if host != nil {
		return host, nil
	}
	for _, match := range j.On {
		if q.levelWithoutBraces(match.Template) != nil {
			return nil, match.Template.Fault("has no braces, so every entry would seek this same text. Write \"{%s}\".", match.Template.Text)
		}
	}
	return q.levels[0], nil
}
