package allocate

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A slotModel follows the manual's words, one value at a time.
type slotModel struct {
	list  string
	slots map[rune]int
	free  []int
	used  int
}

func (m *slotModel) apply(list string) (slots []int) {
	var vacated []int
	for _, value := range m.list {
		if !strings.ContainsRune(list, value) {
			vacated = append(vacated, m.slots[value])
		}
	}
	for _, value := range list {
		switch {
		case strings.ContainsRune(m.list, value):
		case len(vacated) > 0:
			m.slots[value], vacated = vacated[0], vacated[1:]
		case len(m.free) > 0:
			m.slots[value], m.free = m.free[0], m.free[1:]
		default:
			m.slots[value] = m.used
			m.used++
		}
		slots = append(slots, m.slots[value])
	}
	m.list, m.free = list, slices.Concat(vacated, m.free)
	return slots
}

func TestSlotsAgainstTheModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		model := slotModel{slots: map[rune]int{}}
		var ledger SlotLedger
		for range 20 {
			values := rapid.SliceOfNDistinct(rapid.SampledFrom([]rune("abcdefghijkl")), 0, 9, rapid.ID).Draw(t, "values")
			before, list := model.list, string(values)
			next := applySlots(ledger, list)
			if want := model.apply(list); !slices.Equal(next.Slots, want) || !slices.Equal(next.Free, model.free) {
				t.Fatalf("got %+v, and the model gives %v with %v free", next, want, model.free)
			}
			if again := applySlots(next, list); !slices.Equal(again.Slots, next.Slots) || !slices.Equal(again.Free, next.Free) {
				t.Fatalf("a second plan is not empty: %+v", again)
			}
			if reverted := applySlots(next, before); !slices.Equal(reverted.Slots, ledger.Slots) {
				t.Fatalf("reverting gives %+v, want %+v", reverted, ledger)
			}

			for i := range values {
				if draw(t, false, false, true) {
					values[i] = unknownText
				}
			}
			plan, f := PlanSlots(ledger, slotValuesOf(string(values)))
			if f == nil && !slotsAgree(plan, next) || f != nil && len(list) >= len(before) {
				t.Fatalf("%q plans %+v %s, and applies as %+v", string(values), plan, f, next)
			}
			ledger = next
		}
	})
}
