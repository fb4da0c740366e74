package properties

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 500) }

// A trial is a scenario, and what the model makes of it.
type trial struct {
	gen
	scenario
	op    *ops.Operation
	cells []*cell
	model *model
}

func forEachOperation(t *testing.T, property func(trial) bool) {
	forOperations(t, (*ops.Operation).Keyed, property)
}

// forOperations checks a property of the chosen operations. The property reports whether the trial put
// it to the test, and a fair share must: a generator that made only faulty calls would prove nothing.
func forOperations(t *testing.T, chosen func(*ops.Operation) bool, property func(trial) bool) {
	for _, op := range ops.Catalogue() {
		if !chosen(op) {
			continue
		}
		t.Run(op.Name, func(t *testing.T) {
			t.Parallel()
			all, telling := 0, 0
			rapid.Check(t, func(t *rapid.T) {
				tr := trial{gen: gen{t}, scenario: scenarios[op.Name](gen{t}), op: op, model: &model{entries: map[string][]cty.Value{}}}
				for _, v := range tr.data {
					tr.cells = append(tr.cells, newCell(v))
				}
				tr.expect(tr.model, tr.cells)
				if all++; property(tr) {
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
	args := slices.Concat(data, tr.settings)
	result, faults := tr.op.Call(args)
	tr.Log(logged(func() string {
		return hcltest.Show(cty.TupleVal(args)) + "\n  gives " + hcltest.Show(result) + faults.String()
	}))
	return result, faults
}

// logged is spelt only if rapid prints it.
type logged func() string

func (l logged) String() string { return l() }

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
			case !c.value.IsNull() && tr.oneIn(2):
				return unknown.RefineNotNull(), true
			default:
				return unknown, true
			}
		}, asTheyAre))
	}
	return data, changed
}

func keysOf(result cty.Value) []string { return slices.Sorted(maps.Keys(result.AsValueMap())) }

func TestKeysStayKnownBesideUnknownsThatDecideNone(t *testing.T) {
	forEachOperation(t, func(tr trial) bool {
		full, faults := tr.call(tr.data)
		if faults.Any() {
			return false
		}
		data, changed := tr.masked(func(c *cell) bool { return !c.read }, 2)
		if partial, faults := tr.call(data); faults.Any() || !partial.IsKnown() || !slices.Equal(keysOf(partial), keysOf(full)) {
			tr.Fatal("the keys did not stay")
		}
		return changed && full.LengthInt() > 0
	})
}

func TestPlanAgreesWithApply(t *testing.T) {
	forEachOperation(t, func(tr trial) bool {
		full, faults := tr.call(tr.data)
		data, changed := tr.masked(func(*cell) bool { return true }, pick(tr.gen, 4, 12, 40))
		partial, early := tr.call(data)
		switch {
		case faults.Any():
			return false
		case !full.IsWhollyKnown():
			tr.Fatal("known input gave an unknown")
		case early.Any():
			tr.Fatal("an unknown was an error")
		case !agrees(partial, full):
			tr.Fatal("the results disagree")
		}
		return changed && partial.IsKnown() && full.LengthInt() > 0
	})
}

// agrees reports whether a later value keeps all that an earlier one promised.
func agrees(early, late cty.Value) bool {
	switch ty := early.Type(); {
	case late.Type().TestConformance(ty) != nil:
		return false
	case early.IsWhollyKnown():
		return early.RawEquals(late)
	case !early.IsKnown():
		return !late.IsNull() || !early.Range().DefinitelyNotNull()
	case late.IsNull():
		return false
	case ty.IsSetType():
		return late.LengthInt() <= early.LengthInt()
	case mapLike(early):
		return maps.EqualFunc(early.AsValueMap(), late.AsValueMap(), agrees)
	default:
		return slices.EqualFunc(early.AsValueSlice(), late.AsValueSlice(), agrees)
	}
}

// Taking entries out is adding them, read backwards.
func TestKeysDoNotDependOnOtherEntries(t *testing.T) {
	forEachOperation(t, func(tr trial) bool {
		before, faults := tr.call(tr.data)
		if faults.Any() {
			return false
		}
		removing, changed := tr.oneIn(2), false
		data := slices.Clone(tr.data)
		data[0] = tr.cells[0].rebuild(true, func(*cell, bool) (cty.Value, bool) { return cty.NilVal, false }, func(c *cell) []int {
			order := asTheyAre(c)
			if c.level {
				order = rapid.Permutation(order).Draw(tr.T, "order")
				order = slices.DeleteFunc(order, func(int) bool { return removing && tr.oneIn(3) })
				changed = changed || !slices.Equal(order, asTheyAre(c))
			}
			return order
		})
		after, faults := tr.call(data)
		if faults.Any() || !removing && !slices.Equal(keysOf(before), keysOf(after)) {
			tr.Fatal("the keys changed")
		}
		for key, entry := range after.AsValueMap() {
			was, stayed := before.AsValueMap()[key]
			if !stayed || !tr.within(entry, was) {
				tr.Fatalf("the key %q is another entry's now", key)
			}
		}
		return changed && after.LengthInt() > 0
	})
}

// within reports whether an entry is the same as before, or a group has only what it had.
func (tr trial) within(now, was cty.Value) bool {
	if !tr.grouped {
		return now.RawEquals(was)
	}
	return !slices.ContainsFunc(now.AsValueSlice(), func(entry cty.Value) bool { return !slices.ContainsFunc(was.AsValueSlice(), entry.RawEquals) })
}

func TestEntriesAreThoseOfTheModel(t *testing.T) {
	forEachOperation(t, func(tr trial) bool {
		want := map[string]cty.Value{}
		for key, entries := range tr.model.entries {
			if want[key] = entries[0]; tr.grouped {
				want[key] = cty.TupleVal(entries)
			} else if len(entries) > 1 {
				tr.model.collided = true
			}
		}
		got, faults := tr.call(tr.data)
		switch text := faults.String(); {
		case tr.model.failed:
			if !faults.Any() {
				tr.Fatal("want a fault")
			}
		case tr.model.collided:
			if !strings.Contains(text, "two entries have the key") && !strings.Contains(text, "two elements have the name") {
				tr.Fatal("want a collision")
			}
		case faults.Any() || !got.RawEquals(cty.ObjectVal(want)):
			tr.Fatalf("want %s", hcltest.Show(cty.ObjectVal(want)))
		}
		return !faults.Any() && len(want) > 0
	})
}

var (
	placeStep = regexp.MustCompile(`\.([A-Za-z_][\w-]*)|\[("(?:[^"\\]|\\.)*")\]|\[(\d+)\]`)
	place     = regexp.MustCompile(`\b(input|dimensions|nodes|requests|roles|networks)((?:` + placeStep.String() + `)+)`)
)

func TestErrorsNamePlacesThatExist(t *testing.T) {
	forEachOperation(t, func(tr trial) bool {
		data, _ := tr.masked(func(*cell) bool { return true }, 40)
		_, faults := tr.call(data)
		places := place.FindAllStringSubmatch(faults.String(), -1)
		for _, found := range places {
			i := slices.IndexFunc(tr.op.Params, func(p ops.Param) bool { return p.Name == found[1] })
			if i < 0 || !exists(data[i], placeStep.FindAllStringSubmatch(found[2], -1)) {
				tr.Fatalf("there is no %s", found[0])
			}
		}
		return len(places) > 0
	})
}

func exists(v cty.Value, steps [][]string) bool {
	if len(steps) == 0 {
		return true
	}
	if !v.IsKnown() || v.IsNull() || !v.CanIterateElements() {
		return false
	}
	if index, err := strconv.Atoi(steps[0][3]); err == nil {
		return !mapLike(v) && index < v.LengthInt() && exists(v.AsValueSlice()[index], steps[1:])
	}
	name := steps[0][1]
	if name == "" {
		name, _ = strconv.Unquote(steps[0][2])
	}
	if v.Type().IsSetType() {
		return len(steps) == 1 && slices.ContainsFunc(v.AsValueSlice(), cty.StringVal(name).RawEquals)
	}
	if !mapLike(v) {
		return false
	}
	inner, has := v.AsValueMap()[name]
	return has && exists(inner, steps[1:])
}
