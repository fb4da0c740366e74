package adopt

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/rename"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// Renames gives the renames inside the allocations that are kept. Those that have a sensitive argument are listed
// apart, since their keys may not be written.
func Renames(pairs *pairing.Pairing, flags rename.Renames) (all []blocks.KeyRename, secret []*facts.Object) {
	for from, to := range pairs.Kept() {
		if from.Allocation == nil || to.Allocation == nil {
			continue
		}
		switch found := renamesIn(pairs, from, to, flags); {
		case len(found) == 0:
		case from.Allocation.Secret || to.Allocation.Secret:
			secret = append(secret, to)
		default:
			all = append(all, found...)
		}
	}
	return all, secret
}

// renamesIn renames a key if the user says so, or if it is respelt, or if an object that is kept held its value and
// now reads the new key.
func renamesIn(pairs *pairing.Pairing, from, to *facts.Object, flags rename.Renames) []blocks.KeyRename {
	r := newRekeying(from.Allocation.Before, to.Allocation.After)
	if !r.isOpen() {
		return nil
	}
	for old, next := range flags.NewKeys(from, to) {
		r.propose(old, next)
	}
	r.settle()
	r.proposeRespelt()
	r.settle()
	if r.isOpen() {
		r.proposeByReaders(pairs)
		r.settle()
	}
	if from == to && r.holdsAlready() {
		return nil
	}

	// The configuration may rename a key already, in the resource or in the provider.
	var all []blocks.KeyRename
	for _, old := range facts.MissingFrom(r.renamed, plan.Entries(to.After, kinds.Renamed)) {
		entry := plan.KeyRename{From: old, To: r.renamed[old], Holding: r.before[old]}
		if !slices.Contains(to.Allocation.ProviderRenames, entry) {
			all = append(all, blocks.KeyRename{Allocation: to.Name, KeyRename: entry})
		}
	}
	return all
}

// A rekeying is the keys that go from one allocation, and those that come to it.
type rekeying struct {
	before, after map[string]string
	going, coming map[string]bool
	renamed       map[string]string
	proposed      map[[2]string]bool
}

func newRekeying(before, after map[string]string) *rekeying {
	set := func(keys []string) map[string]bool {
		all := make(map[string]bool, len(keys))
		for _, key := range keys {
			all[key] = true
		}
		return all
	}
	return &rekeying{
		before: before, after: after,
		going: set(facts.MissingFrom(before, after)), coming: set(facts.MissingFrom(after, before)),
		renamed: map[string]string{}, proposed: map[[2]string]bool{},
	}
}

func (r *rekeying) isOpen() bool { return len(r.going) > 0 && len(r.coming) > 0 }

func (r *rekeying) propose(old, next string) {
	if r.going[old] && r.coming[next] {
		r.proposed[[2]string{old, next}] = true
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
			delete(r.going, each[0])
			delete(r.coming, each[1])
		}
	}
	clear(r.proposed)
}

func (r *rekeying) proposeRespelt() {
	coming := keysBy(r.coming, identity.Spelling)
	for old := range r.going {
		for _, next := range coming[identity.Spelling(old)] {
			r.propose(old, next)
		}
	}
}

func keysBy(keys map[string]bool, nameOf func(string) string) map[string][]string {
	return group.By(slices.Collect(maps.Keys(keys)), nameOf)
}

// proposeByReaders finds kept objects that held the value of a key that goes where they now get that of one that
// comes. The object must bear the new key: one that goes from "blue" to "green" is asking for another value.
func (r *rekeying) proposeByReaders(pairs *pairing.Pairing) {
	holders := keysBy(r.going, func(key string) string { return r.before[key] })
	getters := keysBy(r.coming, func(key string) string { return r.after[key] })
	for from, to := range pairs.Kept() {
		for _, leaf := range to.After {
			next, ok := ownKey(to.Planned.Identity, getters[leaf.Text])
			if !ok || leaf.Unknown {
				continue
			}
			if !identity.Among(identity.Words(next), to.Planned.Tokens()) {
				continue
			}
			for _, was := range from.Prior.Values[leaf.Place] {
				if old, ok := ownKey(from.Prior.Identity, holders[was.Text]); ok && was.Path == leaf.Path {
					r.propose(old, next)
				}
			}
		}
	}
}

// ownKey picks the only one of some keys, or else the one that is an object's own.
func ownKey(id *identity.Identity, keys []string) (string, bool) {
	if len(keys) > 1 {
		keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return identity.Spelling(key) != id.Spelling })
	}
	if len(keys) != 1 {
		return "", false
	}
	return keys[0], true
}

// holdsAlready reports whether the plan gives every new key what its old one has.
func (r *rekeying) holdsAlready() bool {
	for old, next := range r.renamed {
		if r.before[old] != r.after[next] {
			return false
		}
	}
	return true
}
