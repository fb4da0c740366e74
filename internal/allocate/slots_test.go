package allocate

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// unknownText stands for an unknown in these tests' lists, which have one letter for each value.
const unknownText = '?'

func slotValuesOf(list string) (values []SlotValue) {
	for _, letter := range list {
		if letter == unknownText {
			values = append(values, SlotValue{Unknown: true})
		} else {
			values = append(values, SlotValue{Text: string(letter)})
		}
	}
	return values
}

// applySlots gives the ledger after a list that is wholly known. That can fail only at a limit or after an import.
func applySlots(prior SlotLedger, list string) SlotLedger {
	outcome, f := PlanSlots(prior, slotValuesOf(list))
	if f != nil || len(outcome.Pending) > 0 {
		panic(fmt.Sprintf("%+v and then %q gives %+v %s", prior, list, outcome, f))
	}
	return SlotLedger{Values: strings.Split(list, ""), Slots: outcome.Slots, Free: outcome.Free}
}

// slotsAfter applies lists in turn, and spells the plan of the last: each slot with its index, and then the free slots.
func slotsAfter(ledger SlotLedger, lists ...string) string {
	last := len(lists) - 1
	for _, list := range lists[:last] {
		ledger = applySlots(ledger, list)
	}
	outcome, f := PlanSlots(ledger, slotValuesOf(lists[last]))
	if f != nil {
		return f.String()
	}
	indexes := map[int]string{}
	for index, slot := range outcome.Slots {
		if indexes[slot] = fmt.Sprint(index); outcome.Pending[slot] {
			indexes[slot] = "?"
		}
	}
	return fmt.Sprint(indexes, outcome.Free)
}

func TestSlotRules(t *testing.T) {
	for rule, c := range map[string]struct{ lists, want string }{
		"the first slots are the positions":              {"c?a", "map[0:0 1:1 2:2] []"},
		"a new first value moves no other":               {"bc ?bc", "map[0:1 1:2 2:0] []"},
		"nor does a new order":                           {"abc cab", "map[0:1 1:2 2:0] []"},
		"vacated slots go as their values stood":         {"abc cba xby", "map[0:2 1:1 2:0] []"},
		"those left over are freed, ahead of the others": {"abcd abd d", "map[3:0] [0 1 2]"},
		"vacated, then free, then unused":                {"abc bc cxyz", "map[0:2 1:1 2:0 3:3] []"},
		"an unknown may be the value that left":          {"abc x?bc", "map[0:? 1:2 2:3 3:?] []"},
		"every value may be unknown":                     {"abc ???", "map[0:? 1:? 2:?] []"},
		"but then the list may not shrink":               {"abc ?c", "add or replace values first, and remove the others afterwards. To destroy, add -refresh=false."},
	} {
		expect(t, rule, slotsAfter(SlotLedger{}, strings.Fields(c.lists)...), c.want)
	}
	expect(t, "past the limit", slotsAfter(SlotLedger{}, strings.Repeat("?", 10_001)), "10,001 keys, and the limit is 10,000")
}

func TestImportingSlots(t *testing.T) {
	imported := func(id string, lists ...string) string {
		ledger, faults := ImportSlots(id)
		if faults.Any() {
			return faults.String()
		}
		return slotsAfter(ledger, lists...)
	}
	expect(t, "the first list takes the slots, unknown or not", imported(`[2, "0", 1]`, "a?c"), "map[0:1 1:2 2:0] []")
	expect(t, "gaps are filled later", imported("[3,0]", "ab", "abxyz"), "map[0:1 1:2 2:3 3:0 4:4] []")
	expect(t, "an empty list", imported("[]", ""), "map[] []")
	expect(t, "another length", imported("[1,0]", "abc"), "values has the length 3, and the import id has the length 2")
	for id, want := range map[string]string{
		`["s3cret"]`: "not a JSON list of slots", `{"0":1}`: "not a JSON list", "null": "not a JSON list", "[0] 1": "not a JSON list",
		"[0,-1]": "id[1] is not a slot", "[1.5]": "id[0] is not a slot", "[null]": "id[0] is not a slot", "[4294967296]": "id[0] is not a slot",
		"[1,0,1]": "id[2] is the slot 1, and so is id[0]",
	} {
		got := imported(id)
		if expect(t, id, got, want); strings.Contains(got, "s3cret") {
			t.Errorf("the fault quotes the id: %s", got)
		}
	}
}

// smallLists gives every list of up to four elements, in which only an unknown may repeat.
func smallLists(letters string) []string {
	lists := []string{""}
	for i := 0; i < len(lists) && len(lists[i]) < 4; i++ {
		for _, letter := range letters {
			if letter == unknownText || !strings.ContainsRune(lists[i], letter) {
				lists = append(lists, lists[i]+string(letter))
			}
		}
	}
	return lists
}

// smallLedgers gives every ledger that has used up to four slots: each order of them, cut in two at each point.
// The rules see only whether two values are equal, so one spelling of the values stands for all.
func smallLedgers() (ledgers []SlotLedger) {
	for _, order := range smallLists("0123") {
		var slots []int
		for _, digit := range order {
			slots = append(slots, int(digit-'0'))
		}
		if len(slots) > 0 && slices.Max(slots) >= len(slots) {
			continue
		}
		for count := range len(slots) + 1 {
			ledgers = append(ledgers, SlotLedger{Values: strings.Split("abcd"[:count], ""), Slots: slots[:count], Free: slots[count:]})
		}
	}
	return ledgers
}

// resolutions gives every way in which a list's unknowns can resolve: to each old value, or to one never seen.
func resolutions(list string) (resolved []string) {
	i := strings.IndexRune(list, unknownText)
	if i < 0 {
		return []string{list}
	}
	for _, letter := range "abcd" + string(rune('P'+i)) {
		if !strings.ContainsRune(list, letter) {
			resolved = append(resolved, resolutions(list[:i]+string(letter)+list[i+1:])...)
		}
	}
	return resolved
}

func TestEverySmallPlanAgreesWithEveryApply(t *testing.T) {
	t.Parallel()
	lists := smallLists("abcdx?")
	accepted, refused := 0, 0
	for _, ledger := range smallLedgers() {
		for _, list := range lists {
			plan, f := PlanSlots(ledger, slotValuesOf(list))
			if mustFail := strings.ContainsRune(list, unknownText) && len(list) < len(ledger.Values); mustFail != (f != nil) {
				t.Fatalf("%+v and then %q gives the fault %v", ledger, list, f)
			}
			if f != nil {
				refused++
				continue
			}
			accepted++
			for _, resolved := range resolutions(list) {
				if applied := applySlots(ledger, resolved); !slotsAgree(plan, applied) {
					t.Fatalf("%+v and then %q plans %+v, and applies as %+v", ledger, list, plan, applied)
				}
			}
		}
	}
	if accepted == 0 || refused == 0 {
		t.Errorf("%d plans were accepted and %d refused, and there should be some of each", accepted, refused)
	}
}

// slotsAgree reports whether an apply has the plan's slots, its free slots, and each index that the plan knew.
func slotsAgree(plan SlotOutcome, applied SlotLedger) bool {
	for index, slot := range plan.Slots {
		if !plan.Pending[slot] && applied.Slots[index] != slot {
			return false
		}
	}
	return maps.Equal(setOf(plan.Slots), setOf(applied.Slots)) && slices.Equal(plan.Free, applied.Free)
}

func TestRevertingEverySmallEditRestoresEverySlot(t *testing.T) {
	t.Parallel()
	lists := smallLists("abcdxyz")
	for _, ledger := range smallLedgers() {
		for _, list := range lists {
			reverted := applySlots(applySlots(ledger, list), strings.Join(ledger.Values, ""))
			if !slices.Equal(reverted.Slots, ledger.Slots) {
				t.Fatalf("%+v and then %q reverts to %+v", ledger, list, reverted)
			}
		}
	}
}
