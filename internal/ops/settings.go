package ops

import (
	"iter"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// settings reads a call's arguments. Every setting counts as deciding the keys, so one that is unknown
// makes the result unknown. Each reader gives only what is there, known and valid, and reports the rest.
type settings struct {
	fault.Report
	args Args
	// disabled says that the option enabled is false, so that the result is empty whatever else is unknown.
	disabled bool
	// dataSource says that the call is one, and namesOnly that its entries hold no value of its arguments.
	dataSource, namesOnly bool
	// omissions, if explain has set it, gathers what a walk leaves out.
	omissions *walk.Omissions
}

func newSettings(op *Operation, args Args) *settings {
	s := &settings{args: args, dataSource: op.dataSource}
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

// isUnknown reports whether an argument is there, and unknown at its top.
func (s *settings) isUnknown(name string) bool { return s.given(name) && !s.args[name].IsKnown() }

// data gives an argument that is to be walked.
func (s *settings) data(name string) value.Node {
	v := s.args[name]
	if s.isUnknown(name) {
		v = v.RefineNotNull() // If it turns out null, the call fails.
	}
	return value.At(v, fault.Root(name))
}

// setting gives an argument if it is there and known, at least at its top.
func (s *settings) setting(name string) (value.Node, bool) {
	n := value.At(s.args[name], fault.Root(name))
	return n, s.given(name) && s.known(n)
}

func (s *settings) known(n value.Node) bool {
	if !n.Value.IsKnown() {
		s.KeysUnknown(n.Place)
	}
	return n.Value.IsKnown()
}

// source reads a node that should be text.
func (s *settings) source(n value.Node) (pattern.Source, bool) {
	if !s.known(n) {
		return pattern.Source{}, false
	}
	text, ok := value.AsName(n.Value)
	if !ok || text.IsNull() {
		s.Faults.Add(fault.At(n.Place, "is %s. Write a string.", value.Describe(n.Value)))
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
	if n, ok := s.setting(name); ok {
		return s.boolOf(n, otherwise)
	}
	return otherwise
}

// boolOf reads a node that should be a bool.
func (s *settings) boolOf(n value.Node, otherwise bool) bool {
	if n.Value.IsNull() || !s.known(n) {
		return otherwise
	}
	v, err := convert.Convert(n.Value, cty.Bool)
	if err != nil {
		s.Faults.Add(fault.At(n.Place, "is %s. Write true or false.", value.Describe(n.Value)))
		return otherwise
	}
	return v.True()
}

// list reads a setting that is a list, or one value that stands for a list of one.
func (s *settings) list(name string) []value.Node {
	if n, ok := s.setting(name); ok {
		return n.OneOrMany()
	}
	return nil
}

// object reads a setting that is an object like the example.
func (s *settings) object(name, example string) iter.Seq2[string, value.Node] {
	if n, ok := s.setting(name); ok && s.isObject(n, example) {
		return n.Entries()
	}
	return func(func(string, value.Node) bool) {}
}

// isObject reports whether a node is a known object, as the example is.
func (s *settings) isObject(n value.Node, example string) bool {
	if !s.known(n) {
		return false
	}
	if !value.IsKnownMapping(n.Value) {
		s.Faults.Add(fault.At(n.Place, "is %s. Write an object, such as %s.", value.Describe(n.Value), example))
		return false
	}
	return true
}

// byLevel reads a setting that is an object with an attribute for some levels. A null one counts as left out.
func (s *settings) byLevel(name, example string) iter.Seq2[pattern.Source, value.Node] {
	return func(yield func(pattern.Source, value.Node) bool) {
		for level, n := range s.object(name, example) {
			if !n.Value.IsNull() && !yield(pattern.Source{Text: level, Place: fault.Root(name)}, n) {
				return
			}
		}
	}
}

// readsCleanly runs a reader, and reports whether all that it read was known and had no fault.
func (s *settings) readsCleanly(read func()) bool {
	outer := s.Report
	s.Report = fault.Report{}
	read()
	inner := s.Report
	s.Report = outer
	clean := inner.Clear()
	s.KeysUnknown(inner.TakeDeciding()...)
	s.Faults.AddAll(&inner.Faults)
	return clean
}

// parsed reads a node that should be text in one of the languages of package pattern.
func parsed[T any](s *settings, n value.Node, parse func(pattern.Source) (T, *fault.Fault)) (T, bool) {
	source, ok := s.source(n)
	if !ok {
		var none T
		return none, false
	}
	result, f := parse(source)
	return result, !s.Faults.Add(f)
}

// attrs reads a setting that names an attribute. The steps are nil if there is none.
func (s *settings) attrs(name string) (pattern.Attrs, pattern.Source) {
	return s.attrsBy(name, pattern.ParseAttrs)
}

// steps is attrs where a step may have a "?".
func (s *settings) steps(name string) (pattern.Attrs, pattern.Source) {
	return s.attrsBy(name, pattern.ParseSteps)
}

func (s *settings) attrsBy(name string, parse func(pattern.Source) (pattern.Attrs, *fault.Fault)) (pattern.Attrs, pattern.Source) {
	source, ok := s.text(name)
	if !ok {
		return nil, source
	}
	steps, f := parse(source)
	s.Faults.Add(f)
	return steps, source
}

// refuse gives a fault to each of some options that is there and known.
func (s *settings) refuse(why string, options ...string) {
	for _, option := range options {
		if s.given(option) && s.args[option].IsKnown() {
			s.Faults.Add(fault.At(fault.Root(option), "%s", why))
		}
	}
}
