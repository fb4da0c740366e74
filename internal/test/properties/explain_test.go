package properties

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

func (tr trial) explain(data []cty.Value) cty.Value {
	said, faults := operation("explain").Call(append([]cty.Value{cty.StringVal(tr.op.Name)}, tr.args(data)...))
	tr.Log(logged(func() string { return "explain gives " + hcltest.Show(said) }))
	if faults.Any() || !said.IsWhollyKnown() {
		tr.Fatalf("explain gave no answer: %s", faults)
	}
	return said
}

// explain has the call's faults, so none exactly when it succeeds. It blames an unknown if the keys are unknown.
func TestExplainHasTheFaultsAndTheUnknownsOfItsCall(t *testing.T) {
	forOperations(t, isWalk, func(tr trial) bool {
		data := tr.data
		if tr.oneIn(2) {
			data, _ = tr.masked(func(*cell) bool { return true }, pick(tr.gen, 12, 40))
		}
		result, faults := tr.call(data)
		said := tr.explain(data)
		var want, got []string
		for _, f := range faults.All() {
			want = append(want, cty.NormalizeString(f.String()))
		}
		for _, text := range said.GetAttr("faults").AsValueSlice() {
			got = append(got, text.AsString())
		}
		switch blames := said.GetAttr("unknown").LengthInt() > 0; {
		case !slices.Equal(got, want):
			tr.Fatal("the faults differ")
		case faults.Any():
		case blames == result.IsKnown():
			tr.Fatalf("the keys are known: %v, and a place is blamed: %v", result.IsKnown(), blames)
		}
		return faults.Any() || !result.IsKnown()
	})
}

// A node of mesh or reachable stands for two levels, and one of them may leave it out.
func hasOneLevelForEachElement(op *ops.Operation) bool {
	return isWalk(op) && op.Name != "mesh" && op.Name != "reachable"
}

// An element is in the result or below something in left_out, never both. Beside unknowns, left_out has only
// what is certain.
func TestExplainAccountsForEveryElement(t *testing.T) {
	forTrials(t, hasOneLevelForEachElement, func(g gen, op *ops.Operation) bool {
		g.choosy = g.oneIn(2)
		tr := newTrial(g, op)
		if _, faults := tr.call(tr.data); faults.Any() {
			return false
		}
		above := tr.above()
		listed := tr.leftOut(tr.data)
		tr.requireNoneInResult(listed, above)
		for c, by := range listed {
			if options := tr.model.leftBy[c]; options != nil && !slices.Contains(options, by) {
				tr.Fatalf("%s is left out by %v, and not by %s", hcltest.Show(c.value), options, by)
			}
		}
		for _, c := range tr.model.met {
			if _, inInput := above[c]; inInput && !tr.model.inResult[c] && !tr.accountedFor(c, listed, above) {
				tr.Fatalf("%s gives no entry, and left_out does not say why", hcltest.Show(c.value))
			}
		}
		inSet := func(c *cell) bool { return liesIn(c, above, func(c *cell) bool { return c.value.Type().IsSetType() }) }
		data, _ := tr.masked(func(c *cell) bool { return !inSet(c) }, 12)
		tr.requireNoneInResult(tr.leftOut(data), above)
		return len(listed) > 0
	})
}

func (tr trial) requireNoneInResult(listed map[*cell]string, above map[*cell]*cell) {
	for _, c := range tr.model.met {
		if tr.model.inResult[c] && liesIn(c, above, func(c *cell) bool { return listed[c] != "" }) {
			tr.Fatalf("%s is both in the result and left out", hcltest.Show(c.value))
		}
	}
}

// accountedFor reports whether an element is listed, lies below one that is, or has lost those that lie below it.
// What a default gave it has its place in the default.
func (tr trial) accountedFor(e *cell, listed map[*cell]string, above map[*cell]*cell) bool {
	for c := range listed {
		_, inInput := above[c]
		if !inInput || liesIn(e, above, func(outer *cell) bool { return outer == c }) || liesIn(c, above, func(outer *cell) bool { return outer == e }) {
			return true
		}
	}
	return false
}

// above gives, for each cell of the input, the one that it lies below.
func (tr trial) above() map[*cell]*cell {
	above := map[*cell]*cell{}
	tr.cells[0].each(func(holder *cell, _ string, c *cell) bool {
		above[c] = cmp.Or(tr.model.parents[c], holder)
		return true
	})
	return above
}

// liesIn reports whether a cell, or one that it lies below, is a chosen one.
func liesIn(c *cell, above map[*cell]*cell, chosen func(*cell) bool) bool {
	return c != nil && (chosen(c) || liesIn(above[c], above, chosen))
}

// leftOut gives the cells that explain lists, each with what left it out. One that the input does not hold,
// such as a default or an element of a count, is a cell of its own.
func (tr trial) leftOut(data []cty.Value) map[*cell]string {
	listed := map[*cell]string{}
	for _, gone := range tr.explain(data).GetAttr("left_out").AsValueSlice() {
		at, by := gone.GetAttr("place").AsString(), gone.GetAttr("by").AsString()
		if !slices.Contains([]string{"where", "unless", "enabled", "join", "path"}, by) || gone.GetAttr("reason").AsString() == "" {
			tr.Fatalf("%s is left out by %q, or for no reason", at, by)
		}
		c := nullCell()
		if steps, inInput := strings.CutPrefix(at, tr.op.Params[0].Name); inInput {
			c = tr.cells[0].at(placeStep.FindAllStringSubmatch(steps, -1))
		}
		if c == nil {
			tr.Fatalf("there is no %s", at)
		}
		if strings.Contains(gone.GetAttr("reason").AsString(), "the count's element") {
			c = nullCell()
		}
		listed[c] = by
	}
	return listed
}

// at follows the steps of a place, and gives nil if they lead nowhere.
func (c *cell) at(steps [][]string) *cell {
	for _, step := range steps {
		name := step[1]
		if name == "" {
			name, _ = strconv.Unquote(step[2])
		}
		i, err := strconv.Atoi(step[3])
		switch {
		case err == nil:
		case c.value.Type().IsSetType():
			i = slices.IndexFunc(c.cells, func(inner *cell) bool { return inner.value.RawEquals(cty.StringVal(name)) })
		default:
			i = slices.Index(c.names, name)
		}
		if i < 0 || i >= len(c.cells) {
			return nil
		}
		c = c.cells[i]
	}
	return c
}
