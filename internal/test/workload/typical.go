package workload

import (
	"fmt"
	"math"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

// A Typical makes an everyday call of any size.
type Typical struct {
	Name string
	// Of makes a call with this many entries, which is a multiple of 100. A mesh has nearly as many.
	Of func(entries int) Call
}

// Typicals has one for each operation, one for sets, and one for each option that does work of its own.
func Typicals() []Typical { return slices.Concat(plainCalls(), callsWithOptions(), callsWithLinks()) }

func plainCalls() []Typical {
	path := text("{vpc}.subnets.{subnet}")
	typical := func(op string, args func(n int) ops.Args) Typical {
		return Typical{op, func(n int) Call { return Call{Op: op, Args: args(n)} }}
	}
	tenKeys := func(i int) cty.Value {
		return keyed(10, func(j int) (string, cty.Value) { return name(10*i + j), text("a") })
	}
	return []Typical{
		typical("flatten_map", func(n int) ops.Args { return ops.Args{"input": Networks(n), "path": path} }),
		{"flatten_map, on a set", func(n int) Call {
			return Call{Op: "flatten_map", Args: ops.Args{"input": cty.SetVal(object(n, func(i int) cty.Value {
				return cty.ObjectVal(attrs{"name": text(name(i)), "zone": text("a")})
			}).AsValueSlice()), "path": text("{vm:name}")}}
		}},
		typical("group_map", func(n int) ops.Args { return ops.Args{"input": Networks(n), "path": path, "key": text("{subnet}")} }),
		typical("product", func(n int) ops.Args {
			return ops.Args{"dimensions": cty.ObjectVal(attrs{"a": names(n / 100), "b": names(100)}), "key": text("{a}|{b}")}
		}),
		typical("mesh", func(n int) ops.Args { return ops.Args{"nodes": names(int(math.Sqrt(float64(n)) + 0.5))} }),
		typical("flatten_tree", func(n int) ops.Args {
			return ops.Args{"input": object(n/10, func(int) cty.Value { return object(9, func(int) cty.Value { return cty.True }) })}
		}),
		typical("role_lookup", func(n int) ops.Args {
			return ops.Args{
				"requests":   object(n, func(i int) cty.Value { return cty.ObjectVal(attrs{"schema": text(name(i / 10))}) }),
				"roles":      object(n/10, func(i int) cty.Value { return cty.ObjectVal(attrs{"id": text(name(i))}) }),
				"references": cty.ObjectVal(attrs{"role": text("{schema}.id")}),
			}
		}),
		typical("subnet_pairs", func(n int) ops.Args { return ops.Args{"networks": Networks(n)} }),
		typical("safe_merge", func(n int) ops.Args { return ops.Args{"maps": tuple(n/10, tenKeys)} }),
		{"safe_merge, of many arguments", func(n int) Call {
			return Call{Op: "safe_merge", Positional: tuple(n/10, tenKeys).AsValueSlice()}
		}},
		typical("deep_merge", func(n int) ops.Args {
			layer := func(i int) cty.Value {
				return object(n, func(int) cty.Value {
					return cty.ObjectVal(attrs{"size": cty.NumberIntVal(int64(i)), "zones": list("a", name(i))})
				})
			}
			return ops.Args{"maps": tuple(2, layer), "lists": text("union")}
		}),
		typical("safe_names", func(n int) ops.Args {
			return ops.Args{"names": object(n, func(i int) cty.Value { return text(name(i) + "/Live Artifacts/north") }), "max_length": cty.NumberIntVal(24)}
		}),
		typical("moved_blocks", func(n int) ops.Args {
			return ops.Args{"address": text("aws_subnet.this"), "renames": object(n, func(i int) cty.Value { return text("new/" + name(i)) })}
		}),
		typical("ordered_keys", func(n int) ops.Args {
			listeners := tuple(n/10, func(i int) cty.Value { return named(i, "rules", names(10)) })
			return ops.Args{"input": listeners, "path": text("{listener:name}.rules.{rule}")}
		}),
		{"explain", func(n int) Call {
			return flatten(Networks(n), path.AsString()).with("unless", only("subnet_key", text(name(0)))).Explained()
		}},
		typical("unknown_paths", func(n int) ops.Args {
			return ops.Args{"input": object(n, func(int) cty.Value { return cty.UnknownVal(cty.String) })}
		}),
	}
}

// Networks makes networks that have this many subnets in all, ten each.
func Networks(subnets int) cty.Value {
	return object(subnets/10, func(int) cty.Value {
		return cty.ObjectVal(attrs{"base_cidr_block": text("10.0.0.0/16"), "subnets": object(10, func(i int) cty.Value {
			return cty.ObjectVal(attrs{"cidr_block": text(fmt.Sprintf("10.0.%d.0/24", i)), "zone": text("a")})
		})})
	})
}
