package ops

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

func explained(t *testing.T, args string) cty.Value {
	t.Helper()
	got, faults := explain.Call(hcltest.Value(t, "["+args+"]").AsValueSlice())
	if faults.Any() || strings.Contains(hcltest.Show(got), secret) {
		t.Fatalf("got %s and the faults: %s", hcltest.Show(got), faults)
	}
	return got
}

func TestExplainListsWhatIsLeftOut(t *testing.T) {
	const paths = `, ["{g}.xs.{x}", "{g}.ys.{y}"], { key = "{x}{y}", where = "x" }`
	for name, c := range map[string]struct{ args, want string }{
		"nothing":        {`"flatten_map", { a = ["b", "b"] }, "{p}.{x}"`, ``},
		"an empty input": {`"flatten_map", {}, "{x}"`, ``},
		"conditions and the path": {
			`"flatten_map", { a = { xs = [{ n = "b", t = "s3cret" }, null, { n = "c", t = "x", off = true }] }, d = {} }, "{p}.xs?.{x:n}", { where = { "x.t" = "x" }, unless = "x.off?" }`,
			`input["a"].xs[0] where, input["a"].xs[1] path, input["a"].xs[2] unless, input["d"] path`,
		},
		"no descendants":              {`"flatten_map", { a = { xs = [false], ys = [] } }` + paths, `input["a"] path`},
		"what has nothing to go with": {`"flatten_map", { a = { xs = [false], ys = ["y"] } }` + paths, `input["a"].xs[0] where, input["a"].ys[0] where`},
		"enabled":                     {`"group_map", ["a"], "{x}", "{x}", { enabled = false }`, `input enabled`},
		"a condition on a join":       {`"flatten_map", ["a", "b"], "{x}", { join = { j = { from = ["a"], on = "{x}", optional = true } }, where = "j" }`, `input[1] where`},
		"a join with many":            {`"flatten_map", ["a", "b"], "{x}", { key = "{j}", join = { j = { from = ["a"], on = "{x}", optional = true, many = true } } }`, `input[1] join`},
		"an empty dimension":          {`"product", { a = ["x"], b = [] }, "{a}{b}"`, `dimensions path`},
		"a branch of a tree":          {`"flatten_tree", { c = { up = "b" }, b = { up = "a", off = true }, a = {} }, { parent = "up", unless = "node.off?" }`, `input["b"] unless`},
		"a node at one end":           {`"mesh", { a = { hub = true }, b = {} }, { where = "from.hub?" }`, ``},
		"a node at neither":           {`"mesh", { a = true, b = false, c = true }, { where = ["from", "to"] }`, `nodes["b"] where`},
		"a node without links":        {`"reachable", { a = { up = "b" }, b = {}, c = {} }, "up?"`, `nodes["c"] path`},
		"an attribute of an unknown":  {`"flatten_map", { a = { m = not_null(unknown_like({ x = {}, y = {} })) } }, "{p}.m.{k=x|y}", { unless = { k_key = "x" } }`, ``},
		"only what is certain":        {`"flatten_map", { a = unknown, b = false }, "{x}", { where = "x" }`, `input["b"] where`},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, o := range explained(t, c.args).GetAttr("left_out").Elements() {
				got = append(got, o.GetAttr("place").AsString()+" "+o.GetAttr("by").AsString())
			}
			if strings.Join(got, ", ") != c.want {
				t.Errorf("want %s\n got %s", c.want, strings.Join(got, ", "))
			}
		})
	}
}

func TestExplainGivesTheFirstThousandWithTheirReasons(t *testing.T) {
	leftOut := explained(t, `"flatten_map", [for i in range(3) : range(500)], "{p:#}.{x}", { where = { x = ["a", null] } }`).GetAttr("left_out").AsValueSlice()
	want := hcltest.Value(t, `{ place = "input[1][499]", by = "where", reason = "The part \"x\" is not among the values of where[\"x\"], so where leaves it out." }`)
	if len(leftOut) != 1000 || !leftOut[999].RawEquals(want) {
		t.Errorf("got %d, ending in %s", len(leftOut), hcltest.Show(leftOut[len(leftOut)-1]))
	}
}

func TestExplainGivesFaultsAndUnknownsAsValues(t *testing.T) {
	for args, want := range map[string]string{
		`"flatten_map", { a = ["x"], b = ["x"] }, "{p}.{x}", { key = "{x}" }`: "two entries have the key",
		`"flatten_map", {}, "{x}", { kye = "" }`:                              `has no option "kye"`,
		`"flatten_map", {}`:                                                   "has no path",
		`"mesh", {}, {}, {}`:                                                  "2 arguments of options",
	} {
		if got := explained(t, args).GetAttr("faults").AsValueSlice(); len(got) != 1 || !strings.Contains(got[0].AsString(), want) {
			t.Errorf("%s: got %s", args, hcltest.Show(cty.TupleVal(got)))
		}
	}
	cases{
		"unknowns":             {args: `"reachable", { a = { up = id, id = id } }, "up"`, want: `{ faults = ` + noStrings + `, left_out = ` + noOmissions + `, unknown = tolist(["nodes[\"a\"].up"]) }`},
		"a setting":            {args: `"flatten_map", {}, id`, want: `{ faults = ` + noStrings + `, left_out = ` + noOmissions + `, unknown = tolist(["path"]) }`},
		"a misspelt operation": {args: `"flaten_map", {}, "{x}"`, says: says(`Did you mean "flatten_map"?`)},
		"one that is no walk":  {args: `"deep_merge", []`, says: says("is no walk")},
	}.run(t, explain)
}

const (
	noStrings   = `slice(tolist([""]), 0, 0)`
	noOmissions = `slice(tolist([{ place = "", by = "", reason = "" }]), 0, 0)`
)
