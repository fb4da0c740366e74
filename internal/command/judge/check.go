// Package judge finds, in one plan, the destruction that comes from unstable keys. A plain removal or replacement
// is the user's business, and is no finding.
package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A Finding is an object that a plan would lose, or give to another name.
type Finding struct {
	Kind    Kind   `json:"kind"`
	Address string `json:"address"`
	// Other is the address that it would keep, take from, read, or come from, if there is one.
	Other   string `json:"other,omitempty"`
	Problem string `json:"problem"`
	Cure    string `json:"cure"`
}

// A Kind names a sort of finding, for tools.
type Kind string

// These are the kinds, in the order of the output.
const (
	Rekeyed     Kind = "rekeyed"
	Shifted     Kind = "shifted"
	Renumbered  Kind = "renumbered"
	Reallocated Kind = "reallocated"
	HandedOver  Kind = "handed_over"
)

// A Verdict is what the judge says of one plan.
type Verdict struct {
	// Allowed are the findings that the user has accepted.
	Findings, Allowed []Finding
	// Incomplete says that the plan leaves some changes out.
	Incomplete bool
}

// Judge gives the verdict on a plan. The patterns are the arguments of --allow.
func Judge(p *plan.Plan, patterns []string) Verdict {
	var allowances []func(Finding) bool
	for _, pattern := range patterns {
		allowances = append(allowances, Allows(pattern))
	}
	verdict := Verdict{Incomplete: p.Incomplete}
	for _, f := range findings(p) {
		if slices.ContainsFunc(allowances, func(allows func(Finding) bool) bool { return allows(f) }) {
			verdict.Allowed = append(verdict.Allowed, f)
		} else {
			verdict.Findings = append(verdict.Findings, f)
		}
	}
	return verdict
}

// findings gives at most one finding for each address.
func findings(p *plan.Plan) []Finding {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(handedOver(p), rekeyed(p), reallocated(p), shifted(p)), func(f Finding) bool {
		repeated := seen[f.Address]
		seen[f.Address] = true
		return repeated
	})
}

func rekeyed(p *plan.Plan) []Finding {
	const cure = "Run stablekeys moves, which writes the blocks that keep them."
	var found []Finding
	preview := match.Preview(p)
	for _, pair := range preview.Moves {
		if pair.Implied {
			continue
		}
		found = append(found, Finding{
			Kind: Rekeyed, Address: pair.From.String(), Other: pair.To.String(),
			Problem: fmt.Sprintf("is destroyed, and made again as %s", pair.To),
			Cure:    cure,
		})
	}
	for _, key := range preview.Renames {
		found = append(found, Finding{
			Kind: Rekeyed, Address: key.Allocation,
			Problem: fmt.Sprintf("gives up what %q has, which is now called %q", key.From, key.To),
			Cure:    cure,
		})
	}
	named := map[string]bool{}
	for _, o := range p.Objects {
		for depth, step := range o.Address {
			if step.Repeat == moves.ForEach && o.Action != plan.Delete {
				named[o.Address[:depth+1].Block()] = true
			}
		}
	}
	for _, o := range p.Objects {
		for depth, step := range o.Address {
			if o.Action == plan.Delete && step.Repeat == moves.Count && named[o.Address[:depth+1].Block()] {
				found = append(found, Finding{Rekeyed, o.Name, "", "is destroyed, as its block goes from count to for_each", cure})
			}
		}
	}
	for _, doubt := range preview.Doubts {
		to := doubt.Offers[0].To
		found = append(found, Finding{
			Kind: Rekeyed, Address: doubt.Address,
			Problem: fmt.Sprintf("is destroyed, while one like it is made as %s", to),
			Cure:    cure,
		})
	}
	return found
}

// Allows reports whether an argument of --allow accepts a finding. A pattern names an instance, or a resource or a
// module for all that is in it, and * stands for any text.
func Allows(pattern string) func(Finding) bool {
	expression := strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")
	matches := regexp.MustCompile(`(?s)^` + strings.ToValidUTF8(expression, "") + `($|[.\[])`).MatchString
	return func(f Finding) bool {
		// A shifted instance's other is only its neighbour, which has a finding of its own.
		isOwn := f.Kind != Shifted && f.Kind != Renumbered
		return matches(f.Address) || isOwn && f.Other != "" && matches(f.Other)
	}
}
