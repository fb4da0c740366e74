package workload

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

// A Dimension is a way for a call to grow other than by its entries alone.
type Dimension struct {
	// Name ends with what is counted.
	Name string
	// Small is the size to compare with ten times as much.
	Small int
	Of    func(size int) Call
	// MayRefuse says that a refusal at a stated limit will do in place of a result.
	MayRefuse bool
}

// Dimensions has calls whose input and result grow no faster than their size, so that their cost must not either.
func Dimensions() []Dimension {
	return slices.Concat(byLayers(), byWantedValues(), byDepth(), byFilledValues(), byAttributes(), byMatches(), byLinks())
}

func dimension(name string, small int, of func(size int) Call) Dimension {
	return Dimension{Name: name, Small: small, Of: of}
}

func byLayers() []Dimension {
	ownKey := func(i int) cty.Value { return only(name(i), cty.True) }
	return []Dimension{
		dimension("deep_merge, layers of one key each", 2000, func(n int) Call { return deepMerge(tuple(n, ownKey)) }),
		dimension("deep_merge, layers that add to one map", 2000, func(n int) Call {
			return deepMerge(tuple(n, func(i int) cty.Value { return only("tags", ownKey(i)) }))
		}),
		dimension("deep_merge, layers that add to one union", 2000, func(n int) Call {
			return deepMerge(tuple(n, func(i int) cty.Value { return only("roles", list("viewer", name(i))) })).with("lists", text("union"))
		}),
		dimension("deep_merge with match, layers", 2000, func(n int) Call {
			layer := func(i int) cty.Value {
				return only("teams", tuple(2, func(j int) cty.Value { return named(i*j, name(i), cty.True) }))
			}
			return deepMerge(tuple(n, func(i int) cty.Value { return layer(i + 1) })).with("match", text("name"))
		}),
		dimension("deep_merge with match, objects in a list", 1000, func(n int) Call {
			layer := func(i int) cty.Value {
				return only("teams", tuple(n, func(j int) cty.Value { return named(j, name(i), cty.True) }))
			}
			return deepMerge(tuple(2, layer)).with("match", text("name"))
		}),
		dimension("safe_merge, arguments of one key each", 2000, func(n int) Call {
			return Call{Op: "safe_merge", Positional: tuple(n, ownKey).AsValueSlice()}
		}),
	}
}

func byWantedValues() []Dimension {
	return []Dimension{
		dimension("where, elements and wanted values", 1000, func(n int) Call { return wanting(n, names(n)) }),
		dimension("where, elements and wanted values that none equals", 1000, func(n int) Call {
			return wanting(n, tuple(n, func(i int) cty.Value { return text(name(n + i)) }))
		}),
		dimension("where with ignore_case, elements and wanted values", 1000, func(n int) Call {
			return wanting(n, tuple(n, func(i int) cty.Value { return text(strings.ToUpper(name(i))) })).with("ignore_case", cty.True)
		}),
		dimension("where, elements and unknown wanted values", 1000, func(n int) Call { return wanting(n, unknowns(n)) }),
		dimension("explain, elements and unknown wanted values", 1000, func(n int) Call { return wanting(n, unknowns(n)).Explained() }),
		dimension("where, unknown elements and wanted values", 1000, func(n int) Call {
			unknown := func(int) cty.Value { return only("id", cty.UnknownVal(cty.String)) }
			return wanting(n, names(n)).with("input", object(n, unknown))
		}),
	}
}

func byDepth() []Dimension {
	nested := func(depth int) cty.Value {
		v := cty.True
		for range depth {
			v = only("n", v)
		}
		return v
	}
	// A hundred values, each as deep as is asked.
	deep := func(depth int) cty.Value { return object(100, func(int) cty.Value { return nested(depth) }) }
	return []Dimension{
		dimension("flatten_map, levels of a path", 9, func(n int) Call {
			levels := []string{"{top}"}
			for i := range n {
				levels = append(levels, "{"+name(i)+"}")
			}
			return flatten(deep(n), strings.Join(levels, "."))
		}),
		dimension("deep_merge, depth", 9, func(n int) Call { return deepMerge(tuple(2, func(int) cty.Value { return deep(n) })) }),
		dimension("defaults, depth", 9, func(n int) Call { return flatten(deep(n), "{x}").with("defaults", only("x", nested(n))) }),
		// An entry holds its path, so the number of nodes stays the same.
		dimension("flatten_tree of 1,800 nodes, depth", 9, func(n int) Call {
			return Call{Op: "flatten_tree", Args: ops.Args{"input": object(1800/n, func(int) cty.Value { return nested(n - 1) })}}
		}),
		dimension("flatten_tree of 1,800 nodes with parent, depth", 9, func(n int) Call { return byParent(chains(1800, n)) }),
		dimension("inherit through 1,800 nodes, depth", 9, func(n int) Call {
			nodes := chains(1800, n).AsValueMap()
			for key, node := range nodes {
				nodes[key] = cty.ObjectVal(attrs{"parent": node.GetAttr("parent"), "tags": only(key, cty.True)})
			}
			return byParent(cty.ObjectVal(nodes)).with("inherit", list("tags"))
		}),
	}
}

func byFilledValues() []Dimension {
	return []Dimension{
		dimension("inherit onto 300 leaves, small maps", 50, func(n int) Call { return inheritMaps(n, 300) }),
		dimension("inherit of 50 small maps, leaves", 300, func(n int) Call { return inheritMaps(50, n) }),
		dimension("inherit onto 300 leaves, values in a union", 50, func(n int) Call { return inheritUnion(names(n), 300) }),
		dimension("defaults for 300 elements, attributes", 50, func(n int) Call {
			return flatten(object(300, func(int) cty.Value { return only("own", cty.True) }), "{x}").with("defaults", only("x", flags(n)))
		}),
	}
}

func byAttributes() []Dimension {
	wide := func(n int) Call {
		return flatten(object(100, func(int) cty.Value { return flags(n) }), "{x}").with("value", text("x.missing?"))
	}
	return []Dimension{
		dimension("A missing attribute in 100 elements, other attributes", 100, wide),
		dimension("attributes for 100 elements, listed names", 100, func(n int) Call {
			return wide(n).with("attributes", only("x", cty.ListVal(append(names(n).AsValueSlice(), text("missing")))))
		}),
		dimension("value as a list for 100 elements, attributes", 100, func(n int) Call {
			return wide(n).with("value", cty.TupleVal([]cty.Value{text("x"), only("name", text("x_key"))}))
		}),
	}
}

func byMatches() []Dimension {
	return []Dimension{
		{Name: "A many join that a second join narrows, elements on each side", Small: 1000, Of: narrowedJoin, MayRefuse: true},
		dimension("A join that finds nothing, elements on each side", 1000, func(n int) Call {
			join := cty.ObjectVal(attrs{"from": names(n), "on": text("other-{x}"), "optional": cty.True})
			return flatten(names(n), "{x}").with("join", only("j", join))
		}),
		dimension("A many join for 10 elements, matches", 100, func(n int) Call {
			join := cty.ObjectVal(attrs{"from": inOneZone(n), "on": only("zone", text("a")), "many": cty.True})
			return flatten(names(10), "{x}").with("join", only("j", join)).with("key", text("{x}/{j}"))
		}),
	}
}

func byLinks() []Dimension {
	return []Dimension{
		dimension("reachable, names in one node's list", 1000, func(n int) Call {
			nodes := chains(n, 1).AsValueMap()
			nodes["all"] = only("parent", names(n))
			return reach(cty.ObjectVal(nodes)).with("value", text("distance"))
		}),
		dimension("reachable, nodes that name one other", 1000, func(n int) Call {
			nodes := object(n, func(int) cty.Value { return only("parent", text("all")) }).AsValueMap()
			nodes["all"] = only("parent", list())
			return reach(cty.ObjectVal(nodes))
		}),
		dimension("reachable, nodes that name none", 1000, func(n int) Call { return reach(chains(n, 1)) }),
	}
}
