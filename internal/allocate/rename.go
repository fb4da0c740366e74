package allocate

import (
	"fmt"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

const renamed = "renamed"

// rename gives the ledger as it would be if each renamed key had always had its new name. The allocators
// therefore know nothing of renames.
//
// An entry acts only when its old key has an assignment and has left the configuration, and its new key is in
// the configuration and has none. That is true of one apply alone, so entries can stay.
func (c Config[V]) rename(prior Ledger[V], keys keySet, r *Report) Ledger[V] {
	gone := prior.missingFrom(keys)
	if c.Unknown.has(renamed) {
		r.faults.Add(undecided(renamed, gone))
		return prior
	}

	trail := trail{next: c.Renamed, ends: map[string]string{}, stops: func(key string) bool { return keys[key] || has(prior.Assigned, key) }}
	newNames, oldNames := map[string]string{}, map[string]string{}
	var idle []note
	for _, old := range gone {
		if !has(c.Renamed, old) {
			continue
		}
		switch heir, was := trail.follow(c.Renamed[old]), prior.Assigned[old]; {
		case !keys[heir]:
			idle = append(idle, note{old, fmt.Sprintf("gives up %v: %q is not one of the keys", was, heir)})
		case has(prior.Assigned, heir):
			idle = append(idle, note{old, fmt.Sprintf("gives up %v: %q already has %v", was, heir, prior.Assigned[heir])})
		case has(oldNames, heir):
			r.faults.Add(fault.In(renamed, "%q and %q are both renamed to %q, which can take over from only one. Take the other out of renamed, or give it a name of its own.", oldNames[heir], old, heir))
		default:
			newNames[old], oldNames[heir] = heir, old
		}
	}
	r.warn(renamed, "No rename", append(idle, c.heldByPins(prior, keys)...),
		"These keys are in renamed, but no key takes over from them:",
		"If a rename is meant, correct the names before you apply.")
	return prior.withNames(newNames)
}

// heldByPins finds the renames that fail only because the old key's pin has been left behind, while the new key
// is about to be given something else.
func (c Config[V]) heldByPins(prior Ledger[V], keys keySet) (notes []note) {
	if len(c.Renamed) == 0 {
		return nil
	}
	_, listed := c.Request.Listed()
	listed = slices.Sorted(slices.Values(listed))
	for _, old := range sortedKeys(c.Request.Pins()) {
		heir, isRenamed := c.Renamed[old]
		_, isListed := slices.BinarySearch(listed, old)
		if was, exists := prior.Assigned[old]; isRenamed && exists && !isListed && keys[heir] && !has(prior.Assigned, heir) {
			notes = append(notes, note{old, fmt.Sprintf("is still in pinned, so %q does not get its %v", heir, was)})
		}
	}
	return notes
}

// A trail follows renames from name to name. It remembers where each name led, so that many keys which lead into
// one long chain cost no more than the chain.
type trail struct {
	next  map[string]string
	stops func(key string) bool
	ends  map[string]string
}

// follow gives the first name that stops the trail. Where none does, it gives the last name, or one of a circle.
func (t trail) follow(key string) string {
	var passed []string
	for !t.stops(key) && has(t.next, key) {
		if end, seen := t.ends[key]; seen {
			key = end
			break
		}
		t.ends[key], passed = key, append(passed, key)
		key = t.next[key]
	}
	for _, name := range passed {
		t.ends[name] = key
	}
	return key
}

// withNames gives a copy of a ledger in which some keys have new names.
func (l Ledger[V]) withNames(newNames map[string]string) Ledger[V] {
	if len(newNames) == 0 {
		return l
	}
	name := func(key string) string {
		if newName, ok := newNames[key]; ok {
			return newName
		}
		return key
	}
	next := Ledger[V]{Assigned: make(map[string]V, len(l.Assigned)), Imported: l.Imported}
	for key, value := range l.Assigned {
		next.Assigned[name(key)] = value
	}
	for _, release := range l.Released {
		next.Released = append(next.Released, Release[V]{name(release.Key), release.Value})
	}
	for _, key := range l.Order {
		next.Order = append(next.Order, name(key))
	}
	return next
}
