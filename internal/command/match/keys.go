package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
)

// keyRenames gives the renames inside the allocations that are kept. A key is renamed if that is told, or if its
// words are the same, or if an object that is kept held its value and now reads the new key.
func (p *pairing) keyRenames() []KeyRename {
	configured := map[plan.KeyRename]bool{}
	for _, entry := range p.rounds[0].Plan.Renamed {
		configured[entry] = true
	}
	var all []KeyRename
	for old, heir := range p.kept() {
		if old.Allocation == nil || old.Allocation.Secret || heir.Allocation.Secret {
			continue
		}
		r := newRekeying(old, heir)
		if len(r.gone) == 0 || len(r.come) == 0 {
			continue
		}
		for from, key := range p.toldKeys(old, heir) {
			r.propose(from, key.text)
		}
		r.settle()
		r.bySameWords(words.Join)
		r.bySameWords(words.Sorted)
		p.renameByReaders(r)
		if old == heir && r.holdsAlready() {
			continue
		}
		// The configuration may rename a key already, in the resource or in the provider.
		own := plan.Entries(heir.After, "renamed")
		for _, from := range missingFrom(r.renamed, own) {
			if entry := (plan.KeyRename{From: from, To: r.renamed[from], Holding: r.before[from]}); !configured[entry] {
				all = append(all, KeyRename{heir.Name, entry})
			}
		}
	}
	return all
}

// A rekeying is the keys that leave one allocation and arrive in it.
type rekeying struct {
	before, after map[string]string
	gone, come    map[string]bool
	renamed       map[string]string
	proposed      map[[2]string]bool
}

func newRekeying(old, heir *object) *rekeying {
	r := &rekeying{before: old.Allocation.Before, after: heir.Allocation.After,
		gone: map[string]bool{}, come: map[string]bool{}, renamed: map[string]string{}, proposed: map[[2]string]bool{}}
	for _, key := range missingFrom(r.before, r.after) {
		r.gone[key] = true
	}
	for _, key := range missingFrom(r.after, r.before) {
		r.come[key] = true
	}
	return r
}

func (r *rekeying) propose(from, to string) {
	if r.gone[from] && r.come[to] {
		r.proposed[[2]string{from, to}] = true
	}
}

// settle accepts the proposals that are unique both ways.
func (r *rekeying) settle() {
	from, to := map[string]int{}, map[string]int{}
	for each := range r.proposed {
		from[each[0]]++
		to[each[1]]++
	}
	for each := range r.proposed {
		if from[each[0]] == 1 && to[each[1]] == 1 {
			r.renamed[each[0]] = each[1]
			delete(r.gone, each[0])
			delete(r.come, each[1])
		}
	}
	clear(r.proposed)
}

func (r *rekeying) bySameWords(spell func([]string) string) {
	arrivals := map[string][]string{}
	for key := range r.come {
		tag := spell(words.Of(key))
		arrivals[tag] = append(arrivals[tag], key)
	}
	for from := range r.gone {
		for _, to := range arrivals[spell(words.Of(from))] {
			r.propose(from, to)
		}
	}
	r.settle()
}

// toldKeys gives the new key that --rename makes of each key that leaves an allocation.
func (p *pairing) toldKeys(old, heir *object) map[string]spelling {
	renames := slices.DeleteFunc(slices.Clone(p.renames), func(r *rename) bool { return r.from != nil || r.scope != "" && !inScope(r.scope, old.Address) })
	before, after := old.Allocation.Before, heir.Allocation.After
	arrivals := map[string][]string{}
	for _, key := range missingFrom(after, before) {
		tag := words.Join(words.Of(key))
		arrivals[tag] = append(arrivals[tag], key)
	}
	told := map[string]spelling{}
	for _, from := range missingFrom(before, after) {
		for _, s := range slices.Backward(spellings(from, renames)) {
			if alike := arrivals[words.Join(words.Of(s.text))]; slices.Contains(alike, s.text) {
				told[from] = s
			} else if len(alike) == 1 {
				told[from] = spelling{alike[0], s.by}
			}
		}
	}
	return told
}

// renameByReaders finds kept objects that held a leaving key's value where they now get an arriving key's. The
// object must bear the new key: one that goes from "blue" to "green" is asking for another value.
func (p *pairing) renameByReaders(r *rekeying) {
	holders, getters := map[string][]string{}, map[string][]string{}
	for key := range r.gone {
		holders[r.before[key]] = append(holders[r.before[key]], key)
	}
	for key := range r.come {
		getters[r.after[key]] = append(getters[r.after[key]], key)
	}
	for old, heir := range p.kept() {
		for _, leaf := range heir.After {
			to, ok := borneBy(heir, getters[leaf.Text])
			if !ok || leaf.Unknown || !words.Within(words.Of(to), heir.said) {
				continue
			}
			for _, was := range old.held[leaf.Place] {
				if from, ok := borneBy(old, holders[was.Text]); ok && was.Path == leaf.Path {
					r.propose(from, to)
				}
			}
		}
	}
	r.settle()
}

// borneBy picks the only key, or else the one that has the words of an object's own keys.
func borneBy(o *object, keys []string) (string, bool) {
	if len(keys) > 1 {
		own := keyOf(o)
		keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return words.Join(words.Of(key)) != own })
	}
	if len(keys) != 1 {
		return "", false
	}
	return keys[0], true
}

// holdsAlready reports whether the first plan gives every new key what its old one has.
func (r *rekeying) holdsAlready() bool {
	for from, to := range r.renamed {
		if r.before[from] != r.after[to] {
			return false
		}
	}
	return true
}
