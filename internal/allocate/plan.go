package allocate

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
)

// A Config is an allocation's arguments, as far as they are known.
type Config[V comparable] struct {
	Request Request[V]
	// Renamed maps old keys to new ones.
	Renamed map[string]string
	// ProviderRenames are the entries of the provider's setting that could be about this kind of allocation.
	ProviderRenames []ProviderRename[V]
	Unknown         Unknown
	// Null lists the required arguments that have no value. In place of each, the request has a bound that
	// holds everything, which is good for checking what keys have and never for placing one.
	Null []string
}

// A Request is the part of a Config that differs between allocations, such as a SubnetRequest. It leaves out
// whatever is unknown. ZoneRequest is the shortest to read.
type Request[V comparable] interface {
	// Listed gives the argument that lists the keys, and the keys in it.
	Listed() (argument string, keys []string)
	// Pins gives the pins that are known.
	Pins() map[string]V
	// CheckPins requires that the pins can all be met together. That needs no state, and no other argument.
	CheckPins(faults *fault.List)
	// MayMove gives the existing keys that may have to move for a reason other than a pin or a new range, such
	// as a new size. Where they go cannot be planned while any argument is unknown.
	MayMove(prior Ledger[V], unknown Unknown) []MoveReason
	// Allocate answers a request that has no unknown in it. Its result means nothing if it reports a fault.
	Allocate(prior Ledger[V], r *Report) Ledger[V]
}

// A MoveReason is why an existing key may have to move. Its Text follows the key in a sentence: "is resized".
type MoveReason struct{ Key, Text string }

// An Outcome is as much of the next ledger as is known.
type Outcome[V comparable] struct {
	Ledger[V]
	// Partial says that Released is unknown, and so is what the Pending keys get.
	Partial bool
	Pending []string
	// KeysUnknown says that not even the keys are known.
	KeysUnknown bool
	Warnings    []Warning
}

// A Report gathers what a plan has to tell the user.
type Report struct {
	faults   *fault.List
	warnings []Warning
}

// A keySet holds the keys that the result is to have: those that are listed, and those that are pinned.
type keySet = map[string]bool

// Plan answers a configuration. The outcome means nothing if there is a fault.
func Plan[V comparable](prior Ledger[V], config Config[V]) (Outcome[V], *fault.List) {
	r := &Report{faults: &fault.List{}}
	outcome := config.plan(prior, r)
	outcome.Renamed = config.Renamed
	outcome.Warnings = r.warnings
	return outcome, r.faults
}

// plan stops after the first stage that finds a fault, since later ones would only repeat it in other words.
func (c Config[V]) plan(prior Ledger[V], r *Report) Outcome[V] {
	listedIn, _ := c.Request.Listed()
	keys := c.keys()
	if r.faults.Add(limit.Keys(listedIn, len(keys))) {
		return Outcome[V]{}
	}
	c.Request.CheckPins(r.faults)
	if c.Unknown.KeySet != "" {
		r.faults.Add(cannotTell(c.Unknown.KeySet, slices.Sorted(maps.Keys(prior.Assigned))))
		return Outcome[V]{Partial: true, KeysUnknown: true}
	}

	c.checkPinSpelling(r.faults)
	prior = c.rename(prior, keys, r)
	if r.faults.Any() {
		return Outcome[V]{}
	}
	c.checkNulls(prior, keys, r.faults)
	if r.faults.Any() {
		return Outcome[V]{}
	}
	if prior.Imported {
		checkNoneDropped(prior, listedIn, keys, r.faults)
	}
	if len(c.Unknown.Arguments) > 0 {
		return c.planPartly(prior, keys, r)
	}
	next := c.Request.Allocate(prior, r)
	if prior.Imported && !r.faults.Any() {
		checkNoneChanged(prior, next, listedIn, r.faults)
	}
	return Outcome[V]{Ledger: next}
}

func (c Config[V]) keys() keySet {
	_, listed := c.Request.Listed()
	keys := make(keySet, len(listed))
	for _, key := range listed {
		keys[key] = true
	}
	for key := range c.Request.Pins() {
		keys[key] = true
	}
	for key := range c.Unknown.Keys {
		keys[key] = true
	}
	return keys
}

// checkNulls requires that no key needs an argument which is null. An import leaves every argument null, and
// ignore_changes then keeps it so.
func (c Config[V]) checkNulls(prior Ledger[V], keys keySet, faults *fault.List) {
	listedIn, _ := c.Request.Listed()
	for _, argument := range c.Null {
		needing := prior.missingFrom(keys)
		if argument != listedIn {
			needing = c.needingAPlace(prior, keys)
		}
		if len(needing) > 0 {
			faults.Add(fault.At(fault.Root(argument), "is null, and is needed for %s. "+
				"An import leaves it null, and ignore_changes keeps it so: "+
				"take %s out of ignore_changes for one apply.", fault.Quoted(needing), argument))
		}
	}
}

// needingAPlace gives the unpinned keys that are new or may have to move.
func (c Config[V]) needingAPlace(prior Ledger[V], keys keySet) []string {
	moving := keySet{}
	for _, reason := range c.Request.MayMove(prior, c.Unknown) {
		moving[reason.Key] = true
	}
	pins := c.Request.Pins()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(keys)), func(key string) bool {
		hasPlace := has(prior.Assigned, key) || has(pins, key)
		return hasPlace && !moving[key]
	})
}
