package judge

import (
	"fmt"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/adopt"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
)

const runMoves = "Run stablekeys moves, which writes the blocks that keep them."

// rekeyed finds the deleted objects that this plan alone proves to be created ones.
func rekeyed(r *review) []Finding {
	var found []Finding
	for from, to := range r.Added() {
		problem := fmt.Sprintf("%s, and made again as %s", fate(from), to.Name)
		if facts.CrossesProviders(from, to) {
			const cure = "No move takes an object to another region or account. Give the new block the provider that the object has."
			found = append(found, newFinding(OtherProvider, from, to.Name, problem+" through another provider configuration", cure))
		} else {
			found = append(found, newFinding(Rekeyed, from, to.Name, problem, runMoves))
		}
	}
	return found
}

// rekeyedInAllocations finds the allocations that would give a renamed key something new.
func rekeyedInAllocations(r *review) []Finding {
	var found []Finding
	renames, secret := adopt.Renames(r.Pairing, nil)
	for _, key := range renames {
		problem := fmt.Sprintf("gives up what %q has, which is now called %q", key.From, key.To)
		found = append(found, newFinding(Rekeyed, r.Facts.Named(key.Allocation), "", problem, runMoves))
	}
	for _, o := range secret {
		const problem = "gives up what some renamed keys have, and has a sensitive argument"
		found = append(found, newFinding(Reallocated, o, "", problem, "List those keys in the allocation's own renamed."))
	}
	return found
}
