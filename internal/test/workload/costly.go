package workload

import (
	"maps"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

// A Costly is a call with a small input that a careless method would spend minutes or gigabytes on.
type Costly struct {
	Name string
	Make func() Call
	// MayRefuse says that a refusal at a stated limit will do in place of a result.
	MayRefuse bool
}

// Costlies has the calls that must be answered as quickly as a refusal is.
func Costlies() []Costly {
	return []Costly{
		{"inherit of 500 small maps through two levels onto 3,000 leaves", func() Call { return inheritMaps(500, 3000) }, true},
		{"inherit of 500 small maps through two levels onto 10,000 leaves", func() Call { return inheritMaps(500, 10_000) }, true},
		{"inherit of 500 small maps onto 11,000 leaves whose entries hold only names", func() Call { return inheritMaps(500, 11_000).with("value", text("name")) }, true},
		{"where with 10,000 unknown values, over 10,000 elements", func() Call { return wanting(10_000, unknowns(10_000)) }, false},
		{"a many join of 10,000 with 10,000 that a second join narrows", func() Call { return narrowedJoin(10_000) }, true},
	}
}

// with gives the call with one more argument.
func (c Call) with(name string, v cty.Value) Call {
	c.Args = maps.Clone(c.Args)
	c.Args[name] = v
	return c
}

func deepMerge(layers cty.Value) Call { return Call{Op: "deep_merge", Args: ops.Args{"maps": layers}} }

// wanting keeps those of some elements whose id is among the wanted values.
func wanting(elements int, wanted cty.Value) Call {
	input := object(elements, func(i int) cty.Value { return only("id", text(name(i))) })
	return flatten(input, "{x}").with("where", only("x.id", wanted))
}

// inheritMaps has a root and its child give the same small maps different attributes. Each leaf adds a map of its own.
func inheritMaps(count, leaves int) Call {
	smallMaps := func(attr string) cty.Value { return object(count, func(int) cty.Value { return only(attr, cty.True) }) }
	leaf := func(int) cty.Value { return only("settings", only("own", only("c", cty.True))) }
	middle := cty.ObjectVal(attrs{"settings": smallMaps("b"), "teams": object(leaves, leaf)})
	root := cty.ObjectVal(attrs{"settings": smallMaps("a"), "teams": only("middle", middle)})
	return Call{Op: "flatten_tree", Args: ops.Args{"input": only("root", root), "children": text("teams"), "inherit": list("settings")}}
}

// inheritUnion has each leaf add one role to those of the root.
func inheritUnion(roles cty.Value, leaves int) Call {
	root := cty.ObjectVal(attrs{"roles": roles, "teams": object(leaves, func(int) cty.Value { return only("roles", list("own")) })})
	return Call{Op: "flatten_tree", Args: ops.Args{
		"input": only("root", root), "children": text("teams"), "inherit": list("roles"), "lists": text("union"),
	}}
}

// narrowedJoin has every element match every hub, and a second join keep only the hub of its own name.
func narrowedJoin(size int) Call {
	links := object(size, func(i int) cty.Value { return cty.ObjectVal(attrs{"spoke": text(name(i)), "hub": text(name(i))}) })
	joins := cty.ObjectVal(attrs{
		"hub":  cty.ObjectVal(attrs{"from": inOneZone(size), "on": only("zone", text("a")), "many": cty.True}),
		"link": cty.ObjectVal(attrs{"from": links, "on": cty.ObjectVal(attrs{"spoke": text("{x}"), "hub": text("{hub}")}), "optional": cty.True}),
	})
	return flatten(names(size), "{x}").with("join", joins).with("where", text("link")).with("key", text("{x}/{hub}"))
}
