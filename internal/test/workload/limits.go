package workload

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

// A Limit is a call that is just within a limit, or past it.
type Limit struct {
	Name string
	Make func() Call
	// Refusal is the figure and the limit as the error must give them, or empty if the call must work.
	Refusal string
}

const (
	entryLimit     = " entries, and the limit is 100,000"
	pastEntryLimit = "more than 100,000" + entryLimit
	sizeLimit      = " MiB, and the limit is 64 MiB"
)

// Limits has calls on both sides of every limit of the operations.
func Limits() []Limit {
	onlyNames := func(input cty.Value) Call {
		call := flatten(input, "{x}")
		call.Args["value"] = text("x_key")
		return call
	}
	repeated := func(children int) Call {
		return flatten(cty.ObjectVal(attrs{"p": cty.ObjectVal(attrs{"data": long(1_000_000), "children": names(children)})}), "{p}.children.{c}")
	}
	nested := func(depth int) Call {
		v := cty.True
		for range depth {
			v = cty.ObjectVal(attrs{"n": v})
		}
		return Call{Op: "flatten_tree", Args: ops.Args{"input": v}}
	}
	lookup := func(requests, roles cty.Value, reference cty.Value) Call {
		return Call{Op: "role_lookup", Args: ops.Args{"requests": requests, "roles": roles, "references": cty.ObjectVal(attrs{"x": reference})}}
	}
	lists := func(requests, length int) Call {
		list := names(length)
		request := cty.ObjectVal(attrs{"a": list, "b": list, "c": list})
		return lookup(object(requests, func(int) cty.Value { return request }), cty.EmptyObjectVal, cty.TupleVal([]cty.Value{text("{a}.{b}.{c}")}))
	}
	padded := func(bytes int) string { return "{" + strings.Repeat("x", bytes-2) + "}" }
	cube := func() cty.Value { return cty.ObjectVal(attrs{"a": names(1000), "b": names(1000), "c": names(1000)}) }
	joinAll := func(seekers int, values cty.Value) Call {
		from := attrs{}
		for key, v := range values.AsValueMap() {
			from[key] = cty.ObjectVal(attrs{"zone": text("a"), "value": v})
		}
		call := flatten(names(seekers), "{x}")
		call.Args["key"] = text("{x}{j}")
		call.Args["join"] = only("j", cty.ObjectVal(attrs{"from": cty.ObjectVal(from), "on": only("zone", text("a")), "many": cty.True}))
		return call
	}
	yes := func(int) cty.Value { return cty.True }

	return []Limit{
		{"100,000 entries", func() Call { return onlyNames(names(100_000)) }, ""},
		{"100,001 entries", func() Call { return onlyNames(names(100_001)) }, "100,001" + entryLimit},
		{"a count of 100,001", func() Call { return Counted(100_001) }, "100,001" + entryLimit},
		{"a count of 1e18", func() Call { return Counted(1e18) }, entryLimit},
		{"a count of 1e18 under a condition", func() Call { return Counted(1e18).with("where", only("n", text("1"))) }, "the limit is 1,000,000"},
		{"a product of three lists of 1,000", func() Call {
			return Call{Op: "product", Args: ops.Args{"dimensions": cube(), "key": text("{a}{b}{c}")}}
		}, "1,000,000,000" + entryLimit},
		{"three paths of 1,000 in one group", func() Call {
			return Call{Op: "group_map", Args: ops.Args{"input": cty.ObjectVal(attrs{"p": cube()}), "key": text("{p}"),
				"path": cty.TupleVal([]cty.Value{text("{p}.a.{a}"), text("{p}.b.{b}"), text("{p}.c.{c}")})}}
		}, "1,000,000,000" + entryLimit},
		{"a mesh of 1,000", func() Call { return Call{Op: "mesh", Args: ops.Args{"nodes": names(1000)}} }, "999,000" + entryLimit},
		{"a mesh of 100,000", func() Call {
			return Call{Op: "mesh", Args: ops.Args{"nodes": names(100_000), "directed": cty.False}}
		}, "4,999,950,000" + entryLimit},
		{"a tree of 100,001", func() Call { return Call{Op: "flatten_tree", Args: ops.Args{"input": names(100_001)}} }, "100,001" + entryLimit},
		{"100,001 moves", func() Call {
			return Call{Op: "moved_blocks", Args: ops.Args{"address": text("a.b"), "renames": object(100_001, func(i int) cty.Value { return text(name(-i - 1)) })}}
		}, "100,001" + entryLimit},
		{"a join of 1,000 with 1,000 that all match", func() Call { return joinAll(1000, object(1000, yes)) }, pastEntryLimit},
		{"a reference through three lists of 1,000", func() Call { return lists(1, 1000) }, "1,000,000,000" + entryLimit},

		{"1 MB repeated for 33 children", func() Call { return repeated(33) }, ""},
		{"1 MB repeated for 1,000 children", func() Call { return repeated(1000) }, "954" + sizeLimit},
		{"a name of 1 MB in 10,000 keys", func() Call {
			return flatten(cty.ObjectVal(attrs{long(1_000_000).AsString(): names(10_000)}), "{p}.{c}")
		}, sizeLimit},
		{"a name of 1 MB above 10,000 nodes", func() Call {
			return Call{Op: "flatten_tree", Args: ops.Args{"input": cty.ObjectVal(attrs{long(1_000_000).AsString(): object(10_000, yes)})}}
		}, sizeLimit},
		{"a role of 10,000 attributes for 10,000 requests", func() Call {
			return lookup(names(10_000), cty.ObjectVal(attrs{"role": object(10_000, yes)}), text("role"))
		}, sizeLimit},
		{"a match of 10,000 attributes for 10,000 elements", func() Call { return joinAll(10_000, only("a", object(10_000, yes))) }, sizeLimit},
		{"1,000 references through three lists of 40", func() Call { return lists(1000, 40) }, sizeLimit},

		{"an argument just under 64 MiB", func() Call { return onlyNames(cty.ObjectVal(attrs{"a": long(64<<20 - 100)})) }, ""},
		{"an argument over 64 MiB", func() Call { return onlyNames(cty.ObjectVal(attrs{"a": long(64 << 20)})) }, "input takes 65" + sizeLimit},
		{"100 levels of nesting", func() Call { return nested(100) }, ""},
		{"101 levels of nesting", func() Call { return nested(101) }, "101 levels deep, and the limit is 100"},
		{"a path of 4 KiB", func() Call { return flatten(names(1), padded(4096)) }, ""},
		{"a path over 4 KiB", func() Call { return flatten(names(1), padded(4097)) }, "path is 4,097 bytes long, and the limit is 4,096"},
		{"a template over 4 KiB", func() Call {
			return Call{Op: "mesh", Args: ops.Args{"nodes": names(1), "key": long(4097)}}
		}, "key is 4,097 bytes long, and the limit is 4,096"},
		{"a reference over 4 KiB", func() Call { return lookup(names(1), cty.EmptyObjectVal, long(4097)) }, "4,097 bytes long, and the limit is 4,096"},
	}
}

// Oversized has calls that are past the limit on entries and slow to read, too slow for the tests: each
// typical call a little past it, and some arguments far past it.
func Oversized() (limits []Limit) {
	for _, typical := range Typicals() {
		if typical.Name != "explain" { // It gives the refusal as a value.
			limits = append(limits, Limit{"110,000 entries of " + typical.Name, func() Call { return typical.Of(110_000) }, entryLimit})
		}
	}
	return append(limits,
		Limit{"500,000 subnets", func() Call { return flatten(Networks(500_000), "{vpc}.subnets.{subnet}") }, pastEntryLimit},
		Limit{"a list of 3,000,000", func() Call { return flatten(names(3_000_000), "{x}") }, pastEntryLimit},
		Limit{"a list of 6,000,000", func() Call { return flatten(names(6_000_000), "{x}") }, pastEntryLimit},
		Limit{"a mesh of 3,000,000", func() Call { return Call{Op: "mesh", Args: ops.Args{"nodes": names(3_000_000)}} }, pastEntryLimit},
		Limit{"reachable on a chain of 4,000", func() Call { return reach(chains(4000, 4000)) }, entryLimit},
		Limit{"reachable on a chain of 100,000", func() Call { return reach(chains(100_000, 100_000)) }, entryLimit},
		Limit{"inherit of a union of 1,000 long values onto 4,000 leaves", func() Call {
			return inheritUnion(tuple(1000, func(i int) cty.Value { return text(strings.Repeat(name(i), 10)) }), 4000)
		}, sizeLimit},
		Limit{"a default of 10,000 attributes for 10,000 elements", func() Call {
			call := flatten(object(10_000, func(int) cty.Value { return cty.EmptyObjectVal }), "{x}")
			call.Args["defaults"] = only("x", object(10_000, func(int) cty.Value { return cty.True }))
			return call
		}, "the limit is 5,000,000"},
	)
}

func flatten(input cty.Value, path string) Call {
	return Call{Op: "flatten_map", Args: ops.Args{"input": input, "path": text(path)}}
}
