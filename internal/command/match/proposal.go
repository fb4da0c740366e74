package match

import (
	"iter"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
)

// A proposal says that any of some prior objects could be any of some planned ones. Objects that stay are among them,
// so the last of two twins is never matched by elimination.
type proposal struct {
	prior, planned pairing.Sole
	// forPrior are the objects that get the planned ones as candidates, and forPlanned the other way round.
	forPrior, forPlanned []*facts.Object
	// explain gives the reason for a pair, or false if the rule has too little to go on.
	explain func(from, to *facts.Object) (pairing.Reason, bool)
}

func propose(prior, planned []*facts.Object, explain func(from, to *facts.Object) (pairing.Reason, bool)) proposal {
	return proposal{pairing.SoleOf(prior...), pairing.SoleOf(planned...), prior, planned, explain}
}

// because explains every pair alike.
func because(evidence pairing.Evidence, text string) func(_, _ *facts.Object) (pairing.Reason, bool) {
	return func(_, _ *facts.Object) (pairing.Reason, bool) {
		return pairing.Reason{Evidence: evidence, Text: text}, true
	}
}

// once is the attempts of a rule that has only one.
func once(proposals []proposal) iter.Seq[[]proposal] { return slices.Values([][]proposal{proposals}) }
