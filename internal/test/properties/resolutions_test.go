package properties

import (
	"maps"
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

// What a plan says holds for any values that its unknowns may take, and not only for those that they stood in for.
func TestPlanAgreesWithOtherResolutions(t *testing.T) {
	forOperations(t, hasScenario, func(tr trial) bool {
		data, changed := tr.masked(func(*cell) bool { return true }, pick(tr.gen, 12, 40))
		partial, early := tr.call(data)
		if !changed || !early.Any() && !partial.IsKnown() {
			return false
		}
		for range 2 {
			switch full, faults := tr.call(tr.resolved(data)); {
			case faults.Any():
			case early.Any():
				tr.Fatal("a fault went away when the unknowns were resolved")
			case !agrees(partial, full):
				tr.Fatal("the results disagree")
			}
		}
		return true
	})
}

// resolved gives each unknown a value that it may take.
func (g gen) resolved(data []cty.Value) (known []cty.Value) {
	for _, root := range data {
		v, _ := cty.Transform(root, func(path cty.Path, v cty.Value) (cty.Value, error) {
			switch {
			case v.IsKnown():
				return v, nil
			case len(path) > 0 && v.Range().CouldBeNull() && g.oneIn(4):
				return cty.NullVal(v.Type()), nil
			case v.Type() == cty.String && v.Range().StringPrefix() != "":
				return cty.StringVal(v.Range().StringPrefix() + pick(g, "", "", "/b", " ")), nil
			case v.Type() == cty.DynamicPseudoType:
				return pick(g, g.flag(), g.scalar(), g.item(), cty.EmptyTupleVal, cty.EmptyObjectVal), nil
			default:
				return g.valueOf(v.Type()), nil
			}
		})
		known = append(known, v)
	}
	return known
}

// valueOf draws a value of exactly this type.
func (g gen) valueOf(ty cty.Type) cty.Value {
	switch {
	case ty == cty.String:
		return cty.StringVal(pick(g, g.name(), "p", "q", "true"))
	case ty == cty.Bool:
		return cty.BoolVal(g.oneIn(2))
	case ty == cty.Number:
		return cty.NumberIntVal(int64(g.upTo(8)))
	case ty.IsObjectType():
		attrs := map[string]cty.Value{}
		for _, name := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
			attrs[name] = g.valueOf(ty.AttributeType(name))
		}
		return cty.ObjectVal(attrs)
	case ty.IsTupleType():
		var elements []cty.Value
		for _, element := range ty.TupleElementTypes() {
			elements = append(elements, g.valueOf(element))
		}
		return cty.TupleVal(elements)
	case ty.IsMapType():
		return pick(g, cty.MapValEmpty(ty.ElementType()), cty.MapVal(map[string]cty.Value{g.name(): g.valueOf(ty.ElementType())}))
	case ty.IsListType():
		return pick(g, cty.ListValEmpty(ty.ElementType()), cty.ListVal([]cty.Value{g.valueOf(ty.ElementType())}))
	case ty.IsSetType():
		return pick(g, cty.SetValEmpty(ty.ElementType()), cty.SetVal([]cty.Value{g.valueOf(ty.ElementType())}))
	default:
		return cty.NullVal(ty)
	}
}

// A flag that only conditions read is no fault, whether it is true or false. So if a call fails for one of the
// two, the fault lies below the condition, and while the flag is unknown the keys must be too.
func TestKeysAreKnownOnlyIfEveryAnswerOfAConditionGivesThem(t *testing.T) {
	forTrials(t, isWalk, func(g gen, op *ops.Operation) bool {
		g.choosy = true
		tr := newTrial(g, op)
		flags := tr.flags()
		if flags == nil {
			return false
		}
		for range min(3, len(flags)) {
			tr.leaveUndecided(pick(g, flags...), pick(g, flags...))
		}
		return true
	})
}

// leaveUndecided makes two flags unknown, and holds what the call then says against each answer that they may have.
func (tr trial) leaveUndecided(first, second *cell) {
	unknown := cty.UnknownVal(cty.Bool)
	partial, early := tr.call(tr.with(map[*cell]cty.Value{first: unknown, second: unknown}))
	if !early.Any() && !partial.IsKnown() {
		return
	}
	for _, one := range []cty.Value{cty.True, cty.False} {
		for _, other := range []cty.Value{cty.True, cty.False} {
			switch full, faults := tr.call(tr.with(map[*cell]cty.Value{first: one, second: other})); {
			case early.Any() && !faults.Any():
				tr.Fatal("a fault went away when the condition was decided")
			case early.Any():
			case faults.Any():
				tr.Fatal("the keys were known, and the call fails below a condition that was not decided")
			case !agrees(partial, full):
				tr.Fatal("the results disagree")
			}
		}
	}
}

// flags gives the bools that the model's conditions read. It leaves out those that a join compares, and those
// in a set, whose elements may turn out to be one. It gives none where a map stands for a flag, since a bool that
// is merged with that is itself the fault.
func (tr trial) flags() (flags []*cell) {
	mayClash := false
	for i, root := range tr.cells {
		if slices.ContainsFunc(tr.levels, func(l *level) bool { return l.join != nil && l.join.from == i && l.join.alsoOn }) {
			continue
		}
		root.each(func(_ *cell, name string, c *cell) bool {
			if name == "on" && c.read && c.value.Type() == cty.Bool {
				flags = append(flags, c)
			}
			mayClash = mayClash || name == "on" && mapLike(c.value)
			return !c.value.Type().IsSetType()
		})
	}
	if mayClash {
		return nil
	}
	return flags
}
