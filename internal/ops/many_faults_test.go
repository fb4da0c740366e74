package ops

import (
	"fmt"
	"strings"
	"testing"
)

// Each of twenty elements has the same fault, in each operation and under each option.
func TestTwentyFaultsGiveTheFirstTen(t *testing.T) {
	twenty := func(element string) string { return `{ for i in range(20) : "n${i}" => ` + element + ` }` }
	const network = `base_cidr_block = "10.0.0.0/8", subnets = { s = "10.0.0.0/24" }`
	items := twenty(`{ list = [2], "own${i}" = 1, ` + network + ` }`)
	walks := []struct {
		op                *Operation
		level, args, more string
	}{
		{flattenMap, "x", items + `, "{x}"`, ""},
		{groupMap, "x", items + `, "{x}", "{x}"`, ""},
		{product, "x", `{ x = ` + items + ` }, "{x}"`, ""},
		{mesh, "from", items, ""},
		{flattenTree, "node", items, `children = "subnets"`},
		{roleLookup, "request", items + `, {}, {}`, ""},
		{subnetPairs, "network", items, ""},
		{unknownPaths, "x", items, `path = "{x}"`},
	}
	options := map[string]string{
		"key": `"{L.list}"`, "value": `"L.list.missing"`, "where": `"L.list.missing"`, "unless": `{ "L.list" = true }`,
		"attributes": `{ L = ["subnets"] }`, "defaults": `{ L = { list = {} } }`, "join": `{ j = { from = {}, on = "{L}" } }`,
		"name": `"list"`, "disjoint": "true",
	}
	firstTen := says("the first 10 faults", "\n10. ")
	for _, w := range walks {
		all := cases{}
		for _, option := range w.op.Options {
			if written, ok := options[option.Name]; ok {
				all[w.op.Name+" "+option.Name] = testCase{args: fmt.Sprintf("%s, { %s = %s\n%s }", w.args, option.Name, strings.ReplaceAll(written, "L", w.level), w.more), says: firstTen}
			}
		}
		all.run(t, w.op)
	}
	for op, calls := range map[*Operation][]string{
		flattenMap:  {twenty(`1`) + `, "{x}.{y:@}"`, twenty(`1`) + `, "{x}.{y=a}"`, twenty(`["a"]`) + `, "{x}.{y}", { key = "{y}" }`},
		flattenTree: {`{ r = { tags = {}, kids = ` + twenty(`{ tags = 1 }`) + ` } }, { children = "kids", inherit = "tags" }`},
		roleLookup:  {twenty(`{}`) + `, {}, { x = "{_key}" }, { where = "request" }`},
		subnetPairs: {twenty(`{ base_cidr_block = null, subnets = { s = 1 } }`) + `, { where = "subnet" }`, `{ n = { base_cidr_block = "10.0.0.0/8", subnets = ` + twenty(`1`) + ` } }, { value = "cidr_block" }`},
		safeMerge:   {`[` + items + `, ` + items + `]`},
		deepMerge:   {`[` + items + `, ` + twenty(`1`) + `]`},
		safeNames:   {twenty(`"same"`) + `, 8`},
		movedBlocks: {`"a.b", ` + twenty(`"same"`)},
	} {
		for i, args := range calls {
			cases{fmt.Sprint(op.Name, " ", i): {args: args, says: firstTen}}.run(t, op)
		}
	}
}
