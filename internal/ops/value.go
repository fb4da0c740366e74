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
		if part, ok := s.valuePart(shape); ok && q != nil {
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
			if part, ok := s.valuePart(item); ok && q != nil {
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
		if part, ok := s.valuePart(n); ok && q != nil {
			s.Faults.Add(q.Field(name, part))
		}
	}
}

// valuePart reads a part where people often try a constant or a template.
func (s *settings) valuePart(n value.Node) (pattern.Part, bool) {
	if !s.known(n) {
		return pattern.Part{}, false
	}
	if n.Value.IsNull() || n.Value.Type() != cty.String {
		s.Faults.Add(fault.At(n.Place, "is %s. Write a part, such as \"subnet.id\". %s", value.Describe(n.Value), walk.NoConstants))
		return pattern.Part{}, false
	}
	part, f := pattern.ParsePart(pattern.Source{Text: n.Value.AsString(), Place: n.Place})
	if f != nil {
		s.Faults.Add(f.And("%s", walk.NoConstants))
	}
	return part, f == nil
}
