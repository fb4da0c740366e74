package allocate

import (
	"iter"
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// A pool gives out values that are whole and belong to one key each: numbers, or addresses.
type pool[V comparable] struct {
	prior Ledger[V]
	// unavailable holds the pins, and all that keys had before this change: what one gives up now may still be
	// live while the change is applied.
	unavailable map[V]bool
	// releaseIndex gives each released value that can be had its index in the ledger's list, where the oldest is first.
	releaseIndex map[V]int
	releasedBy   map[string][]V
}

func newPool[V comparable](prior Ledger[V], pins map[string]V) pool[V] {
	p := pool[V]{prior: prior, unavailable: valueSet(prior.Assigned), releaseIndex: map[V]int{}, releasedBy: prior.releasedBy()}
	for _, pin := range pins {
		p.unavailable[pin] = true
	}
	for i, release := range prior.Released {
		if !p.unavailable[release.Value] {
			p.releaseIndex[release.Value] = i
		}
	}
	return p
}

func (p pool[V]) isReleased(value V) bool {
	_, released := p.releaseIndex[value]
	return released
}

// lastReleasedBy finds the latest value that a key released, of those that can be had and pass a test.
func (p pool[V]) lastReleasedBy(key string, test func(V) bool) (V, bool) {
	for _, value := range p.releasedBy[key] {
		if p.isReleased(value) && test(value) {
			return value, true
		}
	}
	var none V
	return none, false
}

// A supply says which values an allocator may give out.
type supply[V comparable] struct {
	// all gives the values for new keys, in the order in which they are used, and has says whether a value is one.
	all iter.Seq[V]
	has func(V) bool
	// mayReturnTo says whether a key may have a value again that it released.
	mayReturnTo func(V) bool
}

// giveOut gives each key that has no value yet its own again, or else the first free one, or else the one that was
// released longest ago. It goes in bytewise order, and gives the keys that are left over.
//
// So if a has released 1 of the numbers 1 to 3, the new keys x, y and z get 2, 3 and 1.
func (p pool[V]) giveOut(assigned map[string]V, keys []string, from supply[V]) (waiting []string) {
	returned := map[V]bool{}
	for _, key := range keys {
		if has(assigned, key) {
			continue
		}
		if value, found := p.lastReleasedBy(key, from.mayReturnTo); found {
			assigned[key] = value
			returned[value] = true
		} else {
			waiting = append(waiting, key)
		}
	}
	slices.Sort(waiting)
	giveToNext := func(value V) {
		assigned[waiting[0]] = value
		waiting = waiting[1:]
	}

	for value := range from.all {
		if len(waiting) == 0 {
			return nil
		}
		if !p.unavailable[value] && !p.isReleased(value) {
			giveToNext(value)
		}
	}
	for _, release := range p.prior.Released {
		if len(waiting) == 0 {
			return nil
		}
		stillReleased := p.isReleased(release.Value) && !returned[release.Value]
		if stillReleased && from.has(release.Value) {
			giveToNext(release.Value)
		}
	}
	return waiting
}

// explainVacated adds to a fault about room why a value that this change gives up was not used, if there is one.
func (p pool[V]) explainVacated(f *fault.Fault, assigned map[string]V, from supply[V]) *fault.Fault {
	inUse := valueSet(assigned)
	for _, key := range slices.Sorted(maps.Keys(p.prior.Assigned)) {
		if was := p.prior.Assigned[key]; !inUse[was] && from.has(was) {
			return f.And("What this change gives up, such as the %v of %q, may still be in use while it is applied: "+
				"apply that first, or hand it on with a pin.", was, key)
		}
	}
	return f
}

// ledger gives what there is to remember once the keys have these values.
func (p pool[V]) ledger(assigned map[string]V) Ledger[V] {
	inUse := valueSet(assigned)
	return Ledger[V]{Assigned: assigned, Released: p.prior.releasesAfter(assigned, func(_ string, value V) []V {
		if inUse[value] {
			return nil
		}
		return []V{value}
	})}
}

func valueSet[V comparable](assigned map[string]V) map[V]bool {
	values := make(map[V]bool, len(assigned))
	for _, value := range assigned {
		values[value] = true
	}
	return values
}
