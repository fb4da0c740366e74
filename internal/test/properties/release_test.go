//go:build compat

package properties

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/msgpack"
	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/workload"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/wire"
)

// lastRelease is the commit that generated calls are compared with, and releasedOperations are those that it has.
const lastRelease = "3944314"

var releasedOperations = []string{
	"flatten_map", "group_map", "product", "mesh", "flatten_tree", "role_lookup", "subnet_pairs",
	"safe_merge", "deep_merge", "safe_names", "moved_blocks", "unknown_paths",
}

// A comparison is one call, and what the release and today's server make of it.
type comparison struct {
	trial
	call         workload.Call
	asDataSource bool
	was, now     answer
}

// An answer is a result, or the text of an error.
type answer struct {
	result cty.Value
	error  string
}

// A call that uses nothing new gives what the release gives, with unknowns and without, but for the listed exceptions.
func TestCallsGiveWhatTheReleaseGives(t *testing.T) {
	released, current := startRelease(t, lastRelease), startCurrent(t)
	excepted := map[string]int{}
	for _, name := range releasedOperations {
		t.Run(name, func(t *testing.T) {
			all, equal := 0, 0
			rapid.Check(t, func(t *rapid.T) {
				c := newGen(t, true).releasedCall(operation(name))
				c.was, c.now = c.ask(released), c.ask(current)
				all++
				switch {
				case c.was.error != "" && c.now.error != "":
				case c.was.error == "" && c.now.error == "" && c.now.result.RawEquals(c.was.result):
					equal++
				case c.exception() != "":
					excepted[c.exception()]++
				default:
					t.Fatalf("%s\nthe release gives %s %s\nthis gives %s %s", hcltest.Show(cty.ObjectVal(c.call.Args)),
						hcltest.Show(c.was.result), c.was.error, hcltest.Show(c.now.result), c.now.error)
				}
			})
			if t.Logf("%d calls, and %d equal results", all, equal); equal*6 < all {
				t.Error("too few calls gave a result")
			}
		})
	}
	for _, name := range slices.Sorted(maps.Keys(excepted)) {
		t.Logf("%5d calls: %s", excepted[name], name)
	}
}

// ask makes the call. A data source's answer is its result and its sensitive_result.
func (c comparison) ask(server func(request) reply) answer {
	var got reply
	if c.asDataSource {
		got = server(request{DataSource: c.call.AsDataSource()})
	} else {
		got = server(request{Function: c.call.AsFunction()})
	}
	if got.Error != "" {
		return answer{result: cty.DynamicVal, error: got.Error}
	}
	if !c.asDataSource {
		return answer{result: c.decode(got.Encoded)}
	}
	state, err := wire.Split(got.Encoded)
	if err != nil {
		c.Fatal(err)
	}
	if c.call.Args["sensitive"].RawEquals(cty.True) {
		return answer{result: c.decode(state["sensitive_result"])}
	}
	return answer{result: c.decode(state["result"])}
}

func (c comparison) decode(encoded []byte) cty.Value {
	v, err := msgpack.Unmarshal(encoded, operation(c.call.Op).Returns)
	// unknown_paths promises which places it lists, and not in what order.
	if err == nil && v.Type().IsListType() {
		v, err = convert.Convert(v, cty.Set(cty.String))
	}
	if err != nil {
		c.Fatal(err)
	}
	return v
}

// releasedCall draws a call that the release takes.
func (g gen) releasedCall(op *ops.Operation) comparison {
	g.choosy = g.oneIn(3)
	c := comparison{call: workload.Call{Op: op.Name}}
	switch op.Name {
	case "moved_blocks":
		c.trial, c.call.Args = trial{gen: g, op: op, model: newModel(false)}, g.moves()
		return c
	case "unknown_paths":
		c.trial = newTrial(g, operation("flatten_map"))
	default:
		c.trial = newTrial(g, op)
	}
	data := c.data
	if g.oneIn(2) {
		data, _ = c.masked(func(*cell) bool { return true }, pick(g, 4, 12, 40))
	} else {
		c.asDataSource = op.Keyed() && g.oneIn(3)
	}
	c.call.Args = c.byName(c.args(data))
	if c.asDataSource {
		c.call.Args["sensitive"] = pick(g, cty.True, cty.False, cty.NullVal(cty.Bool))
	}
	return c
}

func (g gen) moves() ops.Args {
	numbered, renames := g.oneIn(3), map[string]cty.Value{}
	for i := range g.size() {
		old := g.name()
		if numbered {
			old = strconv.Itoa(i)
		}
		renames[old] = g.spoil(cty.StringVal(g.name() + pick(g, "", "2", `"\`, "${x}", "\t")))
	}
	address := pick(g, "a.b", "module.m", `module.m["k${"$"}"].a.b`, `module.m["k\"é"].module.n[3].a.b`, " a . b", "a.b[0]", "data.a.b", "module.m[0][1].a.b", "a.b.c.d")
	return ops.Args{
		"address":    cty.StringVal(address),
		"renames":    cty.ObjectVal(renames),
		"from_count": pick(g, cty.BoolVal(numbered), cty.False, cty.NullVal(cty.Bool)),
	}
}
