package properties

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/workload"
)

// Texts that mean something in one setting or another.
var junkTexts = []string{
	"", " ", "false", "l0", "l0#", "l0_key", "node", "name", "kids", "union", "{l0}", "{l0:#}", "{l0:@}.{l1=a|b?}", "{l0.zone?}", "{j0}", "{node}", "{_key}",
	"{l0:.}", "{l0:1..}", "{l0}.{l1:0..}", "boss", "groups?", "distance", "no",
	"10.0.0.0/16", "::/0", "a.b", "module.a[{key}].b.c", "a-z0-9", "\xe9", "\n\u0301",
}

// junk is any value at all.
func (g gen) junk(depth int) cty.Value {
	inner := func() cty.Value { return g.junk(depth + 1) }
	switch kind := g.upTo(max(3, 9-3*depth)); kind {
	case 0, 1:
		return cty.StringVal(pick(g, junkTexts...))
	case 2:
		return pick(g, cty.True, cty.False, cty.Zero, cty.NumberIntVal(-1), cty.NumberFloatVal(0.5), cty.MustParseNumberVal("1e40"), cty.NumberIntVal(24))
	case 3:
		return pick(g, cty.DynamicVal, cty.NullVal(cty.DynamicPseudoType), cty.ListValEmpty(cty.String), cty.MapValEmpty(cty.DynamicPseudoType), cty.SetValEmpty(cty.EmptyObject))
	case 4:
		return g.vague(inner())
	case 5, 6:
		return sequenceOf([]cty.Value{inner(), inner()}[g.upTo(2):], g.oneIn(2), g.oneIn(2))
	default:
		names := []string{"l0", "l0.on", "node", "subnet", "request", "from", "on", "many", "name", "subnets", "cidr_block", "0", "1"}
		return mappingOf(map[string]cty.Value{pick(g, names...): inner(), pick(g, names...): inner()}, g.oneIn(2))
	}
}

// vague gives a null or an unknown of a value's type.
func (g gen) vague(v cty.Value) cty.Value {
	unknown := cty.UnknownVal(v.Type())
	return pick(g, cty.NullVal(v.Type()), unknown, unknown.RefineNotNull())
}

// wreck replaces some of a value's parts with anything.
func (g gen) wreck(v cty.Value, oneIn int) cty.Value {
	return newCell(v).rebuild(true, func(c *cell, free bool) (cty.Value, bool) {
		switch {
		case !g.oneIn(oneIn):
			return cty.NilVal, false
		case free && g.oneIn(2):
			return g.junk(0), true
		default:
			return g.vague(c.value), true
		}
	}, asTheyAre)
}

// No input, however wrong, reaches the server's guard against panics: it gives a result or faults.
func TestNoInputIsABug(t *testing.T) {
	server := provider.New("test")
	for _, op := range ops.Catalogue() {
		t.Run(op.Name, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) {
				g := newGen(t)
				call := g.wrongCall(op)
				_, err := workload.Invoke(t.Context(), server, call.AsFunction())
				if err != nil && (strings.Contains(err.Error(), "This is a bug") || strings.Contains(err.Error(), "%!") || !utf8.ValidString(err.Error())) {
					t.Fatalf("%s\n%s", hcltest.Show(cty.ObjectVal(call.Args)), err)
				}
			})
		})
	}
}

// wrongCall draws a call with anything in place of some of its parts.
func (g gen) wrongCall(op *ops.Operation) workload.Call {
	if op.Name == "explain" {
		walks := slices.DeleteFunc(ops.Catalogue(), func(op *ops.Operation) bool { return !isWalk(op) })
		call := g.wrongCall(pick(g, walks...)).Explained()
		if g.oneIn(10) {
			call.Positional = call.Positional[:1+g.upTo(len(call.Positional)-1)]
		}
		return call
	}
	call := workload.Call{Op: op.Name, Args: g.soundArgs(op)}
	oneIn := pick(g, 6, 30, 150)
	for _, param := range slices.Concat(op.Params, op.Options) {
		if v, given := call.Args[param.Name]; given {
			call.Args[param.Name] = g.wreck(v, oneIn)
		} else if g.oneIn(oneIn) {
			call.Args[param.Name] = g.junk(0)
		}
	}
	// The engine converts each parameter to its type first, and refuses a null.
	for _, param := range op.Params {
		v, err := convert.Convert(call.Args[param.Name], param.Type)
		if call.Args[param.Name] = v; err != nil || v.IsNull() {
			call.Args[param.Name] = cty.UnknownVal(param.Type)
		}
	}
	return call
}

// soundArgs draws the arguments of a call that mostly works.
func (g gen) soundArgs(op *ops.Operation) ops.Args {
	switch op.Name {
	case "moved_blocks":
		return ops.Args{"address": cty.StringVal("a.b"), "to": cty.StringVal(pick(g, "a.b", "module.m[{key}].a.b")), "renames": g.collection(g.scalar)}
	case "unknown_paths":
		op = operation("flatten_map")
	}
	tr := trial{scenario: scenarios[op.Name](g), op: op}
	return tr.byName(tr.args(tr.data))
}

// A call reports the first ten of however many faults it has, and the generators must reach that.
func TestSomeCallsHaveMoreFaultsThanAreReported(t *testing.T) {
	for _, op := range ops.Catalogue() {
		if !op.Keyed() {
			continue
		}
		t.Run(op.Name, func(t *testing.T) {
			t.Parallel()
			full := false
			rapid.Check(t, func(t *rapid.T) {
				g := gen{T: t, crowded: new(1), sloppy: true}
				tr := trial{gen: g, scenario: scenarios[op.Name](g), op: op}
				_, faults := tr.call(tr.data)
				if full = full || faults.Full(); len(faults.All()) > fault.Most {
					t.Fatal("too many faults")
				}
			})
			if !full {
				t.Error("no call had more than ten faults")
			}
		})
	}
}
