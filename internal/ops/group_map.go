package ops

import "github.com/zclconf/go-cty/cty"

var groupMap = &Operation{
	Name:    "group_map",
	Summary: "The entries of a nested collection, gathered under the keys that they share.",
	Description: "It walks the input as `flatten_map` does, but entries with one key belong together: " +
		"each key holds a tuple of its entries, in input order.",
	Params: []Param{inputParam, pathParam,
		{"key", cty.String, "The template that builds each group's key, such as `\"{user}\"`."},
	},
	Options: walkOptions("", ifAbsentOption, joinOption),
	Returns: cty.DynamicPseudoType,
	compile: func(s *settings) job {
		q := s.pathQuery()
		if q != nil {
			q.Group = true
		}
		return s.walk(q, "input")
	},
}
