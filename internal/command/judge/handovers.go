package judge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/rename"
)

// A Question is a deleted object, and the created ones that it may be.
type Question struct {
	Address    string      `json:"address"`
	Candidates []Candidate `json:"candidates"`
	More       bool        `json:"more_candidates"`
}

// Handovers gives the objects that are taken to be meant to go while another comes in their place, each with the
// --rename that would keep it. They are no findings: a team that is renamed looks just like one that leaves.
func Handovers(pairs *pairing.Pairing, verdict Verdict) []Question {
	judged := map[string]bool{}
	for _, f := range slices.Concat(verdict.Findings, verdict.Allowed) {
		judged[f.Address] = true
	}
	var all []Question
	for _, objects := range pairs.OpenTypes() {
		created := newAddressIndex(pairs.Leftovers(objects, facts.Created))
		for _, from := range pairs.Leftovers(objects, facts.Deleted) {
			if judged[from.Name] {
				continue
			}
			found := created.nearest(from).filter(func(to *facts.Object) bool { return pairs.IsFree(from, to) && takesItsPlace(from, to) })
			if len(found.objects) == 0 {
				continue
			}
			found = nearestOf(from, found)
			q := Question{Address: from.Name, More: found.more}
			for _, to := range found.objects {
				q.Candidates = append(q.Candidates, Candidate{To: to.Name, Flag: rename.WordFlag(from, to)})
			}
			all = append(all, q)
		}
	}
	return all
}

// takesItsPlace reports whether a created object is of the same resource as a deleted one, or of its next number.
func takesItsPlace(from, to *facts.Object) bool {
	was, is := from.Prior.Identity, to.Planned.Identity
	return was.ResourceName() == is.ResourceName() || identity.IsRenumbered(was, is)
}
