package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
)

// keyRenames gives the renames inside the allocations that are kept, but for those that would show a secret.
func (p *pairing) keyRenames() []blocks.KeyRename {
	var all []blocks.KeyRename
	for old, heir := range p.kept() {
		if old.Allocation != nil && !old.Allocation.Secret && !heir.Allocation.Secret {
			all = append(all, p.renamesIn(old, heir)...)
		}
	}
	return all
}

// checkSecretKeys notes each allocation whose renames cannot be written.
func (p *pairing) checkSecretKeys(unsettled map[*object]string) {
	for old, heir := range p.kept() {
		if old.Allocation != nil && (old.Allocation.Secret || heir.Allocation.Secret) && len(p.renamesIn(old, heir)) > 0 {
			unsettled[heir] = "some of its keys are renamed, and it has a sensitive argument. List them in its own renamed."
		}
	}
}

// renamesIn renames a key if that is told, or if its words are the same, or if an object that is kept held its
// value and now reads the new key.
func (p *pairing) renamesIn(old, heir *object) []blocks.KeyRename {
	r := newRekeying(old, heir)
	if len(r.gone) == 0 || len(r.come) == 0 {
		return nil
	}
	for from, key := range p.toldKeys(old, heir) {
		r.propose(from, key.text)
	}
	r.settle()
	r.bySameWords(words.Join)
	r.bySameWords(words.Sorted)
	p.renameByReaders(r)
	if old == heir && r.holdsAlready() {
		return nil
	}

	// The configuration may rename a key already, in the resource or in the provider.
	var all []blocks.KeyRename
	for _, from := range missingFrom(r.renamed, plan.Entries(heir.After, "renamed")) {
		entry := plan.KeyRename{From: from, To: r.renamed[from], Holding: r.before[from]}
		if !slices.Contains(heir.Allocation.ProviderRenames, entry) {
			all = append(all, blocks.KeyRename{Allocation: heir.Name, KeyRename: entry})
		}
	}
	return all
}

// toldKeys gives the new key that --rename makes of each key that leaves an allocation.
func (p *pairing) toldKeys(old, heir *object) map[string]spelling {
	renames := slices.DeleteFunc(slices.Clone(p.renames), func(r *rename) bool {
		return r.from != nil || r.scope != "" && !inScope(r.scope, old.Address)
	})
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
	if len(r.gone) == 0 || len(r.come) == 0 {
		return
	}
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
