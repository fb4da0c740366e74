package allocate

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// growAndReturn serves the keys that have a claim to a particular block: those that can grow where they are, and
// then those that return to a block which they gave up. It gives the keys that still wait, and for each key that
// may have to move in order to grow, what is in its way.
func (run *subnetRun) growAndReturn(keys []string) (waiting []string, obstaclesOf map[string]string) {
	keys = unserved(keys, func(key string) bool { return run.grow(key, free) })

	obstaclesOf = map[string]string{}
	releasedBy := run.prior.releasedBy()
	keys = unserved(keys, func(key string) bool {
		if run.mustGrowInPlace(key) {
			return false
		}
		if run.isGrowing(key) {
			obstaclesOf[key] = run.obstacles(key, free)
		}
		return run.takeBack(key, releasedBy[key])
	})

	for _, key := range keys {
		if !run.mustGrowInPlace(key) {
			waiting = append(waiting, key)
			continue
		}
		if grown := run.grow(key, released); !grown {
			run.faults.Add(fault.At(fault.Root("prefix_lengths").Key(key), "is %d, but %q cannot grow from %s where "+
				"it is: %s. "+
				"Keep its size, make room in an earlier apply, or let it move with a pin or with allow_move = true.",
				run.Lengths[key], key, run.prior.Assigned[key], run.obstacles(key, released)))
		}
	}
	return waiting, obstaclesOf
}

// unserved tries to give each key in turn a block, and gives the keys for which that failed.
func unserved(keys []string, serve func(key string) bool) []string {
	return slices.DeleteFunc(keys, serve)
}

// isReaddressed reports whether an existing key has lost its range, and may have a block in another.
func (run *subnetRun) isReaddressed(key string) bool {
	return run.Readdress == ReaddressAllowed && !run.inRange.Holds(run.retained(key, run.prior.Assigned[key]))
}

// isGrowing reports whether a key that waits for a block has a smaller one that is still in range.
func (run *subnetRun) isGrowing(key string) bool {
	return has(run.prior.Assigned, key) && !run.isReaddressed(key)
}

// mustGrowInPlace reports whether a key that waits for a block may have only the one around its own.
func (run *subnetRun) mustGrowInPlace(key string) bool { return run.isGrowing(key) && !run.AllowMove }

// confinedTo gives the one range of several in which a key that waits for a block must find it, or the zero value.
// Ranges may be routed differently, so allow_move alone does not take a key from one to another.
func (run *subnetRun) confinedTo(key string) netip.Prefix {
	mayUseAnyRange := run.Readdress == ReaddressAllowed || !run.isGrowing(key)
	if len(run.ranges) == 1 || mayUseAnyRange {
		return netip.Prefix{}
	}
	ownRange, _ := run.inRange.Holder(run.prior.Assigned[key])
	return ownRange
}

// grow gives an existing key the block that encloses its own, if the rest of that has no use that is harder to
// take over than upTo. 10.0.1.0/24 as a /23 is 10.0.0.0/23: blocks are aligned, so one may grow downwards.
func (run *subnetRun) grow(key string, upTo useKind) bool {
	was, exists := run.prior.Assigned[key]
	if !exists || run.Lengths[key] >= was.Bits() {
		return false
	}
	return run.claim(key, cidrs.Resize(was, run.Lengths[key]), func(u use) bool { return u.kind <= upTo })
}

// takeBack gives a key a block that is all its own again. It may have given that up in several pieces.
func (run *subnetRun) takeBack(key string, pieces []netip.Prefix) bool {
	ownRange := run.confinedTo(key)
	for _, piece := range pieces {
		tooLarge := piece.Bits() < run.Lengths[key]
		elsewhere := ownRange.IsValid() && !cidrs.Holds(ownRange, piece)
		if tooLarge || elsewhere {
			continue
		}
		if run.claim(key, cidrs.Resize(piece, run.Lengths[key]), func(use) bool { return false }) {
			return true
		}
	}
	return false
}

// claim assigns a block of a range if the key itself gave up each part of it, or may have that part.
func (run *subnetRun) claim(key string, block netip.Prefix, mayHave func(use) bool) bool {
	_, obstructed := run.space.Find(block, func(u use) bool { return !u.givenUpBy(key) && !mayHave(u) })
	if obstructed || !run.inRange.Holds(block) {
		return false
	}
	run.assign(key, block)
	return true
}

// mostObstacles is how many neighbours a message names.
const mostObstacles = 5

// obstacles words why grow fails for a key.
func (run *subnetRun) obstacles(key string, upTo useKind) string {
	enclosing := cidrs.Resize(run.prior.Assigned[key], run.Lengths[key])
	if !run.inRange.Holds(enclosing) {
		return fmt.Sprintf("no range holds a /%d there", run.Lengths[key])
	}
	var neighbours []string
	for _, u := range run.space.Blocks(enclosing) {
		mayTake := u.kind <= upTo || u.givenUpBy(key)
		if mayTake || slices.Contains(neighbours, u.String()) {
			continue
		}
		if len(neighbours) == mostObstacles {
			neighbours = append(neighbours, "others")
			break
		}
		neighbours = append(neighbours, u.String())
	}
	asItIs := func(words string) string { return words }
	return fmt.Sprintf("%s would overlap %s", enclosing, fault.Series(neighbours, asItIs))
}

// warnMoved tells of the keys that could not grow where they were, and have moved.
func (run *subnetRun) warnMoved(obstaclesOf map[string]string) {
	var notes []note
	for _, key := range slices.Sorted(maps.Keys(obstaclesOf)) {
		if was, now := run.prior.Assigned[key], run.assigned[key]; !cidrs.Holds(now, was) {
			notes = append(notes, note{key, fmt.Sprintf("moves from %s to %s: %s", was, now, obstaclesOf[key])})
		}
	}
	run.warn("prefix_lengths", "A move to another block", notes,
		"These keys cannot grow where they are, and allow_move is true, so they lose their addresses:",
		"Take allow_move out to make this an error. headroom_bits leaves new keys room to grow.")
}
