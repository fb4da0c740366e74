package allocate

import (
	"fmt"
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// A ProviderRename is an entry of the provider's own renamed setting. Every allocation is shown all of them, so
// an entry counts only where its old key holds this value.
type ProviderRename[V comparable] struct {
	From, To string
	Holding  V
}

// rename gives the ledger as it would be if each renamed key had always had its new name. The allocators
// therefore know nothing of renames.
//
// An entry acts only when its old key has an assignment and has left the configuration, and its new key is in
// the configuration and has none. That is true of one apply alone, so entries can stay.
func (c Config[V]) rename(prior Ledger[V], keys keySet, r *Report) Ledger[V] {
	gone := prior.missingFrom(keys)
	if c.Unknown.has(kinds.Renamed) {
		r.faults.Add(cannotTell(kinds.Renamed, gone))
		return prior
	}
	if c.Unknown.ProviderRenames && len(gone) > 0 {
		r.faults.Add(fault.In(kinds.Renamed, "the provider's renamed setting is not known until apply, "+
			"so the plan cannot tell what becomes of %s. "+
			applyFirst+".", fault.Quoted(gone), "it"))
		return prior
	}

	run := newRenameRun(c, prior, keys, r.faults)
	for _, old := range gone {
		run.handOver(old)
	}
	run.undoReverted()
	r.warn(kinds.Renamed, "No rename", append(run.notTakenOver(gone), run.blockedByPins()...),
		"These keys are in renamed, but no key takes over from them:",
		"If a rename is meant, correct the names before you apply.")
	return prior.withNames(run.newNames)
}

// A renameRun works out which keys take over from which, in one plan.
type renameRun[V comparable] struct {
	Config[V]
	prior  Ledger[V]
	keys   keySet
	faults *fault.List
	// configured follows the allocation's own entries.
	configured renameChains
	// byProvider gives the new names that the provider's entries have for a key that holds a value.
	byProvider map[assignment[V]][]string
	// newNames and oldNames are the renames that act, by old key and by new key.
	newNames, oldNames map[string]string
}

// An assignment is a key with the value that it has.
type assignment[V comparable] struct {
	key   string
	value V
}

func newRenameRun[V comparable](c Config[V], prior Ledger[V], keys keySet, faults *fault.List) *renameRun[V] {
	run := &renameRun[V]{
		Config:     c,
		prior:      prior,
		keys:       keys,
		faults:     faults,
		byProvider: map[assignment[V]][]string{},
		newNames:   map[string]string{},
		oldNames:   map[string]string{},
	}
	run.configured = newRenameChains(c.Renamed, run.isInUse)
	for _, entry := range c.ProviderRenames {
		from := assignment[V]{entry.From, entry.Holding}
		run.byProvider[from] = append(run.byProvider[from], entry.To)
	}
	return run
}

// isInUse reports whether a name is a key's, before this change or after it.
func (run *renameRun[V]) isInUse(name string) bool {
	return run.keys[name] || has(run.prior.Assigned, name)
}

// isNew reports whether a key is in the configuration and has no assignment, so that it can take one over.
func (run *renameRun[V]) isNew(key string) bool {
	return run.keys[key] && !has(run.prior.Assigned, key)
}

// newKeysFor gives the names at which the entries for a key end, whether or not they can take over from it.
// The allocation has one entry for a key at most. The provider may have several, each meant for another allocation
// in which the key holds the same value, so its entries are followed along every branch.
func (run *renameRun[V]) newKeysFor(old string) []string {
	var newKeys []string
	if name, isRenamed := run.Renamed[old]; isRenamed {
		newKeys = append(newKeys, run.configured.follow(name))
	}
	value := run.prior.Assigned[old]
	passed := []string{old}
	for i := 0; i < len(passed); i++ {
		for _, name := range run.byProvider[assignment[V]{passed[i], value}] {
			renamedAgain := !run.isInUse(name) && len(run.byProvider[assignment[V]{name, value}]) > 0
			if !renamedAgain {
				newKeys = append(newKeys, run.configured.follow(name))
			} else if !slices.Contains(passed, name) {
				passed = append(passed, name)
			}
		}
	}
	slices.Sort(newKeys)
	return slices.Compact(newKeys)
}

// handOver passes the assignment of a key that has left to its new key, if it has one.
func (run *renameRun[V]) handOver(old string) {
	newKeys := slices.DeleteFunc(run.newKeysFor(old), func(newKey string) bool { return !run.isNew(newKey) })
	switch {
	case len(newKeys) == 0:
	case len(newKeys) > 1:
		run.faults.Add(fault.In(kinds.Renamed, "%q is renamed to %s, and only one can take over from it. "+
			"Keep one entry for it, in the allocation's renamed or in the provider's.", old, fault.Quoted(newKeys)))
	case has(run.oldNames, newKeys[0]):
		run.faults.Add(fault.In(kinds.Renamed, "%q and %q are both renamed to %q, which can take over from only one. "+
			"Take the other out of renamed, or give it a name of its own.", run.oldNames[newKeys[0]], old, newKeys[0]))
	default:
		run.newNames[old] = newKeys[0]
		run.oldNames[newKeys[0]] = old
	}
}

// undoReverted gives an old key its assignment back when the edit that renamed it has been reverted: the entry
// is in the state alone, the old key is back, and the new key has left. What the configuration says comes first.
//
// So going from keys = ["b"] with renamed = { a = "b" } back to keys = ["a"] acts as renamed = { b = "a" } would.
func (run *renameRun[V]) undoReverted() {
	applied := newRenameChains(run.prior.Renamed, run.isInUse)
	returning := map[string][]string{} // the old keys that are back, by the key that has their assignment
	for _, old := range slices.Sorted(maps.Keys(run.prior.Renamed)) {
		entryIsGone := run.Renamed[old] != run.prior.Renamed[old]
		isBack := run.isNew(old) && !has(run.oldNames, old) // and no entry has given it an assignment
		if !entryIsGone || !isBack {
			continue
		}
		newKey := applied.follow(run.prior.Renamed[old])
		hasLeft := has(run.prior.Assigned, newKey) && !run.keys[newKey]
		if hasLeft && !has(run.newNames, newKey) {
			returning[newKey] = append(returning[newKey], old)
		}
	}
	for _, newKey := range slices.Sorted(maps.Keys(returning)) {
		olds := returning[newKey]
		if len(olds) > 1 {
			run.faults.Add(fault.In(kinds.Renamed, "%s were each renamed to %q and are back, "+
				"and only one can take over from it. "+
				"Say which, with an entry such as %s = %s.",
				fault.Quoted(olds), newKey, fault.Literal(newKey), fault.Literal(olds[0])))
		}
		run.newNames[newKey] = olds[0]
	}
}

// notTakenOver finds the keys that have an entry, and give up their assignment all the same.
func (run *renameRun[V]) notTakenOver(gone []string) (notes []note) {
	for _, old := range gone {
		newKeys := run.newKeysFor(old)
		if len(newKeys) == 0 || has(run.newNames, old) {
			continue
		}
		reason := fmt.Sprintf("%q is not one of the keys", newKeys[0])
		if run.keys[newKeys[0]] {
			reason = fmt.Sprintf("%q already has %v", newKeys[0], run.prior.Assigned[newKeys[0]])
		}
		notes = append(notes, note{old, fmt.Sprintf("gives up %v: %s", run.prior.Assigned[old], reason)})
	}
	return notes
}

// blockedByPins finds the renames that fail only because the old key's pin has been left behind, while the new key
// is about to be given something else.
func (run *renameRun[V]) blockedByPins() (notes []note) {
	_, list := run.Request.Listed()
	listed := setOf(list)
	for _, old := range slices.Sorted(maps.Keys(run.Request.Pins())) {
		was, exists := run.prior.Assigned[old]
		if !exists || listed[old] {
			continue
		}
		newKeys := run.newKeysFor(old)
		if i := slices.IndexFunc(newKeys, run.isNew); i >= 0 {
			notes = append(notes, note{old, fmt.Sprintf("is still in pinned, so %q does not get its %v",
				newKeys[i], was)})
		}
	}
	return notes
}
