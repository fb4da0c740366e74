package allocate

import (
	"fmt"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

const allowReaddress = "allow_readdress"

// A ranged request gives out addresses, and can let keys follow their network to a new range.
type ranged[V comparable] interface {
	Readdressing() (allowed bool, rangeArguments []string)
	Stranded(prior Ledger[V]) keySet
}

// adrift gives the existing keys that allow_readdress lets a preview treat as new: all of them while a range is
// unknown, and otherwise those that no range holds.
func (c Config[V]) adrift(prior Ledger[V], keys keySet, faults *fault.List) keySet {
	request, ok := c.Request.(ranged[V])
	if !ok || prior.Imported { // The first apply after an import moves nothing, or fails.
		return nil
	}
	allowed, rangeArguments := request.Readdressing()
	if !allowed && !c.Unknown.has(allowReaddress) {
		return nil
	}
	adrift := keys
	if !slices.ContainsFunc(rangeArguments, c.Unknown.has) {
		adrift = request.Stranded(prior)
	}
	if allowed {
		return adrift
	}
	pins := c.Request.Pins()
	faults.Add(undecided(allowReaddress, slices.DeleteFunc(sortedKeys(prior.Assigned), func(key string) bool {
		return !keys[key] || !adrift[key] || has(pins, key)
	})))
	return nil
}

// warnReaddressed tells of the keys that allow_readdress has moved.
func warnReaddressed[V comparable](r *Report, keys []string, was, now map[string]V) {
	notes := make([]note, len(keys))
	for i, key := range keys {
		notes[i] = note{key, fmt.Sprintf("moves from %v to %v", was[key], now[key])}
	}
	r.warn(allowReaddress, "New addresses", notes,
		"No range holds these keys any longer, and allow_readdress is true. Whatever uses them may be replaced:",
		"If that is not meant, put the range back before you apply.")
}
