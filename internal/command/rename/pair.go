package rename

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// Aliases gives what the renames could make of each deleted object's address.
func (all Renames) Aliases(f *facts.Facts) match.Aliases {
	aliases := match.Aliases{}
	for _, o := range f.Objects {
		if !facts.Deleted(o) {
			continue
		}
		for _, v := range variants(o.Address, all) {
			aliases[o] = append(aliases[o], o.Prior.As(v.address))
		}
	}
	return aliases
}

// Pair pairs each deleted object with the created one that the renames make of its address: at that very address, or
// else with the same resource name and its keys respelt.
func (all Renames) Pair(pairs *pairing.Pairing) error {
	if len(all) == 0 {
		return nil
	}
	inBlock := func(a moves.Address) string { return a.Block() + " " + identity.SpellingOf(a) }
	inResource := func(a moves.Address) string { return a.Resource().Block() + " " + identity.SpellingOf(a) }
	objects := pairs.Facts.Objects
	for _, nameOf := range []func(moves.Address) string{moves.Address.String, inBlock, inResource} {
		created := pairing.SoleBy(pairs.Leftovers(objects, facts.Created), func(o *facts.Object) string { return nameOf(o.Address) })
		for _, from := range pairs.Leftovers(objects, facts.Deleted) {
			for _, v := range variants(from.Address, all) {
				to := created[nameOf(v.address)].Get()
				if to == nil || !v.admits(to.Address) {
					continue
				}
				if rival := pairs.Predecessor(to); rival != nil {
					return fmt.Errorf("--rename sends both %s and %s to %s. Confine it to one of them, as in %s",
						rival.Name, from.Name, to.Name, AddressFlag(from, to))
				}
				if pairs.IsFree(from, to) {
					pairs.Add(from, to, v.reason(from))
					break
				}
			}
		}
	}
	return nil
}

// admits reports whether an object may be at another spelling of a variant. A whole address is taken to the letter.
func (v variant) admits(address moves.Address) bool {
	return v.by[0].from == nil || slices.Equal(address, v.address)
}

func (v variant) reason(o *facts.Object) pairing.Reason {
	evidence, flags := pairing.UserRenamed, make([]string, len(v.by))
	for i, r := range v.by {
		isConfined := r.from != nil || r.scope != ""
		namesPosition := moves.IsIndex(r.old) && o.Prior.IsPositional()
		if flags[i] = r.flag(); isConfined || namesPosition {
			evidence = pairing.UserPaired
		}
	}
	slices.Sort(flags)
	return pairing.Reason{Evidence: evidence, Text: strings.Join(slices.Compact(flags), " ")}
}

// NewKeys gives the new key that the renames make of each key that leaves an allocation.
func (all Renames) NewKeys(from, to *facts.Object) map[string]string {
	keys := map[string]string{}
	for key, s := range all.newKeys(from, to) {
		keys[key] = s.text
	}
	return keys
}

// newKeys is NewKeys, with the renames that make each key. A new key may be spelt with other separators than the rename
// gives, if only one is.
func (all Renames) newKeys(from, to *facts.Object) map[string]rewrite {
	applying := slices.DeleteFunc(slices.Clone(all), func(r *rename) bool {
		isElsewhere := r.scope != "" && !inScope(r.scope, from.Address)
		return r.from != nil || isElsewhere
	})
	before, after := from.Allocation.Before, to.Allocation.After
	added := group.By(facts.MissingFrom(after, before), identity.Spelling)
	keys := map[string]rewrite{}
	for _, key := range facts.MissingFrom(before, after) {
		for _, s := range slices.Backward(rewrites(key, applying)) {
			if respelt := added[identity.Spelling(s.text)]; slices.Contains(respelt, s.text) {
				keys[key] = s
			} else if len(respelt) == 1 {
				keys[key] = rewrite{respelt[0], s.by}
			}
		}
	}
	return keys
}
