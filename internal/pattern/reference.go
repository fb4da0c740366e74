package pattern

import (
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// A Reference is a walk through roles whose steps a request fills in: {privileges}.{schema}.name.
type Reference struct {
	Source
	Steps [][]Segment
	// Placeholders are the different things that the steps take from a request, from left to right.
	Placeholders []Placeholder
}

// A Segment of a step is literal text or, if Placeholder is not negative, that one of the reference's placeholders.
type Segment struct {
	Text        string
	Placeholder int
}

// A Placeholder is what a pair of braces takes from a request.
type Placeholder struct {
	// Key is true for {_key}. Otherwise the placeholder takes what Attrs lead to: the whole request, for {_value}.
	Key   bool
	Attrs Attrs
	// Optional is a "?" at the very end: null and "" are then no fault.
	Optional bool
}

// ParseReference parses a reference.
func ParseReference(source Source) (Reference, *fault.Fault) {
	return parse(source, "{privileges}.{schema}.name", func(s *scanner) Reference {
		reference := Reference{Source: source}
		for more := true; more; more = s.take(".") {
			reference.Steps = append(reference.Steps, s.referenceStep(&reference))
		}
		if s.sees("?") {
			s.expected("a dot or the end", "A ? goes inside the braces, after a request's attribute that may be missing: {standby?}.")
		}
		if !s.done() {
			s.expected("a dot or the end", "Quotes go around a whole step: 'odd.name'.")
		}
		return reference
	})
}

// referenceStep reads one step of a reference: a name in single quotes, or text with placeholders such as db_{schema}.
func (s *scanner) referenceStep(reference *Reference) []Segment {
	if s.take("'") {
		return []Segment{{Text: s.quoted(), Placeholder: -1}}
	}
	const stops = `.'?`
	var step []Segment
	for !s.done() && !s.seesAny(stops) {
		segment := Segment{Text: s.literal(stops), Placeholder: -1}
		if segment.Text == "" && s.take("{") {
			segment.Placeholder = reference.add(s.referencePlaceholder())
		}
		step = append(step, segment)
	}
	switch {
	case len(step) == 0:
		s.expected("a step", "A step is a name or a template, such as {schema}.")
	case len(step) == 1 && strings.ContainsAny(step[0].Text, `[]*"`):
		s.fail("has the step %q, but a reference has no indexes or splats. Write each name as a step of its own, "+
			"and put one that really holds such characters in single quotes.", step[0].Text)
	}
	return step
}

// referencePlaceholder reads the rest of a placeholder whose opening brace has been taken.
func (s *scanner) referencePlaceholder() Placeholder {
	quoted := s.sees("'")
	attrs := s.attrs()
	s.closeBrace()
	placeholder := Placeholder{Attrs: attrs, Optional: attrs[len(attrs)-1].Optional}
	head := attrs[0].Name
	if isReserved := head == "_key" || head == "_value"; isReserved && !quoted {
		placeholder.Key, placeholder.Attrs = head == "_key", attrs[1:]
	}
	if placeholder.Key && len(placeholder.Attrs) > 0 {
		s.fail("takes an attribute of {_key}, which is text. Write {%s} for an attribute of the request.", placeholder.Attrs)
	}
	return placeholder
}

// add gives the index of a placeholder. An attribute that recurs is one placeholder, so that a list in it gives the
// same element everywhere, and it is optional only where every mention says so.
func (r *Reference) add(placeholder Placeholder) int {
	i := slices.IndexFunc(r.Placeholders, func(other Placeholder) bool {
		return other.Key == placeholder.Key && other.Attrs.sameNames(placeholder.Attrs)
	})
	if i < 0 {
		r.Placeholders = append(r.Placeholders, placeholder)
		return len(r.Placeholders) - 1
	}
	known := &r.Placeholders[i]
	known.Optional = known.Optional && placeholder.Optional
	for j, attr := range placeholder.Attrs {
		known.Attrs[j].Optional = known.Attrs[j].Optional && attr.Optional
	}
	return i
}
