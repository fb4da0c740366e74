package rename

import (
	"fmt"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// Keep gives the pairs that --keep says yes to. It is given the questions that have one candidate. Where two that fit
// have the same candidate, both stay open.
func Keep(patterns []string, questions []pairing.Ends) []pairing.Ends {
	keep, claims := NewPatterns(patterns...), map[string]int{}
	var fitting, kept []pairing.Ends
	for _, q := range questions {
		if keep.Fit(q.From) {
			fitting = append(fitting, q)
			claims[q.To]++
		}
	}
	for _, q := range fitting {
		if claims[q.To] == 1 {
			kept = append(kept, q)
		}
	}
	return kept
}

// CheckKeep requires that each pattern of --keep fits an object that is asked about or moved, now or by an earlier run.
func CheckKeep(patterns []string, pairs *pairing.Pairing, last *plan.Plan, asked []string) error {
	for from := range pairs.Moving() {
		asked = append(asked, from.Prior.Address.String())
	}
	for _, text := range patterns {
		if pattern := NewPatterns(text); !slices.ContainsFunc(asked, pattern.Fit) {
			return unfitting(text, last)
		}
	}
	return nil
}

func unfitting(text string, last *plan.Plan) error {
	flag, pattern := "--keep "+blocks.ShellWord(text), NewPatterns(text)
	for _, o := range last.Objects {
		if o.Action == plan.Delete && pattern.Fit(o.Name) {
			return fmt.Errorf("%s answers no question: the plan deletes %s, and that is taken to be meant. "+
				"To keep it, name its new address: --rename %s", flag, o.Name, blocks.ShellWord(o.Name+"=NEW_ADDRESS"))
		}
	}
	return fmt.Errorf("%s fits no address that goes. Give the old address of an instance, a resource or a module, "+
		"in which * stands for any text", flag)
}
