package pattern

import (
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// An Attr is one step into an attribute.
type Attr struct {
	Name string
	// Optional is the step's "?": the attribute may be missing.
	Optional bool
}

// Attrs is a run of steps, such as tags?.Name.
type Attrs []Attr

// A Part names something in an entry: a level, its key or an added attribute, and steps from there.
type Part struct {
	Source
	Head  string
	Attrs Attrs
	// Index is the "#" of rule#, which stands for the element's index in its list.
	Index bool
}

const quoteIt = "A name that holds anything but letters, digits, _ and -, or starts with a digit, goes in single quotes: 'odd.name'."

// ParseAttrs parses the name of an attribute, which may be nested or quoted but has no "?".
func ParseAttrs(source Source) (Attrs, *fault.Fault) {
	return parse(source, "name", func(s *scanner) Attrs {
		attrs := s.attrs()
		s.refuseOptional(attrs, "It has no meaning here.")
		s.end()
		return attrs
	})
}

// ParseSteps is ParseAttrs where a step may have a "?".
func ParseSteps(source Source) (Attrs, *fault.Fault) {
	return parse(source, "name", func(s *scanner) Attrs {
		attrs := s.attrs()
		s.end()
		return attrs
	})
}

// PlainName reads an item of a list of attribute names. It stands for itself, spaces and dots too, and
// may be quoted as a step is.
func PlainName(source Source) string {
	if attrs, f := ParseAttrs(source); f == nil && len(attrs) == 1 {
		return attrs[0].Name
	}
	return source.Text
}

// ParsePart parses a part, such as subnet.tags?.Name.
func ParsePart(source Source) (Part, *fault.Fault) {
	return parse(source, "subnet.id", func(s *scanner) Part {
		if s.sees("{") {
			s.expected("a level's name", `A part has no braces: write "subnet" for the element, or "subnet_key" for its name.`)
		}
		s.mayCompute = true
		attrs := s.attrs()
		part := Part{Source: source, Head: attrs[0].Name, Attrs: attrs[1:], Index: s.take("#")}
		standsAlone := len(part.Attrs) == 0 && s.done()
		if part.Index && !standsAlone {
			s.fail("has a # that is not alone after a level's name. Write \"%s#\" for the element's index in its list.", part.Head)
		}
		s.end()
		return part
	})
}

// Head gives the name that a text starts with, whether or not it is a part. It is empty if there is none.
func Head(text string) string {
	s := scanner{Source: Source{Text: text}}
	return s.bare()
}

// sameNames reports whether two runs of steps go through the same attributes, "?" aside.
func (a Attrs) sameNames(other Attrs) bool {
	return slices.EqualFunc(a, other, func(x, y Attr) bool { return x.Name == y.Name })
}

// Overlaps reports whether one of two runs of steps starts with the other, as tags and tags.Name do.
func (a Attrs) Overlaps(other Attrs) bool { return a.StartsWith(other) || other.StartsWith(a) }

// StartsWith reports whether the steps go through the same attributes as prefix, "?" aside.
func (a Attrs) StartsWith(prefix Attrs) bool {
	return len(a) >= len(prefix) && prefix.sameNames(a[:len(prefix)])
}

// AllOptional gives the same steps, each with a "?".
func (a Attrs) AllOptional() Attrs { return a.with(true) }

// AllRequired gives the same steps, none with a "?".
func (a Attrs) AllRequired() Attrs { return a.with(false) }

func (a Attrs) with(optional bool) Attrs {
	steps := slices.Clone(a)
	for i := range steps {
		steps[i].Optional = optional
	}
	return steps
}

// String spells the steps as they are written.
func (a Attrs) String() string {
	steps := make([]string, len(a))
	for i, attr := range a {
		steps[i] = attr.Name
		if !isBare(attr.Name) {
			steps[i] = "'" + strings.ReplaceAll(attr.Name, "'", "''") + "'"
		}
		if attr.Optional {
			steps[i] += "?"
		}
	}
	return strings.Join(steps, ".")
}

func isBare(name string) bool {
	s := scanner{Source: Source{Text: name}}
	return s.bare() != "" && s.done()
}

func (s *scanner) attr() Attr {
	var name string
	if s.take("'") {
		name = s.quoted()
	} else if name = s.bare(); name == "" {
		s.expected("an attribute's name", quoteIt)
	}
	return Attr{Name: name, Optional: s.take("?")}
}

func (s *scanner) attrs() Attrs {
	attrs := Attrs{s.attr()}
	for s.take(".") {
		attrs = append(attrs, s.attr())
	}
	return attrs
}

func (s *scanner) refuseOptional(attrs Attrs, reason string) {
	if i := slices.IndexFunc(attrs, func(a Attr) bool { return a.Optional }); i >= 0 {
		s.fail("has a ? after %q. %s Remove it.", attrs[i].Name, reason)
	}
}

func (s *scanner) end() {
	if !s.done() {
		s.expected("a dot or the end", quoteIt)
	}
}

func (s *scanner) closeBrace() {
	if !s.take("}") {
		s.expected(`"}"`, quoteIt)
	}
}
