package facts

import (
	"iter"
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A Following is a leaf's dependence on an allocation.
type Following struct {
	Allocation *Object
	// Exact says that the leaf is the value of Key, between Prefix and Suffix. Otherwise it is only worked out from a
	// value.
	Exact               bool
	Key, Prefix, Suffix string
}

// A swap is a key's planned value and its decoy.
type swap struct{ planned, decoy string }

// swapped has the keys that make one swap, also by the last word of each. Many keys of a zone allocation do.
type swapped struct {
	all    []Following
	byWord map[string][]Following
}

// followers gives, by path, each leaf that changed when an allocation was given decoys.
func (f *Facts) followers() map[*Object]map[string]*Following {
	follows := map[*Object]map[string]*Following{}
	for _, r := range f.Rounds {
		if len(r.Decoyed) == 0 || r.Plan == nil {
			continue
		}
		swaps := f.swapsIn(r)
		for _, o := range f.Objects {
			for plain, decoyed := range changedLeaves(o, r) {
				if follows[o] == nil {
					follows[o] = map[string]*Following{}
				}
				if exact, ok := o.explain(plain.Text, decoyed.Text, swaps); ok {
					follows[o][plain.Path] = &exact
				} else if follows[o][plain.Path] == nil {
					follows[o][plain.Path] = &Following{Allocation: f.byName[r.Decoyed[0]]}
				}
			}
		}
	}
	return follows
}

// swapsIn gives the keys that made each swap in a round with decoys. If "web" was planned as 10.0.1.0/24 and imported
// as 10.0.2.0/24, a leaf that changes from the one to the other reads "web".
func (f *Facts) swapsIn(r *Round) map[swap]*swapped {
	swaps := map[swap]*swapped{}
	for _, name := range r.Decoyed {
		if r.byName[name] == nil {
			continue
		}
		planned, decoys := r.Against.byName[name].Allocation.After, r.byName[name].Allocation.After
		for _, key := range slices.Sorted(maps.Keys(planned)) {
			s := swap{planned[key], decoys[key]}
			if swaps[s] == nil {
				swaps[s] = &swapped{byWord: map[string][]Following{}}
			}
			following := Following{Allocation: f.byName[name], Exact: true, Key: key}
			swaps[s].all = append(swaps[s].all, following)
			if words := identity.Words(key); len(words) > 0 {
				last := words[len(words)-1]
				swaps[s].byWord[last] = append(swaps[s].byWord[last], following)
			}
		}
	}
	return swaps
}

// changedLeaves gives each known leaf of an object that a round's decoys have changed: without them, and with them.
func changedLeaves(o *Object, r *Round) iter.Seq2[plan.Leaf, plan.Leaf] {
	return func(yield func(plain, decoyed plan.Leaf) bool) {
		plain, decoyed := r.Against.At(o), r.At(o)
		if plain == nil || decoyed == nil {
			return
		}
		if o.Allocation != nil || o.Planned == nil {
			return
		}
		known := make(map[string]plan.Leaf, len(plain.After))
		for _, leaf := range plain.After {
			if !leaf.Unknown {
				known[leaf.Path] = leaf
			}
		}
		for _, leaf := range decoyed.After {
			was, ok := known[leaf.Path]
			if !ok || leaf.Unknown {
				continue
			}
			if was.Text != leaf.Text && !yield(was, leaf) {
				return
			}
		}
	}
}

// explain finds the key whose swap turned one text into another. The value may have text around it, as in
// "10.0.1.4/32", so it tries each cut of what the two have in common, the shortest first.
func (o *Object) explain(plain, decoyed string, swaps map[swap]*swapped) (Following, bool) {
	const longestValue = 64
	shorter, head, tail := min(len(plain), len(decoyed)), 0, 0
	for head < shorter && plain[head] == decoyed[head] {
		head++
	}
	for tail < shorter && plain[len(plain)-1-tail] == decoyed[len(decoyed)-1-tail] {
		tail++
	}
	for start := max(head-longestValue, 0); start <= head; start++ {
		for end := max(tail-longestValue, 0); end <= tail && start+end < shorter; end++ {
			if keys := swaps[swap{plain[start : len(plain)-end], decoyed[start : len(decoyed)-end]}]; keys != nil {
				following, ok := o.choose(keys)
				following.Prefix, following.Suffix = plain[:start], plain[len(plain)-end:]
				return following, ok
			}
		}
	}
	return Following{}, false
}

// choose picks, among keys that made the same swap, the one that the reader's keys name best, or else its address,
// or else its values. The last plan shows whether that was right.
func (o *Object) choose(keys *swapped) (Following, bool) {
	if len(keys.all) == 1 {
		return keys.all[0], true
	}
	inKeys := identity.Words(o.Planned.Spelling)
	inAddress := slices.Concat(inKeys, o.Planned.Labels)
	anywhere := slices.Clone(inAddress)
	for _, leaf := range o.After {
		anywhere = append(anywhere, identity.Words(leaf.Text)...)
	}
	for _, words := range [][]string{inKeys, inAddress, anywhere} {
		if best := keys.spelledOutBy(words); len(best) > 0 {
			return best[0], len(best) == 1
		}
	}
	// The key may say more than the reader's, as "node-a" does beside "a".
	longer := slices.DeleteFunc(slices.Clone(keys.all), func(f Following) bool {
		return !identity.Among(o.Planned.Names, identity.Tokens(f.Key))
	})
	if len(longer) != 1 {
		return Following{}, false
	}
	return longer[0], true
}

// spelledOutBy gives the longest keys whose words, with those of their allocation's keys, are all among some words.
func (s *swapped) spelledOutBy(words []string) []Following {
	var best []Following
	most := 0
	for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
		for _, f := range s.byWord[word] {
			name := identity.Words(f.Allocation.Planned.Spelling + " " + f.Key)
			if len(name) < most || !identity.Among(name, words) {
				continue
			}
			if len(name) > most {
				best, most = nil, len(name)
			}
			best = append(best, f)
		}
	}
	return best
}
