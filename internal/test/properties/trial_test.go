package properties

import (
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// A trial is a scenario, and what the model makes of it.
type trial struct {
	gen
	scenario
	op    *ops.Operation
	cells []*cell
	model *model
}

func newTrial(g gen, op *ops.Operation) trial {
	s := scenarios[op.Name](g)
	return trial{gen: g, scenario: s, op: op}.on(s.data)
}

// on gives the trial of the same settings on other data.
func (tr trial) on(data []cty.Value) trial {
	tr.data, tr.cells = data, nil
	tr.model = newModel(tr.ignoreCase)
	for _, v := range tr.data {
		tr.cells = append(tr.cells, newCell(v))
	}
	for _, i := range tr.deciding {
		tr.cells[i].look()
	}
	tr.model.data = tr.cells
	tr.expect(tr.model, tr.cells)
	return tr
}

func operation(name string) *ops.Operation {
	catalogue := ops.Catalogue()
	return catalogue[slices.IndexFunc(catalogue, func(op *ops.Operation) bool { return op.Name == name })]
}

func isWalk(op *ops.Operation) bool { return op.Keyed() && op.IsWalk() }

func hasScenario(op *ops.Operation) bool { return op.Keyed() || op.IsWalk() }

func forEachOperation(t *testing.T, property func(trial) bool) {
	forOperations(t, (*ops.Operation).Keyed, property)
}

// forOperations checks a property of the chosen operations. The property reports whether the trial put
// it to the test, and a fair share must: a generator that made only faulty calls would prove nothing.
func forOperations(t *testing.T, chosen func(*ops.Operation) bool, property func(trial) bool) {
	forTrials(t, chosen, func(g gen, op *ops.Operation) bool { return property(newTrial(g, op)) })
}

// forTrials is forOperations for a property that draws its own trial.
func forTrials(t *testing.T, chosen func(*ops.Operation) bool, property func(gen, *ops.Operation) bool) {
	for _, op := range ops.Catalogue() {
		if !chosen(op) {
			continue
		}
		t.Run(op.Name, func(t *testing.T) {
			t.Parallel()
			all, telling := 0, 0
			rapid.Check(t, func(t *rapid.T) {
				all++
				if property(newGen(t), op) {
					telling++
				}
			})
			if t.Logf("%d cases, %d of them telling", all, telling); telling*25 < all {
				t.Errorf("only %d of %d cases put the property to the test", telling, all)
			}
		})
	}
}

func (tr trial) call(data []cty.Value) (cty.Value, *fault.List) {
	return tr.callWith(tr.args(data))
}

func (tr trial) callWith(args []cty.Value) (cty.Value, *fault.List) {
	result, faults := tr.op.Call(args)
	tr.Log(logged(func() string {
		return hcltest.Show(cty.TupleVal(args)) + "\n  gives " + hcltest.Show(result) + faults.String()
	}))
	return result, faults
}

// logged is spelt only if rapid prints it.
type logged func() string

func (l logged) String() string { return l() }

// with gives the data with other values in place of some cells.
func (tr trial) with(values map[*cell]cty.Value) (data []cty.Value) {
	for _, root := range tr.cells {
		data = append(data, root.rebuild(true, func(c *cell, _ bool) (cty.Value, bool) {
			v, changed := values[c]
			return v, changed
		}, asTheyAre))
	}
	return data
}

// masked gives the data with some of the allowed values unknown, in each way that the engine has them.
func (tr trial) masked(allowed func(*cell) bool, oneIn int) (data []cty.Value, changed bool) {
	for _, root := range tr.cells {
		data = append(data, root.rebuild(true, func(c *cell, free bool) (cty.Value, bool) {
			// An unknown that turns out null is the likeliest to change what a plan has promised.
			if !allowed(c) || !tr.oneIn(oneIn) && (!c.value.IsNull() || tr.oneIn(2)) {
				return cty.NilVal, false
			}
			changed = true
			switch unknown := cty.UnknownVal(c.value.Type()); {
			case free && tr.oneIn(3):
				return cty.DynamicVal, true
			case !c.value.IsNull() && c.value.Type() == cty.String && tr.oneIn(3):
				letters := []rune(c.value.AsString())
				return unknown.Refine().NotNull().StringPrefixFull(string(letters[:min(1, len(letters))])).NewValue(), true
			case !c.value.IsNull() && tr.oneIn(2):
				return unknown.RefineNotNull(), true
			default:
				return unknown, true
			}
		}, asTheyAre))
	}
	return data, changed
}
