package rename

import (
	"cmp"
	"fmt"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/likeness"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
)

// CheckAgainstProof refuses a pair that the renames make if, without them, firm evidence gives either of its objects
// another partner. That is how 0=logs, meant for one list, is kept from another.
func (all Renames) CheckAgainstProof(f *facts.Facts) error {
	if len(all) == 0 {
		return nil
	}
	requested := pairing.New(f, nil)
	if err := all.Pair(requested); err != nil || requested.Len() == 0 {
		return err
	}
	proved := pairing.New(f, nil)
	match.Complete(proved, nil)
	compare := likeness.New(proved)

	var contradiction, example string
	for from, to := range requested.Added() {
		if proved.IsLeft(from) && proved.IsLeft(to) {
			example = cmp.Or(example, ScopedFlag(from, to))
		}
		if other := disputing(proved, compare, from, to); other != nil && contradiction == "" {
			contradiction = fmt.Sprintf("%s would move %s to %s, but %s is %s (%s)", requested.Reason(from).Text,
				from.Name, to.Name, other.Name, proved.Successor(other).Name, proved.Reason(other).Text)
		}
	}
	if contradiction == "" {
		return nil
	}
	return fmt.Errorf("%s.\nCorrect it, or confine it to the resource that needs it, as in %s",
		contradiction, cmp.Or(example, "--rename RESOURCE:OLD=NEW"))
}

// disputing gives the prior object of a firm pair that has one half of another pair.
func disputing(proved *pairing.Pairing, compare likeness.Comparer, from, to *facts.Object) *facts.Object {
	if proved.Successor(from) == to {
		return nil
	}
	for _, o := range []*facts.Object{from, proved.Predecessor(to)} {
		if o == nil || proved.Successor(o) == nil {
			continue
		}
		switch proved.Reason(o).Evidence {
		case pairing.SameIndex:
		case pairing.MostValues:
			if compare.WouldReplace(from, to) || compare.IsNamed(o.Prior.Identity, o, proved.Successor(o)) {
				return o
			}
		default:
			return o
		}
	}
	return nil
}
