// Package allocate gives keys subnets, addresses, numbers or zones, and gives values slots. It never moves what it
// has given.
//
// The allocators are pure: earlier assignments and a request go in, and assignments or faults come out.
// The engine plans again during apply and requires the same answer, so nothing here depends on map order.
//
// Start at Plan. It does what subnets, hosts, numbers and zones share: limits, renames, imports and unknowns. It
// leaves the choice of values to a Request, of which each has one in the file of its name. Slots have PlanSlots.
package allocate

import (
	"maps"
	"slices"
)

// A Ledger is all that an allocation remembers.
type Ledger[V comparable] struct {
	Assigned map[string]V
	// Released is what keys have given up and none has taken since, oldest first. What used it may have
	// outlived a failed or targeted apply, so it is the last to be given out again.
	Released []Release[V]
	// Order is the list of keys that the numbers were made to rise along, if there was one.
	Order []string
	// Renamed is the allocation's own renamed at the last apply, which shows when a rename has been reverted.
	Renamed map[string]string
	// Imported marks assignments that no configuration has confirmed yet.
	Imported bool
}

// A Release is something that a key gave up.
type Release[V comparable] struct {
	Key   string
	Value V
}

// keptReleases is how many releases are remembered, unless the last change gave up more.
const keptReleases = 100

// releasesAfter gives Released once the keys have these assignments. untaken gives what is left to
// remember of something that a key had: nothing if it has been taken, and for a block perhaps some pieces. Of a /23
// whose first half another key has taken, the second /24 is left.
func (l Ledger[V]) releasesAfter(assigned map[string]V, untaken func(key string, value V) []V) []Release[V] {
	var released []Release[V]
	release := func(key string, value V) {
		for _, rest := range untaken(key, value) {
			released = append(released, Release[V]{key, rest})
		}
	}
	for _, earlier := range l.Released {
		release(earlier.Key, earlier.Value)
	}
	if maps.Equal(l.Assigned, assigned) {
		return released // Entries are forgotten only with a change, or the plan after an apply would not be empty.
	}
	earlier := len(released)
	for _, key := range slices.Sorted(maps.Keys(l.Assigned)) {
		release(key, l.Assigned[key])
	}
	return released[min(earlier, max(0, len(released)-keptReleases)):]
}

// releasedBy gives the values that each key has given up, latest first.
func (l Ledger[V]) releasedBy() map[string][]V {
	own := map[string][]V{}
	for _, release := range slices.Backward(l.Released) {
		own[release.Key] = append(own[release.Key], release.Value)
	}
	return own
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

// missingFrom gives the keys that have an assignment and are not in a set, in bytewise order.
func (l Ledger[V]) missingFrom(keys keySet) (missing []string) {
	for key := range l.Assigned {
		if !keys[key] {
			missing = append(missing, key)
		}
	}
	slices.Sort(missing)
	return missing
}

func has[V any](m map[string]V, key string) bool {
	_, found := m[key]
	return found
}

func setOf[T comparable](elements []T) map[T]bool {
	set := make(map[T]bool, len(elements))
	for _, element := range elements {
		set[element] = true
	}
	return set
}
