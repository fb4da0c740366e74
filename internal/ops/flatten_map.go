package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var flattenMap = &Operation{
	Name:    "flatten_map",
	Summary: "One entry for each element of each nested collection, under a key made from their names.",
	Description: "For each level of the path, an entry has `<level>_key`, the element's name, and `<level>`, the element. " +
		"A parent comes without the collection that the path walks into. Two entries with one key are an error that names both places.",
	Params:  []Param{inputParam, pathParam},
	Options: []Param{keyOption, valueOption, whereOption, omitOption, ifAbsentOption},
	Returns: cty.DynamicPseudoType,
	compile: func(s *settings) job {
		q := s.pathQuery()
		return func(r *walk.Report) cty.Value { return q.Run(r, s.data("input")) }
	},
}
