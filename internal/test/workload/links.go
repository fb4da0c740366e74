package workload

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

// chains makes nodes in chains of one length. Each but the first of its chain names the one before in "parent".
func chains(nodes, length int) cty.Value {
	return object(nodes, func(i int) cty.Value {
		if i%length == 0 {
			return only("parent", cty.NullVal(cty.String))
		}
		return only("parent", text(name(i-1)))
	})
}

func reach(nodes cty.Value) Call {
	return Call{Op: "reachable", Args: ops.Args{"nodes": nodes, "via": text("parent")}}
}

func byParent(nodes cty.Value) Call {
	return Call{Op: "flatten_tree", Args: ops.Args{"input": nodes, "parent": text("parent")}}
}

func callsWithLinks() []Typical {
	return []Typical{
		// A chain of five has ten pairs.
		{"reachable", func(n int) Call { return reach(chains(n/2, 5)) }},
		{"flatten_tree, with parent", func(n int) Call { return byParent(chains(n, 4)) }},
	}
}
