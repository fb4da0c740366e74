package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var mesh = &Operation{
	Name:    "mesh",
	Summary: "One entry for every pair of different nodes.",
	Description: "The levels are `from` and `to`: an entry has `from_key`, `from`, `to_key` and `to`. " +
		"Every node needs a name of its own.\n\n" +
		"With `directed = false`, each pair comes in one direction only, so a condition must be the same for both ends. For hubs and spokes, use a join. " +
		"Renaming a node can turn its pairs round, which replaces what is built from them.",
	Params:  []Param{nodesParam},
	Options: pairOptions(Param{"directed", cty.Bool, "Whether each pair comes in both directions, which is the default. With `false` it comes once, and `from` is the lesser name."}),
	Returns: cty.DynamicPseudoType,
	compile: func(s *settings) job {
		q := walk.NewQuery()
		q.AddMesh(s.naming(), s.flag("directed", true))
		return s.walk(q, "nodes")
	},
}

var nodesParam = Param{"nodes", cty.DynamicPseudoType, "The nodes to pair: a map, a list of names, or a list of objects with the option `name`."}

// pairOptions declares the options of a walk whose entries are pairs of nodes, with one of its own.
func pairOptions(own Param) []Param {
	return without(walkOptions("The default is `\"{from}/{to}\"`.", own, nameOption), "defaults")
}

const unnamedNode = `Name the nodes by an attribute, with the option name = "name".`

// naming reads the option that names the nodes of a pair.
func (s *settings) naming() walk.Naming {
	by, source := s.attrs("name")
	return walk.Naming{By: by, Source: source, NoNameRemedy: unnamedNode}
}
