package allocate

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
)

// SlotValues is the argument of a slot allocation. Any of its values may be a secret, so no fault quotes one.
const SlotValues = "values"

// A SlotLedger is all that a slot allocation remembers. It holds no former value.
type SlotLedger struct {
	// Values is the list at the last apply, and Slots[i] is the slot of Values[i].
	Values []string
	Slots  []int
	// Free lists the slots that have been used and have no value now, in the order in which they are given out.
	Free []int
	// Imported marks slots whose values no configuration has told yet.
	Imported bool
}

// A SlotValue is an element of the list. Its Text means nothing if it is unknown.
type SlotValue struct {
	Text    string
	Unknown bool
}

// A SlotOutcome is as much of the next ledger as is known. Which slots there are, and which are free, always is.
type SlotOutcome struct {
	// Slots[i] is the slot of the i-th value, unless that slot is Pending.
	Slots []int
	Free  []int
	// Pending holds the slots that will have a value, though the plan cannot tell which.
	Pending map[int]bool
}

// PlanSlots gives a slot to each of some values, of which the known ones differ. The outcome means nothing if there
// is a fault.
//
// A value that has a slot keeps it. The others are new, and take first the slots that this change vacates, then the
// free ones, and then unused ones. Each goes in the order of the list, so that reverting an edit restores every slot.
//
// The engine plans again at apply, when an unknown may turn out to be the value of a slot that seemed vacated. That
// takes one from the new values and one from the vacated slots. So the same slots are filled either way, provided
// that none of the vacated ones is left over. From [a, b] to [?, b], the slots are 0 and 1 whatever the unknown is.
// From [a, b] to [?], the one that stays is 1 if the unknown is b, and otherwise 0.
func PlanSlots(prior SlotLedger, values []SlotValue) (SlotOutcome, *fault.Fault) {
	if f := limit.Keys(SlotValues, len(values)); f != nil {
		return SlotOutcome{}, f
	}
	if prior.Imported {
		return prior.planAfterImport(values)
	}
	slots, newcomers, vacated := prior.keep(values)
	mayNotHaveLeft := len(vacated) > 0 && slices.ContainsFunc(values, func(v SlotValue) bool { return v.Unknown })
	if mayNotHaveLeft && len(newcomers) < len(vacated) {
		return SlotOutcome{}, fault.At(fault.Root(SlotValues), "is shorter than it was, and has an element that is not "+
			"known until apply. That may be one of the values that seem to have left, so the plan cannot tell which "+
			"slots go. Make the change in two applies: add or replace values first, and remove the others afterwards. "+
			toDestroy)
	}

	offered := slices.Concat(vacated, prior.Free)
	offered = append(offered, prior.unused(len(newcomers)-len(offered))...)
	outcome := SlotOutcome{Slots: slots, Free: offered[len(newcomers):], Pending: map[int]bool{}}
	for n, index := range newcomers {
		outcome.Slots[index] = offered[n]
		if mayNotHaveLeft {
			outcome.Pending[offered[n]] = true
		}
	}
	return outcome, nil
}

const toDestroy = "To destroy, add -refresh=false."

// UnknownLength is the fault of a list that is unknown as a whole, so that no plan could tell its slots. The engine
// does not say why it is unknown, so the fault gives each cause, the most common first.
func UnknownLength() *fault.Fault {
	return fault.At(fault.Root(SlotValues), "is a list whose length is not known until apply, so the plan cannot tell "+
		"which slots there are.\n\n"+
		"A set that has an unknown in it has no known length. If the values come through a variable, "+
		"give it the type list(string), and pass them without toset().\n\n"+
		"compact(), distinct() and a condition on an unknown hide the length too: build the list without them.\n\n"+
		"If another resource decides the length, apply that first. Let that apply only add, and remove afterwards. "+
		toDestroy)
}

// keep gives each value that has a slot the same again. It also gives the indexes of the other values, and the
// slots that no known value keeps, in the order in which their values stood.
func (l SlotLedger) keep(values []SlotValue) (slots, newcomers, vacated []int) {
	unclaimed := make(map[string]int, len(l.Values))
	for index, text := range l.Values {
		unclaimed[text] = l.Slots[index]
	}
	slots = make([]int, len(values))
	for index, value := range values {
		if value.Unknown || !has(unclaimed, value.Text) {
			newcomers = append(newcomers, index)
			continue
		}
		slots[index] = unclaimed[value.Text]
		delete(unclaimed, value.Text)
	}
	for index, text := range l.Values {
		if has(unclaimed, text) {
			vacated = append(vacated, l.Slots[index])
		}
	}
	return slots, newcomers, vacated
}

// unused gives the lowest slots that have no value and are not free. An import may have left some between the others.
func (l SlotLedger) unused(count int) (slots []int) {
	used := setOf(slices.Concat(l.Slots, l.Free))
	for slot := 0; len(slots) < count; slot++ {
		if !used[slot] {
			slots = append(slots, slot)
		}
	}
	return slots
}

// planAfterImport takes the first list after an import as the one that the imported slots belong to.
func (l SlotLedger) planAfterImport(values []SlotValue) (SlotOutcome, *fault.Fault) {
	if len(values) != len(l.Slots) {
		return SlotOutcome{}, fault.At(fault.Root(SlotValues), "has the length %d, and the import id has the length %d. "+
			"The id gives the slot of each value, in order. Make the two agree; a later apply can change the list.",
			len(values), len(l.Slots)).And(redoImport)
	}
	return SlotOutcome{Slots: l.Slots, Free: l.Free}, nil
}
