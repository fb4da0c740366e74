package judge

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/rename"
)

// A Finding is an object that a plan would lose, or give to another name. It holds no sensitive value.
type Finding struct {
	Kind    Kind   `json:"kind"`
	Address string `json:"address"`
	// Other is the address that it would keep, take from, read, or come from, if there is one.
	Other   string `json:"other,omitempty"`
	Problem string `json:"problem"`
	// Cure is the same for findings that end together.
	Cure string `json:"cure"`
	// Allow is the flag that accepts it, with the others of its key.
	Allow string `json:"allow"`

	// Candidates are the new addresses of a question, and More says that there are others.
	Candidates []Candidate `json:"candidates,omitempty"`
	More       bool        `json:"more_candidates,omitempty"`
	// Values are the few that make it a question.
	Values []string `json:"values,omitempty"`
}

// A Candidate is a new address, and the flag that would move an object there.
type Candidate struct {
	To   string `json:"to"`
	Flag string `json:"flag"`
}

// A Kind names a sort of finding, for tools.
type Kind string

// The kinds.
const (
	Stranded      Kind = "stranded"
	HandedOver    Kind = "handed_over"
	Rekeyed       Kind = "rekeyed"
	OtherProvider Kind = "other_provider"
	Undecided     Kind = "undecided"
	Reallocated   Kind = "reallocated"
	Shifted       Kind = "shifted"
	Renumbered    Kind = "renumbered"
)

func newFinding(kind Kind, o *facts.Object, other, problem, cure string) Finding {
	return Finding{Kind: kind, Address: o.Name, Other: other, Problem: problem, Cure: cure, Allow: allowFlag(rename.Literally(o.Name))}
}

func allowFlag(pattern string) string { return "--allow " + blocks.ShellWord(pattern) }

// fits reports whether a pattern names the finding.
func (f Finding) fits(patterns rename.Patterns) bool {
	switch f.Kind {
	case Shifted, Renumbered, Undecided:
		// Their other is only a neighbour or a candidate, which may have a finding of its own.
		return patterns.Fit(f.Address)
	default:
		return patterns.Fit(f.Address) || patterns.Fit(f.Other)
	}
}

// fate says what a plan does to an object that it does not leave as it is.
func fate(o *facts.Object) string {
	switch {
	case o.Action == plan.Update:
		return "is updated in place"
	case o.Action == plan.Replace:
		return "is replaced"
	case o.Forgotten:
		return "is forgotten"
	default:
		return "is destroyed"
	}
}
