package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// readValue reads the option value: a part, an object of parts, or a list of both.
func (s *settings) readValue(q *walk.Query) {
	switch shape, ok := s.setting("value"); {
	case !ok:
	case value.IsSequence(shape.Value.Type()):
		s.readCombined(q, shape)
	case value.IsMapping(shape.Value.Type()):
		s.readFields(q, shape)
	default:
		if part, ok := s.valuePart(q, shape); ok && q != nil {
			s.Faults.Add(q.Value(part))
		}
	}
}

func (s *settings) readCombined(q *walk.Query, list value.Node) {
	if q != nil {
		q.Combine()
	}
	for item := range list.Items() {
		switch {
		case item.Value.IsNull() || !s.known(item):
		case value.IsMapping(item.Value.Type()):
			s.readFields(q, item)
		default:
			if part, ok := s.valuePart(q, item); ok && q != nil {
				s.Faults.Add(q.Spread(part))
			}
		}
	}
}

func (s *settings) readFields(q *walk.Query, object value.Node) {
	if q != nil {
		q.Reshape()
	}
	for name, n := range object.Entries() {
		if part, ok := s.valuePart(q, n); ok && q != nil {
			s.Faults.Add(q.Field(name, part))
		}
	}
}

// valuePart reads a part where people often try a constant or a template.
func (s *settings) valuePart(q *walk.Query, n value.Node) (pattern.Part, bool) {
	if !s.known(n) {
		return pattern.Part{}, false
	}
	if n.Value.IsNull() || n.Value.Type() != cty.String {
		s.Faults.Add(fault.At(n.Place, "is %s. Write a part, such as \"subnet.id\". %s", value.Describe(n.Value), noConstants))
		return pattern.Part{}, false
	}
	part, f := pattern.ParsePart(pattern.Source{Text: n.Value.AsString(), Place: n.Place})
	mayBeALevel := q == nil || q.HasHead(part)
	switch {
	case f == nil && mayBeALevel:
		return part, true
	case q == nil || !q.MayQuote(n.Value.AsString()):
		s.Faults.Add(noPart(q, n.Place))
	case f != nil:
		s.Faults.Add(f.And("%s", noConstants))
	default:
		s.Faults.Add(q.UnknownHead(part).And("%s", noConstants))
	}
	return part, false
}

// noPart is the fault of text in value that may be a constant, and so a secret. q is nil if the levels are not known.
func noPart(q *walk.Query, place *fault.Place) *fault.Fault {
	f := fault.At(place, "is no part. It is not quoted here, since it may be a secret. A part has no braces, and starts with a level's name, as \"subnet.id\" does.")
	if q != nil {
		f = f.And("The choices are %s.", q.Heads())
	}
	return f.And("%s", noConstants)
}

// noConstants is the remedy for what is no part.
const noConstants = "Constants and templates are not allowed in value, which takes only parts: add them with a for after the call, or where you use the entry."
