package allocate

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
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
func (run *numberRun) keepAfterReordering() bool {
	pins := run.anchors()
	var kept []anchor
	for from, to := range gaps(pins) {
		kept = append(kept, run.leavingRoom(from, run.wishes(from, to, run.existing), to)...)
	}
	enough := len(kept) == len(run.stillInOrder(run.unchanged(pins)))
	if !enough {
		kept = run.stillInOrder(pins)
	}
	run.grant(kept)
	return enough
}

// stillInOrder gives the most unpinned keys whose old numbers are in order with each other and with some anchors.
func (run *numberRun) stillInOrder(anchors []anchor) (keys []anchor) {
	for from, to := range gaps(anchors) {
		keys = append(keys, longestRise(run.wishes(from, to, run.existing))...)
	}
	return keys
}

// unchanged leaves out the anchors of keys whose number is new to them.
func (run *numberRun) unchanged(anchors []anchor) []anchor {
	return slices.DeleteFunc(slices.Clone(anchors), run.isNew)
}

// isNew reports whether an anchor is a key with a number that it did not have. The ends of the list are not.
func (run *numberRun) isNew(a anchor) bool {
	if a.position < 0 || a.position == len(run.Keys) {
		return false
	}
	was, exists := run.prior.Assigned[run.Keys[a.position]]
	return !exists || was != a.number
}

// displaced is the fault of new pins that would renumber more keys than a reordering does by itself.
func (run *numberRun) displaced() *fault.Fault {
	var pinned, moved []string
	for position, key := range run.Keys {
		if pin, ok := run.Pinned[key]; ok && run.isNew(anchor{position, pin}) {
			pinned = append(pinned, key)
		}
	}
	numbers := run.renumbered()
	for _, position := range slices.Sorted(maps.Keys(numbers)) {
		moved = append(moved, run.Keys[position])
	}
	f := fault.In("pinned", "what is pinned for %s takes or passes the number of another key. "+
		"That would renumber %s, which is more than the new order needs. "+
		"Pin a number that fits between its neighbours', or move the others too.",
		fault.Quoted(pinned), fault.Quoted(moved))
	return run.offer(f, numbers)
}
