package ops

import "github.com/zclconf/go-cty/cty"

var flattenMap = &Operation{
	Name:    "flatten_map",
	Summary: "One entry for each element of each nested collection, under a key made from their names.",
	Description: "For each level of the path, an entry has `<level>_key`, the element's name, and `<level>`, the element. " +
		"A parent comes without the collection that the path walks into. Two entries with one key are an error that names both places.",
	Params:  []Param{inputParam, pathParam},
	Options: walkOptions("The default joins the names of the path's levels with `/`.", ifAbsentOption, joinOption),
	Returns: cty.DynamicPseudoType,
	compile: func(s *settings) job { return s.walk(s.pathQuery(), "input") },
}
