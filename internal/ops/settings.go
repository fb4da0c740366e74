package ops

import (
	"iter"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// settings reads a call's arguments. Every setting counts as deciding the keys, so one that is unknown
// is a doubt. Each reader gives only what is there, known and sound, and reports the rest.
type settings struct {
	walk.Report
	args Args
}

func newSettings(op *Operation, args Args) *settings {
	s := &settings{args: args}
	for _, param := range op.Params {
		if !s.given(param.Name) {
			s.Faults.Add(fault.At(fault.Root(param.Name), "is null. Give it a value; for a collection with nothing in it, write {}."))
		}
	}
	return s
}

// given reports whether an argument is there, known or not.
func (s *settings) given(name string) bool {
	v, ok := s.args[name]
	return ok && !v.IsNull()
}

// data gives an argument that is to be walked.
func (s *settings) data(name string) walk.Node {
	v := s.args[name]
	if s.given(name) && !v.IsKnown() {
		v = v.RefineNotNull() // If it turns out null, the call fails.
	}
	return walk.Node{Value: v, Place: fault.Root(name)}
}

// setting gives an argument if it is there and known, at least at its top.
func (s *settings) setting(name string) (walk.Node, bool) {
	n := walk.Node{Value: s.args[name], Place: fault.Root(name)}
	return n, s.given(name) && s.known(n)
}

func (s *settings) known(n walk.Node) bool {
	if !n.Value.IsKnown() {
		s.Doubt(n.Place)
	}
	return n.Value.IsKnown()
}

// source reads a node that should be text.
func (s *settings) source(n walk.Node) (pattern.Source, bool) {
	if !s.known(n) {
		return pattern.Source{}, false
	}
	text, ok := walk.AsName(n.Value)
	if !ok || text.IsNull() {
		s.Faults.Add(fault.At(n.Place, "is %s. Write a string.", walk.Describe(n.Value)))
		return pattern.Source{}, false
	}
	return pattern.Source{Text: text.AsString(), Place: n.Place}, true
}

// text reads a setting that is a string.
func (s *settings) text(name string) (pattern.Source, bool) {
	if n, ok := s.setting(name); ok {
		return s.source(n)
	}
	return pattern.Source{}, false
}

// flag reads a setting that is a bool.
func (s *settings) flag(name string, otherwise bool) bool {
	n, ok := s.setting(name)
	if !ok {
		return otherwise
	}
	v, err := convert.Convert(n.Value, cty.Bool)
	if err != nil {
		s.Faults.Add(fault.At(n.Place, "is %s. Write true or false.", walk.Describe(n.Value)))
		return otherwise
	}
	return v.True()
}

// list reads a setting that is a list, or one value that stands for a list of one.
func (s *settings) list(name string) []walk.Node {
	switch n, ok := s.setting(name); {
	case !ok:
		return nil
	case walk.IsSequence(n.Value.Type()):
		return n.Items()
	default:
		return []walk.Node{n}
	}
}

// object reads a setting that is an object like the example.
func (s *settings) object(name, example string) iter.Seq2[string, walk.Node] {
	n, ok := s.setting(name)
	if ok && walk.IsMapping(n.Value.Type()) {
		return n.Entries()
	}
	if ok {
		s.Faults.Add(fault.At(n.Place, "is %s. Write an object, such as %s.", walk.Describe(n.Value), example))
	}
	return func(func(string, walk.Node) bool) {}
}

// parsed reads a node that should be text in one of the languages of package pattern.
func parsed[T any](s *settings, n walk.Node, parse func(pattern.Source) (T, *fault.Fault)) (T, bool) {
	source, ok := s.source(n)
	if !ok {
		var none T
		return none, false
	}
	result, f := parse(source)
	return result, !s.Faults.Add(f)
}

// attrs reads a setting that names an attribute. It is nil if there is none.
func (s *settings) attrs(name string) pattern.Attrs {
	n, ok := s.setting(name)
	if !ok {
		return nil
	}
	attrs, _ := parsed(s, n, pattern.ParseAttrs)
	return attrs
}
