package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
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
					return fmt.Errorf("--rename sends both %s and %s to %s. Confine it to one of them, "+
						"as in %s", rival.Name, old.Name, heir.Name, renameFlag(old, heir))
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
		all = append(all, "--rename "+blocks.ShellWord(r.text))
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(all))), " ")
}

// checkTold refuses a told pair if, with nothing told, firm evidence gives either of its objects another partner.
func (w *world) checkTold(rounds []Round) error {
	told := w.newPairing()
	if err := told.matchTold(); err != nil || told.count == 0 {
		return err
	}
	untold := worldOf(rounds, nil)
	inferred := untold.infer(untold.newPairing())
	var contradiction, example string
	for from, to := range told.moved() {
		old, heir := untold.objects[from.id], untold.objects[to.id]
		if inferred.isLeft(old) && inferred.isLeft(heir) {
			example = cmp.Or(example, renameFlag(old, heir))
		}
		if was := inferred.disputes(old, heir); was != nil && contradiction == "" {
			contradiction = fmt.Sprintf("%s would move %s to %s, but %s is %s (%s)",
				told.reasons[old.id].text, old.Name, heir.Name, was.Name, inferred.heirs[was.id].Name, inferred.reasons[was.id].text)
		}
	}
	if contradiction == "" {
		return nil
	}
	return fmt.Errorf("%s.\nCorrect it, or confine it to the resource that needs it, as in %s", contradiction, cmp.Or(example, "--rename RESOURCE:OLD=NEW"))
}

// disputes gives the old object of a firm pair that has one half of another pair.
func (p *pairing) disputes(old, heir *object) *object {
	for _, was := range []*object{old, p.sources[heir.id]} {
		if was == nil || p.heirs[was.id] == nil || p.heirs[old.id] == heir {
			continue
		}
		switch p.reasons[was.id].rule {
		case byPosition:
		case byLikeness:
			if p.contradicts(old, heir) || p.isNamed(was, p.heirs[was.id]) {
				return was
			}
		default:
			return was
		}
	}
	return nil
}
