package allocate

import (
	"fmt"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// growAndReturn serves the keys that have a claim to a particular block: those that can grow where they are, and
// then those that return to a block which they gave up. It gives the keys that still wait, and for each key that
// may have to move in order to grow, what is in its way.
func (run *subnetRun) growAndReturn(keys []string) (waiting []string, hemmedIn map[string]string) {
	keys = slices.DeleteFunc(keys, func(key string) bool { return run.grow(key, free) })
	own, hemmedIn := run.prior.releasedBy(), map[string]string{}
	keys = slices.DeleteFunc(keys, func(key string) bool {
		if run.mustStay(key) {
			return false
		}
		if has(run.prior.Assigned, key) && !run.isReaddressed(key) {
			hemmedIn[key] = run.obstacles(key, free)
		}
		return run.takeBack(key, own[key])
	})
	return slices.DeleteFunc(keys, func(key string) bool {
		if run.mustStay(key) && !run.grow(key, released) {
			run.faults.Add(fault.At(fault.Root("prefix_lengths").Key(key), "is %d, but %q cannot grow from %s where it is: %s. "+
				"Keep its size, make room in an earlier apply, or let it move with a pin or with allow_move = true.", run.Lengths[key], key, run.prior.Assigned[key], run.obstacles(key, released)))
		}
		return run.mustStay(key)
	}), hemmedIn
}

func (run *subnetRun) isReaddressed(key string) bool {
	return run.AllowReaddress && !run.inRange.Holds(run.retained(key, run.prior.Assigned[key]))
}

// mustStay reports whether a key that needs a larger block may have only the one around its own.
func (run *subnetRun) mustStay(key string) bool {
	return run.GrowInPlace && has(run.prior.Assigned, key) && !run.isReaddressed(key)
}

// grow gives an existing key the block that encloses its own, if the rest of that is no more used than worst.
func (run *subnetRun) grow(key string, worst useKind) bool {
	was, exists := run.prior.Assigned[key]
	return exists && run.Lengths[key] < was.Bits() && run.claim(key, cidrs.Resize(was, run.Lengths[key]), func(u use) bool { return u.kind <= worst })
}

// takeBack gives a key a block that is all its own again. It may have given that up in several pieces.
func (run *subnetRun) takeBack(key string, own []netip.Prefix) bool {
	return slices.ContainsFunc(own, func(piece netip.Prefix) bool {
		return run.Lengths[key] <= piece.Bits() && run.claim(key, cidrs.Resize(piece, run.Lengths[key]), func(use) bool { return false })
	})
}

// claim assigns a block of a range if the key itself gave up each part of it, or may have that part.
func (run *subnetRun) claim(key string, block netip.Prefix, mayHave func(use) bool) bool {
	_, barred := run.space.Find(block, func(u use) bool { return !u.givenUpBy(key) && !mayHave(u) })
	if barred || !run.inRange.Holds(block) {
		return false
	}
	run.assign(key, block)
	return true
}

// mostObstacles is how many neighbours a message names.
const mostObstacles = 5

// obstacles words why grow fails for a key.
func (run *subnetRun) obstacles(key string, worst useKind) string {
	enclosing := cidrs.Resize(run.prior.Assigned[key], run.Lengths[key])
	if !run.inRange.Holds(enclosing) {
		return fmt.Sprintf("no range holds a /%d there", run.Lengths[key])
	}
	var neighbours []string
	for _, u := range run.space.Blocks(enclosing) {
		if u.kind <= worst || u.givenUpBy(key) || slices.Contains(neighbours, u.String()) {
			continue
		}
		if len(neighbours) == mostObstacles {
			neighbours = append(neighbours, "others")
			break
		}
		neighbours = append(neighbours, u.String())
	}
	return fmt.Sprintf("%s would overlap %s", enclosing, fault.Series(neighbours, func(words string) string { return words }))
}

// warnMoved tells of the keys that could not grow where they were, and have moved.
func (run *subnetRun) warnMoved(hemmedIn map[string]string) {
	var notes []note
	for _, key := range sortedKeys(hemmedIn) {
		if was, now := run.prior.Assigned[key], run.assigned[key]; !cidrs.Holds(now, was) {
			notes = append(notes, note{key, fmt.Sprintf("moves from %s to %s: %s", was, now, hemmedIn[key])})
		}
	}
	run.warn("prefix_lengths", "A move to another block", notes,
		"These keys cannot grow where they are, so they lose their addresses:",
		"Set allow_move = false to make this an error. headroom_bits leaves new keys room to grow.")
}
