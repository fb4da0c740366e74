package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var reachable = &Operation{
	Name:    "reachable",
	Summary: "One entry for each node and each node that it reaches, through any number of steps.",
	Description: "It finds the groups inside a group, the ancestors of a team, or all that a service depends on. " +
		"The levels are `from` and `to`: an entry has `from_key`, `from`, `to_key`, `to`, and `distance`, which is the fewest steps between them. " +
		"The nodes come without the attribute `via`.\n\n" +
		"Conditions choose among the pairs, so a way may still lead through a node that they leave out. " +
		"A name that is no node is an error, and so is a circle. The keys are known only if every node's `via` is.",
	Params: []Param{
		nodesParam,
		{"via", cty.String, "The attribute in which a node names the next ones: one name, or a list of names. Add a `?` if it may be missing. Null and `\"\"` name none."},
	},
	Options: pairOptions(Param{"self", cty.Bool, "Whether each node also has an entry with itself, at distance 0."}),
	Returns: cty.DynamicPseudoType,
	compile: func(s *settings) job {
		naming := s.naming()
		self := s.flag("self", false)
		var q *walk.Query
		if via, source := s.steps("via"); via != nil {
			q = walk.NewQuery()
			q.AddReach(naming, via, source, self)
		}
		return s.walk(q, "nodes")
	},
}
