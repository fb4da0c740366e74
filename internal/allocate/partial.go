package allocate

import (
	"fmt"
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// Unknown says what is missing from a request because it is not known yet. The zero value is nothing.
type Unknown struct {
	// Arguments are all that have an unknown in them.
	Arguments []string
	// KeySet is an argument that leaves it open which keys there are, such as an unknown list of keys.
	KeySet string
	// Keys gives, for each key whose size or pin is unknown, the argument that holds it.
	Keys map[string]string
	// ProviderRenames says that the provider's renamed setting has an unknown in it.
	ProviderRenames bool
}

func (u Unknown) has(argument string) bool { return slices.Contains(u.Arguments, argument) }

const applyFirst = "Apply what %s depends on first, with -target"

// cannotTell is the fault of an unknown argument that decides what becomes of some existing keys, if there are any.
func cannotTell(argument string, keys []string) *fault.Fault {
	if len(keys) == 0 {
		return nil
	}
	return fault.At(fault.Root(argument), "is not known until apply, "+
		"so the plan cannot tell what becomes of %s. "+applyFirst+".", fault.Quoted(keys), "it")
}

// cannotTellAfter is the fault of a change to an existing key whose result depends on an unknown.
func (u Unknown) cannotTellAfter(reason MoveReason) *fault.Fault {
	argument := u.Arguments[0]
	return fault.In(argument, "%q %s while %s is not known until apply, "+
		"so the plan cannot tell what it gets. "+applyFirst+", or make that change in a later apply.",
		reason.Key, reason.Text, argument, argument)
}

// planPartly answers a configuration that has an unknown in it. Existing and pinned assignments stay known.
//
// An assignment that turned unknown would replace whatever uses it, even if it came out the same, and a
// guess would end in an inconsistent plan. So where an existing one is not certain, that is a fault, unless
// allow_readdress has accepted it.
func (c Config[V]) planPartly(prior Ledger[V], keys keySet, r *Report) Outcome[V] {
	freeToMove := c.freeToMove(prior, keys, r.faults)
	for _, reason := range c.Request.MayMove(prior, c.Unknown) {
		if !freeToMove[reason.Key] {
			r.faults.Add(c.Unknown.cannotTellAfter(reason))
		}
	}

	outcome := Outcome[V]{Ledger: Ledger[V]{Assigned: map[string]V{}}, Partial: true}
	maps.Copy(outcome.Assigned, c.Request.Pins())
	var turningUnknown []note
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		pin, pinned := outcome.Assigned[key]
		was, exists := prior.Assigned[key]
		stays := exists && !freeToMove[key]
		pinnedElsewhere := pinned && pin != was
		switch {
		case stays && has(c.Unknown.Keys, key):
			place := fault.Root(c.Unknown.Keys[key]).Key(key)
			r.faults.Add(fault.At(place, "is not known until apply, so the plan cannot tell whether the key keeps %v. "+
				applyFirst+".", was, "it"))
		case stays && pinnedElsewhere:
			r.faults.Add(c.Unknown.cannotTellAfter(MoveReason{key, "is pinned anew"}))
		case stays:
			outcome.Assigned[key] = was
		case !pinned:
			outcome.Pending = append(outcome.Pending, key)
			if exists {
				turningUnknown = append(turningUnknown, note{key, fmt.Sprintf("has %v now", was)})
			}
		}
	}
	r.warn(kinds.AllowReaddress, "Addresses unknown until apply", turningUnknown,
		"allow_readdress is true, and the plan cannot tell where these keys will be. "+
			"Whatever uses them may be replaced, even if they come out the same:",
		fmt.Sprintf("To see their addresses in the plan, apply what %s depends on first, with -target.",
			c.Unknown.Arguments[0]))
	return outcome
}
