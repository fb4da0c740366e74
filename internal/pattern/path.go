package pattern

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// A Path says how to walk an input: {vpc}.subnets?.{subnet:name}.
type Path struct {
	Source
	Levels []Level
}

// A Level stands for every element of a collection.
type Level struct {
	Name string
	// Steps lead to the collection, from the element of the level before or from the input.
	Steps Attrs
	// NamedBy is the attribute that names each element, if the level has one.
	NamedBy Attrs
	// ByIndex is the level's "#": each element is named by its position.
	ByIndex bool
	// ByKey is the level's "@": the collection must be a map.
	ByKey bool
	// ByValue is the level's ".": each element of a list is its own name.
	ByValue bool
	// Counted is the level's "1.." or "0..": its collection is a count, and its elements are that many numbers from First on.
	Counted bool
	First   int
	// Union, if the level has one, lists the only attributes that it stands for, as they were written.
	Union []Attr
}

var otherRange = regexp.MustCompile(`^:-?\d+\.\.`)

// Equal reports whether two levels are written alike, apart from the order of a union.
func (l Level) Equal(other Level) bool {
	l.Union, other.Union = l.SortedUnion(), other.SortedUnion()
	return reflect.DeepEqual(l, other)
}

// SortedUnion gives the attributes of the level's union in bytewise order. It is nil if there is none.
func (l Level) SortedUnion() []Attr {
	return slices.SortedFunc(slices.Values(l.Union), func(a, b Attr) int { return strings.Compare(a.Name, b.Name) })
}

// LevelNameRule words what IsLevelName checks.
const LevelNameRule = "A level's name starts with a letter, and goes on with letters, digits, _ and -."

// IsLevelName reports whether a level may have this name.
func IsLevelName(name string) bool { return isBare(name) && !strings.HasPrefix(name, "_") }

// ParsePath parses a path.
func ParsePath(source Source) (Path, *fault.Fault) {
	return parse(source, "{vpc}.subnets.{subnet}", func(s *scanner) Path {
		path := Path{Source: source}
		var steps Attrs
		for more := true; more; more = s.take(".") {
			if s.take("{") {
				level := s.level(steps)
				if slices.ContainsFunc(path.Levels, func(l Level) bool { return l.Name == level.Name }) {
					s.fail("has two levels called %q. Give each a name of its own.", level.Name)
				}
				path.Levels, steps = append(path.Levels, level), nil
			} else if !s.seesAny("*[") {
				steps = append(steps, s.attr())
			}
			if s.seesAny("*[") {
				s.expected("a step or a dot", "To go through every element of a collection, write a level: subnets.{subnet}.")
			}
		}
		if s.sees("?") {
			s.expected("a dot or the end", "A ? follows an attribute that may be missing: subnets?.{subnet}.")
		}
		s.end()
		if len(steps) > 0 {
			s.fail("does not end in a level. Add one for the elements of %s, such as .{item}; to pick one attribute of each entry, use the option value.", steps)
		}
		return path
	})
}

// level reads the rest of a level whose opening brace has been taken.
func (s *scanner) level(steps Attrs) Level {
	level := Level{Name: s.levelName(), Steps: steps}
	switch {
	case s.take(":#"):
		level.ByIndex = true
	case s.take(":@"):
		level.ByKey = true
	case s.take(":."):
		level.ByValue = true
	case s.take(":0.."):
		level.Counted = true
	case s.take(":1.."):
		level.Counted, level.First = true, 1
	case otherRange.MatchString(s.Text[s.pos:]):
		s.fail("has a count that starts at neither 0 nor 1. Write {%s:1..} or {%[1]s:0..}, after the attribute that says how many there are.", level.Name)
	case s.take("="):
		level.Union = s.union()
	case s.take(":"):
		level.NamedBy = s.attrs()
		s.refuseOptional(level.NamedBy, "Every element needs the attribute that names it.")
	}
	if !s.take("}") {
		s.expected(`"}"`, "A level is written {subnet}, {subnet:name}, {subnet:#}, {subnet:@}, {user:.}, {node:1..} or {kind=groups|cidrs}. "+quoteIt)
	}
	return level
}

// union reads the attributes after a level's "=".
func (s *scanner) union() []Attr {
	var members []Attr
	for more := true; more; more = s.take("|") {
		member := s.attr()
		if slices.ContainsFunc(members, func(other Attr) bool { return other.Name == member.Name }) {
			s.fail("has %q twice in one level. Write each attribute once.", member.Name)
		}
		members = append(members, member)
	}
	if s.sees(".") {
		s.expected(`"|" or "}"`, "Each attribute of a union is one step. Steps that they share go before the level: source.{kind=groups|cidrs}.")
	}
	return members
}

func (s *scanner) levelName() string {
	start := s.pos
	name := s.bare()
	if !IsLevelName(name) {
		s.pos = start
		s.expected("a level's name", LevelNameRule)
	}
	return name
}
