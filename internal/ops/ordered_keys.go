package ops

import "github.com/zclconf/go-cty/cty"

var orderedKeys = &Operation{
	Name:    "ordered_keys",
	Summary: "The keys that `flatten_map` gives for the same arguments, as a list in the order of the input.",
	Description: "It is for the `keys` of an ordered number allocation. `keys(result)` sorts them, which would put a catch-all rule first. " +
		"A map or a set keeps no order, so the last level may not walk one, and an outer level may only while one of its elements gives all the keys. " +
		"The attributes of a union come in the order in which the path writes them.",
	Params:  flattenMap.Params,
	Options: flattenMap.Options,
	Returns: cty.List(cty.String),
	compile: func(s *settings) job {
		q := s.pathQuery()
		if q != nil {
			s.Faults.Add(q.KeysInOrder())
		}
		return s.walk(q, "input")
	},
}
