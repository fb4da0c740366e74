package allocate

import (
	"encoding/json"
	"strconv"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
)

// ImportSlots reads an import id, which is the JSON list of the slots in the order of the values. The engine prints
// an id, so it has no values in it.
func ImportSlots(id string) (SlotLedger, *fault.List) {
	ledger := SlotLedger{Imported: true}
	faults := &fault.List{}
	var texts []json.Number
	if err := json.Unmarshal([]byte(id), &texts); err != nil || texts == nil {
		faults.Add(fault.In(ImportID, "the import id is not a JSON list of slots. "+
			"Write the slot of each element of values, in order, such as [2,0,1], and not the values themselves."))
		return ledger, faults
	}
	if faults.Add(limit.Keys(ImportID, len(texts))) {
		return ledger, faults
	}
	read := SlotReader()
	for i, text := range texts {
		slot, f := read(fault.Root(ImportID).Index(i), text.String())
		faults.Add(f)
		ledger.Slots = append(ledger.Slots, slot)
	}
	return ledger, faults
}

// SlotReader gives a function that reads the slots of one ledger in turn. It refuses one that is malformed or repeated.
func SlotReader() func(place *fault.Place, text string) (int, *fault.Fault) {
	places := map[int]*fault.Place{}
	return func(place *fault.Place, text string) (int, *fault.Fault) {
		number, err := strconv.ParseUint(text, 10, 31) // It fits an int on every platform.
		slot := int(number)
		if err != nil || strconv.Itoa(slot) != text {
			return 0, fault.At(place, "is not a slot. Write a whole number from 0 up, such as 2.")
		}
		if other, repeated := places[slot]; repeated {
			return 0, fault.At(place, "is the slot %d, and so is %s. A slot has one value: correct one of them.", slot, other)
		}
		places[slot] = place
		return slot, nil
	}
}
