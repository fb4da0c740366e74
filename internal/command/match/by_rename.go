package match

import (
	"fmt"
	"slices"
	"strings"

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
			if is == nil || was == old && is == heir || why.rule == byPosition {
				continue
			}
			if why.rule != byLikeness || inferred.contradicts(old, heir) || inferred.isNamed(was, is) {
				return fmt.Errorf("%s would move %s to %s, but %s is %s (%s).\nCorrect it, "+
					"or confine it to the resource that needs it, as in --rename RESOURCE:OLD=NEW%s",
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
