package properties

import (
	"maps"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/seeded"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(1000) // The heap is small, and nearly all of it is garbage.
	seeded.Main(m, 400)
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
	forOperations(t, hasScenario, func(tr trial) bool {
		full, faults := tr.call(tr.data)
		data, changed := tr.masked(func(*cell) bool { return true }, pick(tr.gen, 4, 12, 40, 40))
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
	case !early.IsKnown() && ty == cty.String && !late.IsNull():
		return strings.HasPrefix(late.AsString(), early.Range().StringPrefix())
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
		// What is taken out may be what another element names, or what kept a fault from counting.
		if m := tr.on(data).model; removing && faults.Any() && (m.failed || m.mayFail) {
			return false
		}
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

var collision = regexp.MustCompile(`two (entries|maps) have the key|two elements have the name|two keys get the name`)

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
		case tr.model.mayFail && faults.Any():
		case tr.model.collided:
			if !collision.MatchString(text) {
				tr.Fatal("want a collision")
			}
		case faults.Any() || !got.RawEquals(cty.ObjectVal(want)):
			tr.Fatalf("want %s", hcltest.Show(cty.ObjectVal(want)))
		}
		return !faults.Any() && len(want) > 0
	})
}

func TestOrderedKeysAreThoseOfTheModelInItsOrder(t *testing.T) {
	forOperations(t, func(op *ops.Operation) bool { return op.Name == "ordered_keys" }, func(tr trial) bool {
		want := sequenceOf(stringsOf(tr.model.order).AsValueSlice(), true, false)
		if tr.model.order == nil {
			want = cty.ListValEmpty(cty.String)
		}
		got, faults := tr.call(tr.data)
		switch {
		case tr.model.failed || len(tr.model.order) > len(tr.model.entries):
			if !faults.Any() {
				tr.Fatal("want a fault")
			}
		case tr.model.mayFail && faults.Any():
		case faults.Any() || !got.RawEquals(want):
			tr.Fatalf("want %s", hcltest.Show(want))
		}
		return !faults.Any() && !slices.IsSorted(tr.model.order)
	})
}
