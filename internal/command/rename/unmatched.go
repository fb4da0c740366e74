package rename

import (
	"fmt"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A change is an address that goes or comes, or the keys that do in an allocation.
type change struct {
	address moves.Address
	// texts are the keys and names of the address, or the keys of the allocation there.
	texts []string
	// secret says that the texts may not be printed.
	secret bool
}

func addressChange(address moves.Address) change {
	texts := identity.BlockNames(address)
	for _, step := range address {
		texts = append(texts, step.Key)
	}
	return change{address: address, texts: texts}
}

// changesIn counts the two ends of a pending move too, so that a second run takes the same flags.
func changesIn(p *plan.Plan) (going, coming []change) {
	for _, o := range p.Objects {
		switch {
		case o.Action == plan.Delete:
			going = append(going, addressChange(o.Address))
		case o.Action == plan.Create:
			coming = append(coming, addressChange(o.Address))
		case o.Previous != nil:
			going, coming = append(going, addressChange(o.Previous)), append(coming, addressChange(o.Address))
		}
		if a := o.Allocation; a != nil {
			going = append(going, change{o.Address, facts.MissingFrom(a.Before, a.After), a.Secret})
			coming = append(coming, change{o.Address, facts.MissingFrom(a.After, a.Before), a.Secret})
		}
	}
	return going, coming
}

// CheckEnds requires that each rename's old words go from the plan's addresses, and that its new words come.
func (all Renames) CheckEnds(first *plan.Plan) error {
	if len(all) == 0 {
		return nil
	}
	going, coming := changesIn(first)
	for _, r := range all {
		where := ""
		if r.scope != "" {
			where = " from " + r.scope
		}
		if choices, found := r.findIn(going, r.old, r.scope); !found {
			return fmt.Errorf("%s matches nothing: no address that goes%s has %q in it. %s", r.flag(), where, r.old, choices)
		}
		if choices, found := r.findIn(coming, r.new, ""); !found {
			return fmt.Errorf("%s matches nothing: no new address has %q in it. %s", r.flag(), r.new, choices)
		}
	}
	return nil
}

// findIn looks for one side of a rename among some changes, and words the alternatives if it is not there.
func (r *rename) findIn(changes []change, phrase, scope string) (fault.Choices, bool) {
	var offered []string
	for _, c := range changes {
		if r.from != nil {
			offered = append(offered, c.address.String())
			continue
		}
		if scope != "" && !inScope(scope, c.address) {
			continue
		}
		for _, text := range c.texts {
			if len(identity.Find(text, phrase)) > 0 {
				return fault.Choices{}, true
			}
			if !c.secret {
				offered = append(offered, identity.AsWritten(text)...)
			}
		}
	}
	return fault.Choices{Given: phrase, Valid: slices.Values(offered)}, slices.Contains(offered, phrase)
}

// CheckUsed requires that each rename has had a part in a move or in a renamed key, now or in an earlier run.
// The dropped pairs are moves that a plan has shown to keep nothing.
func (all Renames) CheckUsed(pairs *pairing.Pairing, dropped []pairing.Pair) error {
	if len(all) == 0 {
		return nil
	}
	used := map[*rename]bool{}
	note := func(from, to *facts.Object) {
		for _, v := range variants(from.Prior.Address, all) {
			for _, r := range v.by {
				leadsThere := slices.Equal(r.to, to.Address) || identity.Among(identity.Words(r.new), to.Planned.Tokens())
				used[r] = used[r] || leadsThere
			}
		}
	}
	for from, to := range pairs.Moving() {
		note(from, to)
	}
	for _, p := range dropped {
		note(p.From, p.To)
	}
	for from, to := range pairs.Kept() {
		if from.Allocation == nil || to.Allocation == nil {
			continue
		}
		for _, key := range all.newKeys(from, to) {
			for _, r := range key.by {
				used[r] = true
			}
		}
	}
	for _, r := range all {
		if !used[r] {
			return r.unused(pairs.Facts)
		}
	}
	return nil
}

func (r *rename) unused(f *facts.Facts) error {
	for _, o := range f.Objects {
		if o.Removed && len(variants(o.Address, []*rename{r})) > 0 {
			return fmt.Errorf("%s would move %s, which a removed block covers. Take out the one or the other", r.flag(), o.Name)
		}
	}
	return fmt.Errorf("%s matches nothing: it turns no address that goes into just one new address of the same type. "+
		"Run without it to see what could be handed over, or name two whole addresses: --rename 'OLD_ADDRESS=NEW_ADDRESS'", r.flag())
}
