package match

import (
	"fmt"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A keyChange is a key or a name that leaves or arrives in the plan, or has a move pending.
type keyChange struct {
	address moves.Address
	// texts are the keys and names of the address, or one key of the allocation there.
	texts []string
}

func (w *world) keyChanges() (leaving, arriving []keyChange) {
	whole := func(address moves.Address) keyChange {
		texts := names(address)
		for _, step := range address {
			texts = append(texts, step.Key)
		}
		return keyChange{address, texts}
	}
	for _, o := range w.objects {
		switch {
		case doomed(o):
			leaving = append(leaving, whole(o.Address))
		case arrival(o):
			arriving = append(arriving, whole(o.Address))
		case o.Previous != nil:
			leaving, arriving = append(leaving, whole(o.Previous)), append(arriving, whole(o.Address))
		}
		if a := o.Allocation; a != nil && !a.Secret {
			leaving = append(leaving, keyChange{o.Address, missingFrom(a.Before, a.After)})
			arriving = append(arriving, keyChange{o.Address, missingFrom(a.After, a.Before)})
		}
	}
	return leaving, arriving
}

// checkRenamesCanApply requires that each rename's old words leave the plan, and that its new words arrive.
func (w *world) checkRenamesCanApply() error {
	if len(w.renames) == 0 {
		return nil
	}
	leaving, arriving := w.keyChanges()
	for _, r := range w.renames {
		if choices, found := r.findIn(leaving, r.old, r.scope); !found {
			return fmt.Errorf("--rename %s matches nothing: "+
				"nothing that the plan destroys has %q in its address. %s", blocks.ShellWord(r.text), r.old, choices)
		}
		if choices, found := r.findIn(arriving, r.new, ""); !found {
			return fmt.Errorf("--rename %s matches nothing: "+
				"nothing that the plan creates has %q in its address. %s", blocks.ShellWord(r.text), r.new, choices)
		}
	}
	return nil
}

// findIn looks for one side of a rename among some changes, and words the alternatives if it is not there.
func (r *rename) findIn(changes []keyChange, phrase, scope string) (fault.Choices, bool) {
	var offered []string
	for _, change := range changes {
		if r.from != nil {
			offered = append(offered, change.address.String())
			continue
		}
		for _, text := range change.texts {
			if scope != "" && !inScope(scope, change.address) {
				break
			}
			if len(words.Find(text, phrase)) > 0 {
				return fault.Choices{}, true
			}
			offered = append(offered, words.AsWritten(text)...)
		}
	}
	return fault.Choices{Given: phrase, Valid: slices.Values(offered)}, slices.Contains(offered, phrase)
}

// checkRenamesUsed requires that each rename has had a part in a move or in a renamed key, now or in an earlier run.
func (p *pairing) checkRenamesUsed() error {
	used := map[*rename]bool{}
	note := func(from moves.Address, to *object) {
		for _, v := range variants(from, p.renames) {
			for _, r := range v.by {
				used[r] = used[r] || slices.Equal(r.to, to.Address) || words.Within(words.Of(r.new), to.said)
			}
		}
	}
	for old, heir := range p.kept() {
		if old != heir {
			note(old.Address, heir)
		} else if old.Previous != nil {
			note(old.Previous, heir)
		}
		if old.Allocation != nil {
			for _, key := range p.toldKeys(old, heir) {
				for _, r := range key.by {
					used[r] = true
				}
			}
		}
	}
	for banned := range p.banned {
		note(banned.old.Address, banned.new)
	}
	for _, r := range p.renames {
		if !used[r] {
			return fmt.Errorf("--rename %s matches nothing: it turns no address that the plan destroys into one that it creates. "+
				"Run without it to see what would be handed over, or name two whole addresses: "+
				"--rename 'OLD_ADDRESS=NEW_ADDRESS'", blocks.ShellWord(r.text))
		}
	}
	return nil
}
