package ops

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// walk applies the options of every walk to a query, and gives the job that runs it on an argument. With
// a nil query, whose levels are not known, it checks only how the options are written.
func (s *settings) walk(q *walk.Query, input string) job {
	comparison := value.Comparison{IgnoreCase: s.flag("ignore_case", false)}
	if n, ok := s.setting("key"); ok {
		if template, ok := parsed(s, n, pattern.ParseTemplate); ok && q != nil {
			s.Faults.Add(q.Key(template))
		}
	}
	s.readValue(q)
	conditionsKnown := s.readsCleanly(func() {
		s.readConditions(q, "where", comparison)
		s.readConditions(q, "unless", comparison)
	})
	if canCompare := conditionsKnown && !s.isUnknown("ignore_case"); canCompare && q != nil {
		s.Faults.Add(q.CheckEnds())
	}
	for _, n := range s.list("omit") {
		if level, ok := s.source(n); ok && q != nil {
			s.Faults.Add(q.Omit(level))
		}
	}
	for level, n := range s.byLevel("if_absent", `{ port = "any" }`) {
		if name, ok := s.source(n); ok && q != nil {
			s.Faults.Add(q.IfAbsent(level, name.Text))
		}
	}
	s.readDefaults(q)
	s.readAttributes(q)
	if q != nil {
		q.Comparison = comparison
		q.Omissions = s.omissions
		q.GuardNames = s.dataSource && !s.saidNotSensitive()
		s.namesOnly = s.Clear() && !q.HoldsValues()
	}

	// An unknown flag is left to the walk, so that unknown_paths can list it among the others.
	enabled := value.At(cty.True, fault.Root("enabled"))
	if s.isUnknown("enabled") {
		enabled.Value = s.args["enabled"]
	} else {
		s.disabled = !s.flag("enabled", true)
	}
	return func(r *fault.Report) cty.Value { return q.Run(r, s.data(input), enabled) }
}

// readConditions reads where or unless: parts, and objects of parts and their values.
func (s *settings) readConditions(q *walk.Query, option string, comparison value.Comparison) {
	add := func(part pattern.Part, wanted *walk.Wanted) {
		if q != nil {
			s.Faults.Add(q.Filter(walk.Condition{Part: part, Wanted: wanted, Unless: option == "unless"}))
		}
	}
	for _, n := range s.list(option) {
		if !value.IsKnownMapping(n.Value) {
			if part, ok := parsed(s, n, pattern.ParsePart); ok {
				add(part, nil)
			}
			continue
		}
		for text, values := range n.Entries() {
			part, f := pattern.ParsePart(pattern.Source{Text: text, Place: n.Place})
			wanted, g := walk.Want(values, comparison)
			if !s.Faults.Add(cmp.Or(f, g)) {
				add(part, wanted)
			}
		}
	}
}

// readDefaults reads defaults, which are data: an unknown in them is like one in the input.
func (s *settings) readDefaults(q *walk.Query) {
	if s.isUnknown("defaults") {
		if q != nil {
			q.UnknownDefaults(s.data("defaults"))
		}
		return
	}
	for level, n := range s.byLevel("defaults", "{ subnet = { public = false } }") {
		if q != nil {
			s.Faults.Add(q.Default(level, n))
		}
	}
}

// readAttributes comes after every setting that reads an attribute, since it checks them.
func (s *settings) readAttributes(q *walk.Query) {
	for level, n := range s.byLevel("attributes", `{ rule = ["name", "ports"] }`) {
		if value.IsMapping(n.Value.Type()) && n.Value.IsKnown() {
			s.Faults.Add(fault.At(n.Place, "is %s. Write a list of the attributes' names, such as [\"name\", \"ports\"].", value.Describe(n.Value)))
			continue
		}
		var names []string
		allRead := s.readsCleanly(func() {
			for _, item := range n.OneOrMany() {
				if name, ok := s.source(item); ok {
					names = append(names, pattern.PlainName(name))
				}
			}
		})
		if allRead && q != nil {
			s.Faults.Add(q.Attributes(level, names))
		}
	}
	if q != nil {
		for _, f := range q.Check() {
			s.Faults.Add(f)
		}
	}
}
