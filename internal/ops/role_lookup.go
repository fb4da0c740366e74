package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/lookup"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var roleLookup = &Operation{
	Name:    "role_lookup",
	Summary: "Resolves every request against other modules' outputs, in one call.",
	Description: "The keys are the names of the requests. An entry has `request`, and one attribute for each reference. " +
		"A name that is not in `roles` is an error that lists those that are.",
	Params: []Param{
		{"requests", cty.DynamicPseudoType, "What needs something looked up: a map, or a list of names."},
		{"roles", cty.DynamicPseudoType, "Where to look: usually a map of modules, such as `{ r = module.reader, rwx = module.writer }`."},
		{"references", cty.DynamicPseudoType, "What to look up, by the attribute that it goes in: `{ role = \"{privileges}.{schema}.name\" }`. " +
			"A string gives one value, and a list of strings gives a tuple."},
	},
	Returns: cty.DynamicPseudoType,
	compile: compileRoleLookup,
}

func compileRoleLookup(s *settings) job {
	var names []string
	var wants []lookup.Want
	for name, n := range s.object("references", `{ role = "{privileges}.{schema}.name" }`) {
		if name == "request" {
			s.Faults.Add(fault.At(n.Place, "would hide the attribute request, which every entry has. Give the reference another name."))
		}
		names, wants = append(names, name), append(wants, readWant(s, n))
	}

	return func(r *walk.Report) cty.Value {
		q := walk.NewQuery()
		level := &walk.Level{Level: pattern.Level{Name: "request"}, Added: names}
		q.Add(q.Top, level)
		q.Keep(append(names, "request")...)

		root := &walk.Binding{Node: s.data("requests")}
		requests := level.Bind(r, root, root.Node)
		if r.Faults.Add(limit.Entries("requests", float64(len(requests)))) || !lookup.Resolve(r, requests, s.data("roles"), wants) {
			return cty.DynamicVal
		}
		root.Below = [][]*walk.Binding{requests}
		return q.Collect(r, root)
	}
}

func readWant(s *settings, n walk.Node) lookup.Want {
	want, written := lookup.Want{}, []walk.Node{n}
	if n.Value.IsKnown() && !n.Value.IsNull() && walk.IsSequence(n.Value.Type()) {
		want.Tuple, written = true, n.Items()
	}
	for _, one := range written {
		if reference, ok := parsed(s, one, pattern.ParseReference); ok {
			want.References = append(want.References, reference)
		}
	}
	return want
}
