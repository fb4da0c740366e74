package allocate

import (
	"maps"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
)

// A Request is what a configuration asks of an allocation: a SubnetRequest or a NumberRequest.
type Request[V comparable] interface {
	// Listed gives the argument that lists the keys, and the keys in it.
	Listed() (argument string, keys []string)
	Pins() map[string]V
	// Moves reports the existing keys that the request resizes or reorders.
	Moves(prior Ledger[V], report func(key, how string))
	// Allocate answers a request that has no unknown in it.
	Allocate(prior Ledger[V], faults *fault.List) Ledger[V]
}

// Unknown says what is missing from a request because it is not known yet. The zero value is nothing.
type Unknown struct {
	// Argument is one that has an unknown in it.
	Argument string
	// KeySet is an argument that leaves in doubt which keys there are.
	KeySet string
	// Keys gives, for each key whose size or pin is unknown, the argument that holds it.
	Keys map[string]string
}

// An Outcome is as much of the next ledger as is known.
type Outcome[V comparable] struct {
	Ledger[V]
	// Partial: Released is unknown, and so is what the Pending keys get.
	Partial bool
	Pending []string
	// Open: not even the keys are known.
	Open bool
}

// Plan answers a request.
func Plan[V comparable](prior Ledger[V], request Request[V], unknown Unknown) (Outcome[V], *fault.List) {
	faults := &fault.List{}
	argument, listed := request.Listed()
	keys := map[string]bool{}
	for _, key := range listed {
		keys[key] = true
	}
	for key := range request.Pins() {
		keys[key] = true
	}
	for key := range unknown.Keys {
		keys[key] = true
	}
	if faults.Add(limit.Keys(argument, len(keys))) {
		return Outcome[V]{}, faults
	}
	if prior.Imported && unknown.KeySet == "" {
		for _, key := range sortedKeys(prior.Assigned) {
			if !keys[key] {
				faults.Add(fault.In(argument, "the import gave %q %v, and the configuration would drop it. Add the key to %s or pinned.", key, prior.Assigned[key], argument).And(redoImport))
			}
		}
	}
	if unknown.Argument != "" {
		return preview(prior, request, unknown, keys, faults), faults
	}

	next := request.Allocate(prior, faults)
	if prior.Imported && !faults.Any() {
		for _, key := range sortedKeys(prior.Assigned) {
			if was, now := prior.Assigned[key], next.Assigned[key]; was != now {
				faults.Add(fault.In(argument, "the import gave %q %v, and the configuration would change it to %v. Make its size or pin agree with what it has; a later apply can change it.", key, was, now).And(redoImport))
			}
		}
	}
	return Outcome[V]{Ledger: next}, faults
}

const redoImport = "If the import id was wrong, take the allocation out of the state if it is there (terraform state rm), and import it again."

// preview answers a request that has an unknown in it. Existing and pinned assignments stay known.
//
// An assignment that turned unknown would replace whatever uses it, even if it came out the same, and a
// guess would end in an inconsistent plan. So where an existing one is in doubt, that is a fault.
func preview[V comparable](prior Ledger[V], request Request[V], unknown Unknown, keys map[string]bool, faults *fault.List) Outcome[V] {
	const applyFirst = "Apply what %s depends on first, with -target"
	if unknown.KeySet != "" {
		if len(prior.Assigned) > 0 {
			faults.Add(fault.At(fault.Root(unknown.KeySet), "is not known until apply, so the plan cannot tell what becomes of %s. "+applyFirst+".",
				fault.Quoted(sortedKeys(prior.Assigned)), "it"))
		}
		return Outcome[V]{Partial: true, Open: true}
	}
	inDoubt := func(key, how string) {
		faults.Add(fault.In(unknown.Argument, "%q is %s while %s is not known until apply, so the plan cannot tell what it gets. "+applyFirst+", or make that change in a later apply.",
			key, how, unknown.Argument, unknown.Argument))
	}
	request.Moves(prior, inDoubt)

	outcome := Outcome[V]{Ledger: Ledger[V]{Assigned: map[string]V{}}, Partial: true}
	maps.Copy(outcome.Assigned, request.Pins())
	for _, key := range sortedKeys(keys) {
		pin, pinned := outcome.Assigned[key]
		switch was, exists := prior.Assigned[key]; {
		case exists && unknown.Keys[key] != "":
			faults.Add(fault.At(fault.Root(unknown.Keys[key]).Key(key), "is not known until apply, so the plan cannot tell whether the key keeps %v. "+applyFirst+".", was, "it"))
		case exists && pinned && pin != was:
			inDoubt(key, "pinned anew")
		case exists:
			outcome.Assigned[key] = was
		case !pinned:
			outcome.Pending = append(outcome.Pending, key)
		}
	}
	return outcome
}
