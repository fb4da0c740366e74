package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

var unknownPaths = &Operation{
	Name:    "unknown_paths",
	Summary: "The places in a value that are unknown now: the reason for an \"Invalid for_each argument\".",
	Description: "With the option `path`, and any options of `flatten_map`, it lists only the places that keep that call's keys unknown. " +
		"Entries may share a key, so it serves `group_map` too. " +
		"Its answer in a plan differs from its answer at apply, so use it in `check` blocks only.",
	Params: []Param{{"input", cty.DynamicPseudoType, "The value to search."}},
	Options: append([]Param{
		{"path", cty.DynamicPseudoType, "The path, or list of paths, of the `flatten_map` or `group_map` call whose keys are unknown."},
	}, flattenMap.Options...),
	Returns: cty.List(cty.String),
	compile: func(s *settings) job {
		if !s.given("path") {
			for _, option := range flattenMap.Options {
				if n, ok := s.setting(option.Name); ok {
					s.Faults.Add(fault.At(n.Place, "has no meaning without the option path. Add the path of the call whose keys are unknown."))
				}
			}
			return func(r *fault.Report) cty.Value {
				r.KeysUnknown(s.data("input").Unknowns()...)
				return takeUnknownPaths(r)
			}
		}
		q := s.pathQuery()
		run := s.walk(q, "input")
		return func(r *fault.Report) cty.Value {
			q.AllowCollisions = true
			run(r)
			return takeUnknownPaths(r)
		}
	},
}

// takeUnknownPaths takes the places that keep a call's keys unknown out of its report, and spells them as a list.
func takeUnknownPaths(r *fault.Report) cty.Value {
	places := r.TakeDeciding()
	bytes := 0.0
	for _, place := range places {
		bytes += float64(place.Size())
	}
	if r.Faults.Add(limit.ResultSize("input", bytes)) {
		return value.List(cty.String, nil)
	}
	var texts []cty.Value
	seen := map[string]bool{}
	for _, place := range places {
		if text := place.String(); !seen[text] {
			seen[text] = true
			texts = append(texts, cty.StringVal(text))
		}
	}
	if r.Faults.Add(limit.Entries("input", float64(len(texts)))) {
		texts = nil
	}
	return value.List(cty.String, texts)
}
