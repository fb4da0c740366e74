package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var mesh = &Operation{
	Name:    "mesh",
	Summary: "One entry for every pair of different nodes.",
	Description: "The levels are `from` and `to`: an entry has `from_key`, `from`, `to_key` and `to`. " +
		"Every node needs a name of its own.\n\n" +
		"With `directed = false`, each pair comes in one direction only, and `where` sees only that one. So `where = \"from.hub\"` misses a hub whose name sorts after its spoke's: " +
		"use a join for hubs and spokes. Renaming a node can also turn its pairs round, which replaces what is built from them.",
	Params: []Param{{"nodes", cty.DynamicPseudoType, "The nodes to pair: a map, a list of names, or a list of objects with the option `name`."}},
	Options: without(walkOptions(example{
		level: "from", attr: "region", flag: "hub",
		key: "{from}|{to}", defaultKey: "The default is `\"{from}/{to}\"`.",
	},
		Param{"directed", cty.Bool, "Whether each pair comes in both directions, which is the default. With `false` it comes once, and `from` is the lesser name."},
		nameOption,
	), "attributes", "defaults"),
	Returns: cty.DynamicPseudoType,
	compile: compileMesh,
}

const unnamedNode = `Name the nodes by an attribute, with the option name = "name".`

func compileMesh(s *settings) job {
	namedBy, _ := s.attrs("name")
	end := func(name string) walk.Spec {
		return walk.Spec{Level: pattern.Level{Name: name, NamedBy: namedBy}, NeedsName: true, Unnamed: unnamedNode}
	}
	q := walk.NewQuery()
	q.AddPair(end("from"), end("to"), s.flag("directed", true))
	return s.walk(q, "nodes")
}
