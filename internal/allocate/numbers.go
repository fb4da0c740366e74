package allocate

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// MaxNumber bounds a range's ends and its step, either side of zero, so that no sum of them overflows.
const MaxNumber = 1_000_000_000_000_000_000

// Numbers reads the numbers of a number allocation.
var Numbers = ValueType[int64]{`{"ssh":110}`, ParseNumber, distinct[int64]}

// A NumberRequest asks for numbers of a range. Its keys differ, Min is at most Max, and Step is positive.
type NumberRequest struct {
	Keys           []string
	Min, Max, Step int64
	Pinned         map[string]int64
	Ordered        bool
}

// Listed implements Request.
func (req NumberRequest) Listed() (string, []string) { return "keys", req.Keys }

// Pins implements Request.
func (req NumberRequest) Pins() map[string]int64 { return req.Pinned }

// CheckPins implements Request.
func (req NumberRequest) CheckPins(faults *fault.List) { checkPinsDiffer(req.Pinned, faults) }

// MayMove implements Request.
func (req NumberRequest) MayMove(prior Ledger[int64], _ Unknown) []MoveReason {
	if key, found := req.reordered(prior); found {
		return []MoveReason{{key, "is moved in the list"}}
	}
	return nil
}

// numberRun is one answer to a request, while it is being worked out.
type numberRun struct {
	NumberRequest
	prior    Ledger[int64]
	faults   *fault.List
	assigned map[string]int64
	pool     pool[int64]
	// unavailable is the pool's set of that name in order, for questions about the room between two numbers.
	unavailable takenNumbers
}

// Allocate implements Request.
func (req NumberRequest) Allocate(prior Ledger[int64], r *Report) Ledger[int64] {
	run := &numberRun{
		NumberRequest: req,
		prior:         prior,
		faults:        r.faults,
		assigned:      map[string]int64{},
		pool:          newPool(prior, req.Pinned),
	}
	_, reordered := req.reordered(prior)
	run.keep(reordered)
	if r.faults.Any() {
		return prior
	}
	if !req.Ordered {
		run.placeAnywhere()
		return run.pool.ledger(run.assigned)
	}
	run.unavailable = newTakenNumbers(slices.Collect(maps.Keys(run.pool.unavailable)))
	run.placeInOrder(reordered)
	next := run.pool.ledger(run.assigned)
	next.Order = req.Keys
	return next
}

func (run *numberRun) inRange(number int64) bool { return run.Min <= number && number <= run.Max }

// existing gives the number that an unpinned key had before this change.
func (run *numberRun) existing(key string) (int64, bool) {
	number, exists := run.prior.Assigned[key]
	return number, exists && !has(run.Pinned, key)
}

// keep assigns the pins, and what existing keys have. After a reordering those keys are left unassigned,
// since some of them must move.
func (run *numberRun) keep(reordered bool) {
	owners := map[int64]string{}
	listed := setOf(run.Keys)
	for _, key := range run.Keys {
		number, exists := run.existing(key)
		if !exists {
			continue
		}
		if !run.inRange(number) {
			argument := kinds.Max
			if number < run.Min {
				argument = kinds.Min
			}
			run.faults.Add(fault.In(argument, "the range from %d to %d does not hold %d, the number of %q. "+
				"Choose a range that does, or move the key with a pin.", run.Min, run.Max, number, key))
		}
		owners[number] = key
		if !reordered {
			run.assigned[key] = number
		}
	}
	for _, key := range slices.Sorted(maps.Keys(run.Pinned)) {
		number := run.Pinned[key]
		place := PinPlace(key)
		other, owned := owners[number]
		// In a reordering, a listed key's pin may push another key off its number.
		ownerGivesWay := listed[key] && !has(run.assigned, other)
		switch {
		case !run.inRange(number):
			run.faults.Add(fault.At(place, "is %d, which is outside the range from %d to %d. "+
				"Pin a number inside it, or widen the range.", number, run.Min, run.Max))
		case owned && !ownerGivesWay:
			run.faults.Add(fault.At(place, "is %d, which is the number of %q. "+
				"Pin another number, or move %[2]q with a pin of its own.", number, other))
		}
		run.assigned[key] = number
	}
}

// placeAnywhere numbers the new keys in steps from min. A key may return to a number that is off the steps.
func (run *numberRun) placeAnywhere() {
	steps := supply[int64]{
		all: func(yield func(int64) bool) {
			for number := run.Min; number <= run.Max; number += run.Step {
				if !yield(number) {
					return
				}
			}
		},
		has:         func(number int64) bool { return run.inRange(number) && (number-run.Min)%run.Step == 0 },
		mayReturnTo: run.inRange,
	}
	if left := run.pool.giveOut(run.assigned, run.Keys, steps); len(left) > 0 {
		f := fault.In("keys", "there is no room for %s: no number from %d to %d, in steps of %d, is free.",
			fault.Quoted(left), run.Min, run.Max, run.Step)
		run.faults.Add(run.pool.explainVacated(f, run.assigned, steps).And("Widen the range, or choose a smaller step."))
	}
}
