package rename

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A variant is what some renames make of an address.
type variant struct {
	address moves.Address
	by      []*rename
}

// A rewrite is what some renames make of a key or a name.
type rewrite struct {
	text string
	by   []*rename
}

// rewrites gives a text with every old phrase replaced, and then with each one alone: where the team "shop" has a
// subnet "shop", only one of the two may have been renamed.
func rewrites(text string, renames []*rename) []rewrite {
	type hit struct {
		at int
		*rename
	}
	var hits []hit
	for _, r := range renames {
		for _, at := range identity.Find(text, r.old) {
			if !slices.ContainsFunc(hits, func(h hit) bool { return at < h.at+len(h.old) && h.at < at+len(r.old) }) {
				hits = append(hits, hit{at, r})
			}
		}
	}
	slices.SortFunc(hits, func(a, b hit) int { return b.at - a.at })
	apply := func(hits []hit) rewrite {
		s := rewrite{text: text}
		for _, h := range hits {
			s = rewrite{s.text[:h.at] + h.new + s.text[h.at+len(h.old):], append(s.by, h.rename)}
		}
		return s
	}
	var all []rewrite
	if len(hits) > 0 {
		all = append(all, apply(hits))
	}
	for i := 0; len(hits) > 1 && i < len(hits); i++ {
		all = append(all, apply(hits[i:i+1]))
	}
	return all
}

// variants gives the addresses that the renames could make of one, those with most keys renamed first.
func variants(address moves.Address, renames []*rename) []variant {
	const most = 64
	if len(renames) == 0 {
		return nil
	}
	for _, r := range renames {
		if slices.Equal(r.from, address) {
			return []variant{{r.to, []*rename{r}}}
		}
	}
	all := []variant{{}}
	for depth := range address {
		var longer []variant
		options := stepVariants(address, depth, renames)
		for _, start := range all[max(len(all)-most, 0):] {
			for _, option := range options {
				longer = append(longer, variant{slices.Concat(start.address, option.address), slices.Concat(start.by, option.by)})
			}
		}
		all = longer
	}
	return all[:len(all)-1]
}

// stepVariants gives what the renames could make of one step, and last the step as it is.
func stepVariants(address moves.Address, depth int, renames []*rename) []variant {
	step := address[depth]
	renames = slices.DeleteFunc(slices.Clone(renames), func(r *rename) bool { return !r.appliesAt(address, depth) })
	// 0=web is about an index, and not about a block called subnet_0.
	notIndexes := slices.DeleteFunc(slices.Clone(renames), func(r *rename) bool {
		namesAnIndex := moves.IsIndex(r.old) && !moves.IsIndex(r.new)
		return namesAnIndex && r.scope == ""
	})
	var all []variant
	for _, key := range append(rewrites(step.Key, renames), rewrite{text: step.Key}) {
		for _, name := range append(rewrites(step.Name, notIndexes), rewrite{text: step.Name}) {
			next := moves.Step{Kind: step.Kind, Name: name.text, Repeat: step.Repeat, Key: key.text}
			if next.Repeat == moves.Count && !moves.IsIndex(next.Key) {
				next.Repeat = moves.ForEach
			}
			all = append(all, variant{moves.Address{next}, slices.Concat(key.by, name.by)})
		}
	}
	return all
}
