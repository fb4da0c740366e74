// Package judge reads one plan, and finds what it would lose to unstable keys. All else that the plan destroys is
// taken to be meant. Both subcommands end with its verdict, so they never disagree about one plan.
package judge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/likeness"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/rename"
)

// A Verdict is what the judge says of one plan.
type Verdict struct {
	// Allowed are the findings that the user has accepted.
	Findings, Allowed []Finding
	// Incomplete says that the plan leaves some changes out.
	Incomplete bool
}

// A check finds one sort of loss.
type check struct {
	name string
	find func(*review) []Finding
}

// checks are in the order of the output. An address gets the first finding that it has, and no other.
var checks = []check{
	{"stranded", stranded},
	{"handed over", handedOver},
	{"rekeyed", rekeyed},
	{"rekeyed in an allocation", rekeyedInAllocations},
	{"undecided", undecided},
	{"reallocated", reallocated},
	{"shifted", shifted},
	{"renumbered", renumbered},
}

// A review is of one plan, with the pairs that it alone proves.
type review struct {
	*pairing.Pairing
	compare likeness.Comparer
	// doubts and excuses are the tables that questions come from.
	doubts  []doubt
	excuses []excuse
}

func newReview(pairs *pairing.Pairing) *review {
	return &review{Pairing: pairs, compare: likeness.New(pairs), doubts: doubts, excuses: excuses}
}

func reviewOf(p *plan.Plan) *review {
	pairs := pairing.New(facts.Of(p), nil)
	match.Complete(pairs, nil)
	return newReview(pairs)
}

// Judge gives the verdict on a plan. The patterns are the arguments of --allow.
func Judge(p *plan.Plan, patterns []string) Verdict {
	verdict, allowed := Verdict{Incomplete: p.Incomplete}, rename.NewPatterns(patterns...)
	if !slices.ContainsFunc(p.Objects, changesLiveObject) {
		return verdict
	}
	for _, f := range reviewOf(p).findings(checks) {
		if f.fits(allowed) {
			verdict.Allowed = append(verdict.Allowed, f)
		} else {
			verdict.Findings = append(verdict.Findings, f)
		}
	}
	return verdict
}

func changesLiveObject(o *plan.Object) bool {
	isLeftAlone := o.Action == plan.Keep || o.Action == plan.Create
	return !isLeftAlone || o.Previous != nil
}

func (r *review) findings(checks []check) []Finding {
	var all []Finding
	judged := map[string]bool{}
	for _, c := range checks {
		for _, f := range c.find(r) {
			if !judged[f.Address] {
				judged[f.Address], all = true, append(all, f)
			}
		}
	}
	return all
}
