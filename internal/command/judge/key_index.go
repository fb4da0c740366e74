package judge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
)

// A keyIndex finds the created objects whose keys resemble one, without comparing it with each.
type keyIndex struct {
	// byPart has each object under its key less some tokens.
	byKey, byPart, byTokens, byStem lookup[string]
	slips                           spelling.Index
}

func newKeyIndex(created []*facts.Object) *keyIndex {
	ix := &keyIndex{byKey: lookup[string]{}, byPart: lookup[string]{}, byTokens: lookup[string]{}, byStem: lookup[string]{}}
	for _, o := range created {
		ix.byStem.add(o.Planned.Stem(), o)
		if len(o.Planned.Names) == 0 {
			continue
		}
		tokens := o.Planned.Keys
		key := identity.Hyphenated(tokens)
		if ix.byKey[key] == nil {
			ix.slips.Add(key)
		}
		ix.byKey.add(key, o)
		ix.byTokens.add(identity.Sorted(tokens), o)
		for _, part := range partsOf(tokens) {
			ix.byPart.add(part, o)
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
	found := ix.byStem.find(from.Prior.Stem(), from)
	if len(from.Prior.Names) == 0 {
		return found.objects
	}
	tokens := from.Prior.Keys
	key := identity.Hyphenated(tokens)
	found.add(ix.byTokens.find(identity.Sorted(tokens), from))
	found.add(ix.byPart.find(key, from))
	found.add(ix.byPart.find(identity.Hyphenated(from.Prior.Names), from))
	for _, other := range slices.Concat(partsOf(tokens), ix.slips.Alike(key)) {
		found.add(ix.byKey.find(other, from))
	}
	return found.objects
}
