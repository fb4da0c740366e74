package allocate

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// MaxNumber bounds a range's ends and its step, either side of zero, so that no sum of them overflows.
const MaxNumber = 1_000_000_000_000_000_000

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

// Moves implements Request.
func (req NumberRequest) Moves(prior Ledger[int64], report func(key, how string)) {
	if key, found := req.reordered(prior); found {
		report(key, "moved in the list")
	}
}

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
		if position, was := positions[key]; was && position < last {
			return key, true
		} else if was {
			last = position
		}
	}
	return "", false
}

// numberRun is one answer to a request, while it is being worked out.
type numberRun struct {
	NumberRequest
	prior    Ledger[int64]
	faults   *fault.List
	assigned map[string]int64
	// barred are the pins and all that keys had before this change: what one gives up now may still be
	// live while the change is applied.
	barred holes
	// ages gives each released number that is not barred its index in the ledger's list.
	ages map[int64]int
}

// Allocate implements Request.
func (req NumberRequest) Allocate(prior Ledger[int64], faults *fault.List) Ledger[int64] {
	run := &numberRun{NumberRequest: req, prior: prior, faults: faults, assigned: map[string]int64{}, ages: map[int64]int{}}
	_, reordered := req.reordered(prior)
	if run.keep(reordered); faults.Any() {
		return prior
	}
	run.barred = newHoles(slices.Collect(maps.Values(prior.Assigned)), slices.Collect(maps.Values(req.Pinned)))
	for age, release := range prior.Released {
		if !run.barred.has(release.Value) {
			run.ages[release.Value] = age
		}
	}

	next := Ledger[int64]{Assigned: run.assigned}
	if req.Ordered {
		next.Order = req.Keys
		run.placeInOrder(reordered)
	} else {
		run.placeAnywhere()
	}
	taken := newHoles(slices.Collect(maps.Values(run.assigned)))
	next.Released = prior.releasesAfter(run.assigned, func(number int64) []int64 {
		if taken.has(number) {
			return nil
		}
		return []int64{number}
	})
	return next
}

func (run *numberRun) inRange(number int64) bool { return run.Min <= number && number <= run.Max }

// keep assigns the pins, and what existing keys have. After a reordering those keys are left unassigned,
// since some of them must move.
func (run *numberRun) keep(reordered bool) {
	owners, listed := map[int64]string{}, map[string]bool{}
	for _, key := range run.Keys {
		listed[key] = true
		number, exists := run.prior.Assigned[key]
		if _, pinned := run.Pinned[key]; pinned || !exists {
			continue
		}
		if !run.inRange(number) {
			argument := "max"
			if number < run.Min {
				argument = "min"
			}
			run.faults.Add(fault.In(argument, "the range from %d to %d does not hold %d, the number of %q. Choose a range that does, or move the key with a pin.", run.Min, run.Max, number, key))
		}
		if owners[number] = key; !reordered {
			run.assigned[key] = number
		}
	}
	for _, key := range sortedKeys(run.Pinned) {
		number, place := run.Pinned[key], fault.Root("pinned").Key(key)
		other, taken := owners[number]
		_, settled := run.assigned[other]
		switch {
		case !run.inRange(number):
			run.faults.Add(fault.At(place, "is %d, which is outside the range from %d to %d. Pin a number inside it, or widen the range.", number, run.Min, run.Max))
		case taken && (settled || !listed[key]):
			run.faults.Add(fault.At(place, "is %d, which is the number of %q. Pin another number, or move %[2]q with a pin of its own.", number, other))
		}
		owners[number], run.assigned[key] = key, number
	}
}

// placeAnywhere gives each new key its own number again, or else the lowest free step, or else the step
// that was released longest ago.
func (run *numberRun) placeAnywhere() {
	own, returned := run.prior.releasedBy(), map[int64]bool{}
	waiting := slices.DeleteFunc(slices.Sorted(slices.Values(run.Keys)), func(key string) bool {
		if _, has := run.assigned[key]; has {
			return true
		}
		number, found := run.takeBack(own[key], run.Min-1, run.Max+1)
		if found {
			run.assigned[key] = number
			returned[number] = true
		}
		return found
	})
	give := func(number int64) { run.assigned[waiting[0]], waiting = number, waiting[1:] }
	for number := run.Min; number <= run.Max && len(waiting) > 0; number += run.Step {
		if run.isFree(number) {
			give(number)
		}
	}
	for _, release := range run.prior.Released {
		_, usable := run.ages[release.Value]
		if len(waiting) > 0 && usable && !returned[release.Value] && run.inRange(release.Value) && (release.Value-run.Min)%run.Step == 0 {
			give(release.Value)
		}
	}
	if len(waiting) > 0 {
		run.faults.Add(run.noRoom(waiting))
	}
}

func (run *numberRun) isFree(number int64) bool {
	_, isReleased := run.ages[number]
	return !isReleased && !run.barred.has(number)
}

// takeBack finds the latest of a key's released numbers that is to be had between two others.
func (run *numberRun) takeBack(own []int64, above, below int64) (int64, bool) {
	for _, number := range own {
		if _, usable := run.ages[number]; usable && above < number && number < below {
			return number, true
		}
	}
	return 0, false
}

func (run *numberRun) noRoom(keys []string) *fault.Fault {
	f := fault.In("keys", "there is no room for %s: no number from %d to %d, in steps of %d, is free.", fault.Quoted(keys), run.Min, run.Max, run.Step)
	for _, key := range sortedKeys(run.prior.Assigned) {
		if number, has := run.assigned[key]; !has || number != run.prior.Assigned[key] {
			f = f.And("What this change gives up, such as the %d of %q, may still be in use while it is applied: apply that first, or hand it on with a pin.", run.prior.Assigned[key], key)
			break
		}
	}
	return f.And("Widen the range, or choose a smaller step.")
}
