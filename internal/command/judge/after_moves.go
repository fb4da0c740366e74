package judge

import (
	"cmp"
	"fmt"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
)

// AfterMoves gives other cures to the findings that would send the user to stablekeys moves, once it has run. The
// findings themselves stay. reasons says of some deleted objects why a further plan has ruled their move out, and
// refused has those whose move fails the plan, so that it is no use to insist.
func (v Verdict) AfterMoves(reasons map[string]string, refused map[string]bool) {
	for i := range v.Findings {
		switch f := &v.Findings[i]; {
		case f.Kind == Rekeyed && f.Other == "":
			f.Cure = "Add the entries for the provider's renamed that this command shows."
		case f.Kind == Rekeyed && refused[f.Address]:
			f.Problem = "is made again under a new address, but " + reasons[f.Address]
			f.Cure = "To keep it, give the block its old type, or use an engine and a provider that can make the move.\n" +
				"If it may go, add " + f.Allow
		case f.Kind == Rekeyed:
			move := "--rename " + blocks.ShellWord(f.Address+"="+f.Other)
			f.Problem = "is made again under a new address, but " + cmp.Or(reasons[f.Address], "further plans do not prove that it is "+f.Other)
			f.Candidates = []Candidate{{To: f.Other, Flag: move}}
			f.Cure = fmt.Sprintf("To keep it, make the other changes apart from this one, or insist with %s\nIf it may go, add %s", move, f.Allow)
		case f.Kind == Reallocated && f.Other != "":
			f.Cure = "Give the allocation the live values with pinned or an import block, or give its readers those that they have."
		}
	}
}
