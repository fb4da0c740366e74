package workload

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

// Subnets makes this many subnets, or NAT gateways, each in a network and a zone of its own.
func Subnets(count int) cty.Value {
	return object(count, func(i int) cty.Value {
		return cty.ObjectVal(attrs{"vpc": text(name(i / 10)), "zone": text(name(i % 10))})
	})
}

// Joined joins this many subnets with as many NAT gateways, on two attributes.
func Joined(count int) Call {
	on := cty.ObjectVal(attrs{"vpc": text("{subnet.vpc}"), "zone": text("{subnet.zone}")})
	return flatten(Subnets(count), "{subnet}").with("join", only("nat", cty.ObjectVal(attrs{"from": Subnets(count), "on": on})))
}

// Counted walks a count.
func Counted(count float64) Call { return flatten(cty.NumberFloatVal(count), "{n:1..}") }

// Listed gives the entries that Counted gives, from a list of the numbers.
func Listed(count int) Call {
	return flatten(cty.ListVal(tuple(count, func(i int) cty.Value { return cty.NumberIntVal(int64(i + 1)) }).AsValueSlice()), "{n}")
}

func callsWithOptions() []Typical {
	typical := func(op, what string, args func(n int) ops.Args) Typical {
		return Typical{op + ", with " + what, func(n int) Call { return Call{Op: op, Args: args(n)} }}
	}
	path := text("{vpc}.subnets.{subnet}")
	return []Typical{
		{"flatten_map, with a count", func(n int) Call { return Counted(float64(n)) }},
		{"flatten_map, with a join", Joined},
		typical("flatten_map", "a join that has many, and a condition on it", func(n int) ops.Args {
			// Every element matches every candidate, and the condition leaves one of those.
			return ops.Args{
				"input": names(n), "path": text("{x}"), "key": text("{x}/{j}"), "where": only("j_key", text(name(0))),
				"join": only("j", cty.ObjectVal(attrs{"from": inOneZone(n), "on": only("zone", text("a")), "many": cty.True})),
			}
		}),
		typical("flatten_map", "attributes and defaults", func(n int) ops.Args {
			return ops.Args{
				"input": Networks(n), "path": path, "attributes": only("subnet", list("cidr_block", "zone", "public")),
				"defaults": only("subnet", cty.ObjectVal(attrs{"public": cty.False, "zone": text("b")})),
			}
		}),
		typical("flatten_map", "where and unless", func(n int) ops.Args {
			return ops.Args{"input": Networks(n), "path": path, "where": only("vpc_key", names(n/10)), "unless": only("subnet.zone", list("b", "c"))}
		}),
		typical("flatten_map", "a union and indexes", func(n int) ops.Args {
			rule := func(int) cty.Value { return cty.ObjectVal(attrs{"groups": names(5), "cidrs": names(5)}) }
			return ops.Args{"input": object(n/10, rule), "path": text("{rule:@}.{kind=groups|cidrs}.{source}"), "value": text("source#")}
		}),
		typical("flatten_tree", "inherit", func(n int) ops.Args {
			leaf := func(i int) cty.Value { return only("roles", list(name(i))) }
			root := func(int) cty.Value { return cty.ObjectVal(attrs{"roles": list("viewer"), "teams": object(9, leaf)}) }
			return ops.Args{"input": object(n/10, root), "children": text("teams"), "inherit": list("roles"), "lists": text("union")}
		}),
		typical("flatten_map", "set elements that may be one", func(n int) ops.Args {
			element := cty.ObjectVal(attrs{"id": cty.UnknownVal(cty.String), "xs": names(n / 2)})
			return ops.Args{"input": cty.SetVal([]cty.Value{element, element}), "path": text("{p}.xs.{x}"), "key": text("{x}")}
		}),
		typical("flatten_map", "ignore_case", func(n int) ops.Args {
			return ops.Args{"input": Networks(n), "path": path, "key": text("Net-{vpc}/{subnet}"), "where": only("subnet.zone", text("A")), "ignore_case": cty.True}
		}),
		typical("flatten_map", "value as a list", func(n int) ops.Args {
			return ops.Args{"input": Networks(n), "path": path, "value": cty.TupleVal([]cty.Value{text("subnet"), only("network", text("vpc_key"))})}
		}),
		typical("deep_merge", "match", func(n int) ops.Args {
			layer := func(i int) cty.Value {
				return object(n, func(int) cty.Value { return cty.TupleVal([]cty.Value{named(0, name(i), cty.True)}) })
			}
			return ops.Args{"maps": tuple(2, layer), "match": text("name")}
		}),
		typical("moved_blocks", "to", func(n int) ops.Args {
			return ops.Args{"address": text("aws_s3_bucket.this"), "renames": names(n), "to": text("module.bucket[{key}].aws_s3_bucket.this")}
		}),
	}
}
