package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// The parameters and options that several operations share.
var (
	inputParam = Param{"input", cty.DynamicPseudoType, "The nested value to walk."}
	pathParam  = Param{"path", cty.DynamicPseudoType,
		"How to walk the input, such as `\"{vpc}.subnets.{subnet}\"`. A list of paths that share their first level gives every combination inside each parent, and needs a `key`."}
	keyOption = Param{"key", cty.String,
		"The template that builds each key, such as `\"{vpc}-{subnet}\"`. The default joins the names of all levels with `/`."}
	valueOption = Param{"value", cty.DynamicPseudoType,
		"A part, such as `\"subnet.id\"`, to hold in place of each entry; or an object of parts, such as `{ name = \"subnet_key\" }`, which gives the entries that shape."}
	whereOption = Param{"where", cty.DynamicPseudoType,
		"A part, or a list of parts. Only entries in which each is neither null nor `false` are kept."}
	omitOption = Param{"omit", cty.List(cty.String),
		"Levels whose elements are left out of the entries. Their names stay."}
	ifAbsentOption = Param{"if_absent", cty.Map(cty.String),
		"Names by level, such as `{ port = \"any\" }`. Where that level's collection is null, or missing under `?`, there is one entry with this name and a null element. An empty collection still gives none."}
	nameOption = Param{"name", cty.String,
		"The attribute that names each node, such as `\"name\"` or `\"tags.Name\"`. A list of objects needs it."}
)

// pathQuery compiles the setting path and those that shape its result. It is nil unless the path is
// known and sound.
func (s *settings) pathQuery() *walk.Query {
	var q *walk.Query
	nodes := s.list("path")
	var paths []pattern.Path
	for _, n := range nodes {
		if path, ok := parsed(s, n, pattern.ParsePath); ok {
			paths = append(paths, path)
		}
	}
	switch n, ok := s.setting("path"); {
	case !ok || len(paths) < len(nodes):
	case len(paths) == 0:
		s.Faults.Add(fault.At(n.Place, "is an empty list. Write a path, such as \"{vpc}.subnets.{subnet}\"."))
	default:
		var f *fault.Fault
		q, f = walk.FromPaths(paths)
		s.Faults.Add(f)
	}
	if len(nodes) > 1 && !s.given("key") {
		s.Faults.Add(fault.In("path", "a list of paths needs a key, so that the order of the paths decides nothing. Add one that names their levels, such as key = \"{grant}/{role}/{member}\"."))
	}
	s.shape(q)
	return q
}

// shape applies the settings that say how a query's rows become a result. With a nil query, whose levels
// are not known, it checks only how they are written.
func (s *settings) shape(q *walk.Query) {
	if n, ok := s.setting("key"); ok {
		if template, ok := parsed(s, n, pattern.ParseTemplate); ok && q != nil {
			s.Faults.Add(q.Key(template))
		}
	}
	s.shapeValue(q)
	for _, n := range s.list("where") {
		if part, ok := parsed(s, n, pattern.ParsePart); ok && q != nil {
			s.Faults.Add(q.Where(part))
		}
	}
	for _, n := range s.list("omit") {
		if level, ok := s.source(n); ok && q != nil {
			s.Faults.Add(q.Omit(level))
		}
	}
	for level, n := range s.object("if_absent", `{ port = "any" }`) {
		if n.Value.IsNull() {
			continue
		}
		if name, ok := s.source(n); ok && q != nil {
			s.Faults.Add(q.IfAbsent(pattern.Source{Text: level, Place: fault.Root("if_absent")}, name.Text))
		}
	}
}

func (s *settings) shapeValue(q *walk.Query) {
	switch value, ok := s.setting("value"); {
	case !ok:
	case walk.IsSequence(value.Value.Type()):
		s.Faults.Add(fault.At(value.Place, `is a list. Write one part, such as "subnet.id", or an object of parts, such as { id = "subnet.id" }.`))
	case walk.IsMapping(value.Value.Type()):
		if q != nil {
			q.Reshape()
		}
		for name, n := range value.Entries() {
			if part, ok := parsed(s, n, pattern.ParsePart); ok && q != nil {
				s.Faults.Add(q.Field(name, part))
			}
		}
	default:
		if part, ok := parsed(s, value, pattern.ParsePart); ok && q != nil {
			s.Faults.Add(q.Value(part))
		}
	}
}
