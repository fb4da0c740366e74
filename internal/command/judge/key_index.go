package judge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
)

// A keyIndex finds the created objects whose keys resemble one, without comparing it with each.
type keyIndex struct {
	// byPart has each object under its key less some tokens.
	byKey, byPart, byTokens, byStem map[string][]*facts.Object
	slips                           spelling.Index
}

func newKeyIndex(created []*facts.Object) *keyIndex {
	ix := &keyIndex{
		byKey: map[string][]*facts.Object{}, byPart: map[string][]*facts.Object{}, byTokens: map[string][]*facts.Object{},
		byStem: group.By(created, func(o *facts.Object) string { return o.Planned.Stem() }),
	}
	for _, o := range created {
		if len(o.Planned.Names) == 0 {
			continue
		}
		tokens := o.Planned.Keys
		key, sorted := identity.Hyphenated(tokens), identity.Sorted(tokens)
		if ix.byKey[key] == nil {
			ix.slips.Add(key)
		}
		ix.byKey[key], ix.byTokens[sorted] = append(ix.byKey[key], o), append(ix.byTokens[sorted], o)
		for _, part := range partsOf(tokens) {
			ix.byPart[part] = append(ix.byPart[part], o)
		}
	}
	return ix
}

// partsOf gives a key without each run of its tokens, and each run alone.
func partsOf(tokens []string) []string {
	const longest = 12
	var parts []string
	for start := range min(len(tokens), longest) {
		for end := start + 1; end <= min(len(tokens), longest); end++ {
			if end-start < len(tokens) {
				parts = append(parts, identity.Hyphenated(tokens[start:end]), identity.Hyphenated(slices.Concat(tokens[:start], tokens[end:])))
			}
		}
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}

// near gives some objects whose keys may be alike, have the same tokens, or differ only in numbers.
func (ix *keyIndex) near(from *facts.Object) []*facts.Object {
	found := firstOf(ix.byStem[from.Prior.Stem()])
	if len(from.Prior.Names) == 0 {
		return found.objects
	}
	tokens := from.Prior.Keys
	key := identity.Hyphenated(tokens)
	found.add(firstOf(ix.byTokens[identity.Sorted(tokens)]))
	found.add(firstOf(ix.byPart[key]))
	found.add(firstOf(ix.byPart[identity.Hyphenated(from.Prior.Names)]))
	for _, other := range slices.Concat(partsOf(tokens), ix.slips.Alike(key)) {
		found.add(firstOf(ix.byKey[other]))
	}
	return found.objects
}
