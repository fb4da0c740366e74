package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops/lookup"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var roleLookup = &Operation{
	Name:    "role_lookup",
	Summary: "Looks up what each request names, in declarations or in other modules' outputs.",
	Description: "The one level is `request`, and the keys are the names of the requests. An entry has `request`, and one attribute for each reference. " +
		"A name that is not in `roles` is an error that lists those that are.",
	Params: []Param{
		{"requests", cty.DynamicPseudoType, "What needs something looked up: a map, or a list of names. With a `key`, it may be a list of objects, such as the rows of a CSV file."},
		{"roles", cty.DynamicPseudoType, "Where to look: a map of declarations, or of modules' outputs, such as `{ r = module.reader, rwx = module.writer }`."},
		{"references", cty.DynamicPseudoType, "What to look up, by the attribute that it goes in: `{ role = \"{privileges}.{schema}.name\" }`. " +
			"A string gives one value, and a list of strings gives a tuple."},
	},
	Options: walkOptions("The default is the request's name."),
	Returns: cty.DynamicPseudoType,
	compile: compileRoleLookup,
}

func compileRoleLookup(s *settings) job {
	resolver := lookup.NewResolver(s.data("roles"))
	spec := walk.Spec{
		Level:        pattern.Level{Name: "request"},
		NeedsName:    !s.given("key"),
		Precount:     resolver.Precount,
		NoNameRemedy: `Key the requests by their attributes, with an option such as key = "{request.name}", or make them a map first with flatten_map.`,
	}
	q := walk.NewQuery()
	q.DefaultEntry = []string{"request"}
	var references []pattern.Reference
	for name, n := range s.object("references", `{ role = "{privileges}.{schema}.name" }`) {
		if name == "request" {
			s.Faults.Add(fault.At(n.Place, "would hide the attribute request, which every entry has. Give the reference another name."))
			continue
		}
		want := s.readWant(n)
		spec.Adds = append(spec.Adds, resolver.Add(name, want))
		q.DefaultEntry, references = append(q.DefaultEntry, name), append(references, want.References...)
	}
	request, _ := q.Add(nil, spec)
	for _, reference := range references {
		for _, placeholder := range reference.Placeholders {
			request.Reads(placeholder.Attrs, reference.Source)
		}
	}
	if !value.KnownNotNull(s.args["references"]) {
		q = nil // The options may name references.
	}
	return s.walk(q, "requests")
}

func (s *settings) readWant(n value.Node) lookup.Want {
	want := lookup.Want{Tuple: value.IsSequence(n.Value.Type())}
	for _, one := range n.OneOrMany() {
		if reference, ok := parsed(s, one, pattern.ParseReference); ok {
			want.References = append(want.References, reference)
		}
	}
	return want
}
