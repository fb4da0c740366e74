package allocate

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// reordered finds a key that now follows one that it used to come before.
func (req NumberRequest) reordered(prior Ledger[int64]) (string, bool) {
	if !req.Ordered {
		return "", false
	}
	positions := make(map[string]int, len(prior.Order))
	for i, key := range prior.Order {
		positions[key] = i
	}
	last := -1
	for _, key := range req.Keys {
		position, wasListed := positions[key]
		if !wasListed {
			continue
		}
		if position < last {
			return key, true
		}
		last = position
	}
	return "", false
}

// keepAfterReordering lets existing keys keep their numbers, and reports whether as many do as the new order
// allows. If fewer do, a lack of room or a new pin would renumber keys that have not moved, so the plan must fail.
// It then keeps the most that are in order, from which the fault's pins are worked out.
//
// Say a, b, c and d have 1 to 4, and b and c change places. The order lets three keys keep their numbers, but then
// there is no number for the fourth. Renumbering d as well would make room, and nobody asked to move d.
func (run *numberRun) keepAfterReordering() bool {
	pins := run.numbered()
	var kept []numberAt
	for g := range gaps(pins) {
		kept = append(kept, run.leavingRoom(g, run.candidates(g, run.existing))...)
	}
	oldPins := slices.DeleteFunc(slices.Clone(pins), run.isNewNumber)
	enough := len(kept) == len(run.stillInOrder(oldPins))
	if !enough {
		kept = run.stillInOrder(pins)
	}
	run.assignAll(kept)
	return enough
}

// stillInOrder gives the most unpinned keys whose old numbers are in order with each other and with some pins.
func (run *numberRun) stillInOrder(pins []numberAt) (keys []numberAt) {
	for g := range gaps(pins) {
		keys = append(keys, longestRising(run.candidates(g, run.existing))...)
	}
	return keys
}

// isNewNumber reports whether the key at a position did not have this number. It is false for the ends of the list.
func (run *numberRun) isNewNumber(n numberAt) bool {
	if n.position < 0 || n.position == len(run.Keys) {
		return false
	}
	was, exists := run.prior.Assigned[run.Keys[n.position]]
	return !exists || was != n.number
}

// tooManyRenumbered is the fault of new pins that would renumber more keys than a reordering does by itself.
func (run *numberRun) tooManyRenumbered() *fault.Fault {
	var pinned, moved []string
	for position, key := range run.Keys {
		if pin, ok := run.Pinned[key]; ok && run.isNewNumber(numberAt{position, pin}) {
			pinned = append(pinned, key)
		}
	}
	numbers := run.renumbered()
	for _, position := range slices.Sorted(maps.Keys(numbers)) {
		moved = append(moved, run.Keys[position])
	}
	f := fault.In(kinds.Pinned, "what is pinned for %s takes or passes the number of another key. "+
		"That would renumber %s, which is more than the new order needs. "+
		"Pin a number that fits between its neighbours', or move the others too.",
		fault.Quoted(pinned), fault.Quoted(moved))
	return run.offerPins(f, numbers)
}
