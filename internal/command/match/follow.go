package match

import (
	"cmp"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
)

// A following is a leaf's dependence on an allocation.
type following struct {
	allocation *object
	// exact says that the leaf is the value of key, between prefix and suffix. Otherwise it is only worked out from a value.
	exact               bool
	key, prefix, suffix string
}

// A change is a key's planned value and its mark.
type change struct{ planned, mark string }

// A keyIndex has the keys that make one change, by the last word of each. Many keys of a zone allocation do.
type keyIndex struct {
	all    []following
	byWord map[string][]following
}

// readFollowers notes each leaf that changed when an allocation was given marks.
func (w *world) readFollowers() {
	for _, v := range w.rounds {
		if len(v.Trial.marked) == 0 || v.Plan == nil {
			continue
		}
		against := w.rounds[v.Trial.against]
		changes := w.changesIn(v, against)
		for _, o := range w.objects {
			if plain, marked := against.byName[o.Name], v.byName[o.Name]; plain != nil && marked != nil && o.Allocation == nil {
				o.noteFollowers(plain, marked, changes, w.byName[v.Trial.marked[0]])
			}
		}
	}
}

func (w *world) changesIn(v, against *view) map[change]*keyIndex {
	changes := map[change]*keyIndex{}
	for _, name := range v.Trial.marked {
		if v.byName[name] == nil {
			continue
		}
		planned, marks := against.byName[name].Allocation.After, v.byName[name].Allocation.After
		for _, key := range sortedKeys(planned) {
			c := change{planned[key], marks[key]}
			if changes[c] == nil {
				changes[c] = &keyIndex{byWord: map[string][]following{}}
			}
			f, last := following{allocation: w.byName[name], exact: true, key: key}, lastWord(key)
			changes[c].all, changes[c].byWord[last] = append(changes[c].all, f), append(changes[c].byWord[last], f)
		}
	}
	return changes
}

func (o *object) noteFollowers(plain, marked *plan.Object, changes map[change]*keyIndex, otherwise *object) {
	was := make(map[string]plan.Leaf, len(plain.After))
	for _, leaf := range plain.After {
		was[leaf.Path] = leaf
	}
	for _, leaf := range marked.After {
		before, ok := was[leaf.Path]
		if !ok || before.Unknown || leaf.Unknown || before.Text == leaf.Text {
			continue
		}
		if o.follows == nil {
			o.follows = map[string]*following{}
		}
		if f, ok := o.explain(before.Text, leaf.Text, changes); ok {
			o.follows[leaf.Path] = &f
		} else if o.follows[leaf.Path] == nil {
			o.follows[leaf.Path] = &following{allocation: otherwise}
		}
	}
}

// explain finds the key whose change turned one text into another. The value may have text around it, as in
// "10.0.1.4/32", so it tries each cut of what the two have in common, the shortest first.
func (o *object) explain(plain, marked string, changes map[change]*keyIndex) (following, bool) {
	const longestValue = 64
	shorter, head, tail := min(len(plain), len(marked)), 0, 0
	for head < shorter && plain[head] == marked[head] {
		head++
	}
	for tail < shorter && plain[len(plain)-1-tail] == marked[len(marked)-1-tail] {
		tail++
	}
	for start := max(head-longestValue, 0); start <= head; start++ {
		for end := max(tail-longestValue, 0); end <= tail && start+end < shorter; end++ {
			if keys := changes[change{plain[start : len(plain)-end], marked[start : len(marked)-end]}]; keys != nil {
				f, ok := o.choose(keys)
				f.prefix, f.suffix = plain[:start], plain[len(plain)-end:]
				return f, ok
			}
		}
	}
	return following{}, false
}

// choose picks, among keys that made the same change, the one that the reader's address names best, or else its values.
// The last plan shows whether that was right.
func (o *object) choose(keys *keyIndex) (following, bool) {
	if len(keys.all) == 1 {
		return keys.all[0], true
	}
	everything := slices.Clone(o.said)
	for _, leaf := range o.After {
		everything = append(everything, words.Of(leaf.Text)...)
	}
	for _, said := range [][]string{keyWords(o.Address), o.said, everything} {
		var best following
		most, tied := 0, false
		for _, word := range slices.Compact(slices.Sorted(slices.Values(said))) {
			for _, f := range keys.byWord[word] {
				name := slices.Concat(keyWords(f.allocation.Address), words.Of(f.key))
				if words.Within(name, said) && len(name) >= most {
					best, most, tied = f, len(name), len(name) == most
				}
			}
		}
		if most > 0 {
			return best, !tied
		}
	}
	// The key may say more than the reader's, as "node-a" does beside "a".
	longer := slices.DeleteFunc(slices.Clone(keys.all), func(f following) bool { return !words.Within(o.chosen, words.Of(f.key)) })
	if len(longer) != 1 {
		return following{}, false
	}
	return longer[0], true
}

// allocatedTerms gives the terms that follow an allocation, in order.
func (o *object) allocatedTerms() []term {
	var all []term
	for _, terms := range o.terms {
		for _, t := range terms {
			if t.kind == allocated {
				all = append(all, t)
			}
		}
	}
	slices.SortFunc(all, func(a, b term) int { return cmp.Compare(a.Path, b.Path) })
	return all
}

func (o *object) readsAllocation() bool { return len(o.allocatedTerms()) > 0 }
