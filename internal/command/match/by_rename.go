package match

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// matchTold pairs each doomed object with the arrival that --rename makes of its address: at that very address, or
// else with the same resource name and the same words in its keys.
func (p *pairing) matchTold() error {
	if len(p.renames) == 0 {
		return nil
	}
	inBlock := func(a moves.Address) string { return a.Block() + " " + words.Join(keyWords(a)) }
	inResource := func(a moves.Address) string { return a.Resource().Block() + " " + words.Join(keyWords(a)) }
	for _, tag := range []func(moves.Address) string{moves.Address.String, inBlock, inResource} {
		arrivals := group(p.leftovers(arrival), func(o *object) string { return tag(o.Address) })
		for _, old := range p.leftovers(doomed) {
			for _, v := range old.told {
				heir := arrivals[tag(v.address)].get()
				if heir == nil || v.by[0].from != nil && !slices.Equal(heir.Address, v.address) {
					continue
				}
				if rival := p.sources[heir.id]; rival != nil {
					return fmt.Errorf("--rename sends both %s and %s to %s. Confine it to one of them, as in %s", rival.Name, old.Name, heir.Name, renameFlag(old, heir))
				}
				if p.isFree(old, heir) {
					p.add(old, heir, byRename, flags(v.by))
					break
				}
			}
		}
	}
	return nil
}

func flags(renames []*rename) string {
	var all []string
	for _, r := range renames {
		all = append(all, "--rename "+Quote(r.text))
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(all))), " ")
}

// checkAgainst refuses a told pair if firm evidence gives either of its objects another partner.
func (p *pairing) checkAgainst(inferred *pairing) error {
	for old, heir := range p.moved() {
		for _, was := range []*object{old, inferred.sources[heir.id]} {
			if was == nil {
				continue
			}
			is, why := inferred.heirs[was.id], inferred.reasons[was.id]
			firm := is != nil && why.rule != byPosition && (why.rule != byLikeness || inferred.contradicts(old, heir) || inferred.isNamed(was, is))
			if firm && (pair{was, is} != pair{old, heir}) {
				return fmt.Errorf("%s would move %s to %s, but %s is %s (%s).\nCorrect it, or confine it to the resource that needs it, as in --rename RESOURCE:OLD=NEW%s",
					p.reasons[old.id].text, old.Name, heir.Name, was.Name, is.Name, why.text, p.confinedTo(inferred))
			}
		}
	}
	return nil
}

// confinedTo suggests a rename for an object that only --rename can settle.
func (p *pairing) confinedTo(inferred *pairing) string {
	for old, heir := range p.moved() {
		if inferred.isLeft(old) && inferred.isLeft(heir) {
			return ": " + renameFlag(old, heir)
		}
	}
	return ""
}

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
			return fmt.Errorf("--rename %s matches nothing: nothing that the plan destroys has %q in its address. %s", Quote(r.text), r.old, choices)
		}
		if choices, found := r.findIn(arriving, r.new, ""); !found {
			return fmt.Errorf("--rename %s matches nothing: nothing that the plan creates has %q in its address. %s", Quote(r.text), r.new, choices)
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
				"Run without it to see what would be handed over, or name two whole addresses: --rename 'OLD_ADDRESS=NEW_ADDRESS'", Quote(r.text))
		}
	}
	return nil
}

// renameFlag gives the --rename that would pair two objects and no others, or the instances of one module.
func renameFlag(old, heir *object) string {
	text, differing := old.Name+"="+heir.Name, 0
	if old.block != heir.block {
		return "--rename " + Quote(text)
	}
	short := ""
	for depth, was := range old.Address {
		if is := heir.Address[depth]; was != is {
			differing++
			if isPlain(was.Key) && isPlain(is.Key) {
				short = strings.TrimPrefix(old.Address[:depth].String()+"."+was.Block(), ".") + ":" + was.Key + "=" + is.Key
			}
		}
	}
	if differing == 1 && short != "" {
		text = short
	}
	return "--rename " + Quote(text)
}

// isPlain reports whether a key can stand bare in a rename, and be printed as it is.
func isPlain(key string) bool {
	return key != "" && !strings.Contains(key, "=") && fault.Literal(key) == `"`+key+`"`
}
