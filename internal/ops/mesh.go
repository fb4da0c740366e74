package ops

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var mesh = &Operation{
	Name:    "mesh",
	Summary: "One entry for every pair of different nodes.",
	Description: "The levels are `from` and `to`: an entry has `from_key`, `from`, `to_key` and `to`. " +
		"Every node needs a name of its own.",
	Params: []Param{{"nodes", cty.DynamicPseudoType, "The nodes to pair: a map, a list of names, or a list of objects with the option `name`."}},
	Options: []Param{keyOption, valueOption, whereOption, omitOption,
		{"directed", cty.Bool, "Whether each pair comes in both directions, which is the default. With `false` it comes once, and `from` is the lesser name."},
		nameOption,
	},
	Returns: cty.DynamicPseudoType,
	compile: compileMesh,
}

const unnamedNode = `Name the nodes by an attribute, with the option name = "name".`

func compileMesh(s *settings) job {
	directed, namedBy := s.flag("directed", true), s.attrs("name")
	q := walk.NewQuery()
	from := &walk.Level{Level: pattern.Level{Name: "from", NamedBy: namedBy}}
	to := &walk.Level{Level: pattern.Level{Name: "to", NamedBy: namedBy}, Apart: true}
	q.Add(q.Top, from)
	q.Add(from, to)
	s.shape(q)

	return func(r *walk.Report) cty.Value {
		root := &walk.Binding{Node: s.data("nodes")}
		// Each end is bound by itself, since where may leave a node out at one end only.
		sources, targets := from.Bind(r, root, root.Node), to.Bind(r, root, root.Node)
		if nameNodes(r, slices.Concat(sources, targets)); !r.Clear() {
			return cty.DynamicVal
		}

		slices.SortFunc(targets, byName)
		partners := func(source *walk.Binding) (lesser, greater []*walk.Binding) {
			i, found := slices.BinarySearchFunc(targets, source, byName)
			if directed {
				lesser = targets[:i]
			}
			if found {
				i++
			}
			return lesser, targets[i:]
		}
		pairs := 0.0
		for _, source := range sources {
			lesser, greater := partners(source)
			pairs += float64(len(lesser) + len(greater))
		}
		if r.Faults.Add(limit.Entries("nodes", pairs)) {
			return cty.DynamicVal
		}
		for _, source := range sources {
			source.Below = [][]*walk.Binding{slices.Concat(partners(source))}
		}
		root.Below = [][]*walk.Binding{sources}
		return q.Collect(r, root)
	}
}

// nameNodes requires of some siblings that each is certain and has a known name of its own, and gives those that do.
func nameNodes(r *walk.Report, siblings []*walk.Binding) []*walk.Binding {
	walk.Distinct(r, siblings)
	return slices.DeleteFunc(siblings, func(b *walk.Binding) bool {
		_, named := b.NameText(r, unnamedNode)
		r.Doubt(b.Doubts()...)
		return !named || !b.Certain()
	})
}

func byName(a, b *walk.Binding) int { return cmp.Compare(a.Name.AsString(), b.Name.AsString()) }
