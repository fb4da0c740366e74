package provider

import (
	"context"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

var listOfText = tftypes.List{ElementType: tftypes.String}

// slotLedgerOf reads the ledger in a state, which is null before the allocation is created. A state may have been
// edited by hand, so it is checked as an import id is.
func slotLedgerOf(state tftypes.Value) (allocate.SlotLedger, *fault.List) {
	var ledger allocate.SlotLedger
	faults := &fault.List{}
	if state.IsNull() {
		return ledger, faults
	}
	blame := func(f *fault.Fault) { faults.Add(stateFault(f, "slots, in the order of values,")) }
	stored := newArguments(state)
	for _, value := range stored.slotValues() {
		ledger.Values = append(ledger.Values, value.Text)
	}
	for _, f := range stored.faults.All() {
		blame(f)
	}
	ledger.Imported = stored.values[allocate.SlotValues].IsNull()

	read := allocate.SlotReader()
	slotsByIndex := map[string]int{}
	count := 0
	for text, index := range stored.elements(kinds.Slot.Result) {
		slot, f := read(fault.Root(kinds.Slot.Result).Key(text), text)
		blame(f)
		slotsByIndex[textOf(index)] = slot
		count++
	}
	if !ledger.Imported && count != len(ledger.Values) {
		blame(fault.At(fault.Root(kinds.Slot.Result), "has the length %d, and values has the length %d.",
			count, len(ledger.Values)))
	}
	for index := range count {
		slot, found := slotsByIndex[strconv.Itoa(index)]
		if !found {
			blame(fault.At(fault.Root(kinds.Slot.Result), "has no slot for the index %d.", index))
		}
		ledger.Slots = append(ledger.Slots, slot)
	}
	for i, v := range stored.list(kinds.Slot.Unused) {
		slot, f := read(fault.Root(kinds.Slot.Unused).Index(i), textOf(v))
		blame(f)
		ledger.Free = append(ledger.Free, slot)
	}
	return ledger, faults
}

// slotStateOf puts an outcome beside the list that it answers.
func slotStateOf(ctx context.Context, values tftypes.Value, outcome allocate.SlotOutcome) tftypes.Value {
	indexes := make(map[string]tftypes.Value, len(outcome.Slots))
	for index, slot := range outcome.Slots {
		if outcome.Pending[slot] {
			indexes[strconv.Itoa(slot)] = tftypes.NewValue(tftypes.Number, tftypes.UnknownValue)
		} else {
			indexes[strconv.Itoa(slot)] = numberValue(int64(index))
		}
	}
	free := make([]tftypes.Value, len(outcome.Free))
	for i, slot := range outcome.Free {
		free[i] = tftypes.NewValue(tftypes.String, strconv.Itoa(slot))
	}
	return tftypes.NewValue(slotSchema.Type().TerraformType(ctx), map[string]tftypes.Value{
		allocate.SlotValues: values,
		kinds.Slot.Result:   tftypes.NewValue(tftypes.Map{ElementType: tftypes.Number}, indexes),
		kinds.Slot.Unused:   tftypes.NewValue(listOfText, free),
	})
}
