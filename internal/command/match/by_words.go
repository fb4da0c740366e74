package match

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
)

// matchWords pairs objects of the same type and resource name whose keys have the same words: first in the same
// modules, and then where a module has been put around them or taken away. An index is a weaker word than a name,
// so objects at positions have a later turn.
func (p *pairing) matchWords(positions bool) {
	by := reason{byWords, "same words in the key"}
	if positions {
		by = reason{byPosition, "same position"}
	}
	for all := range p.openTypes() {
		for _, scope := range []func(*object) string{func(o *object) string { return o.block }, (*object).resourceName} {
			inOrder := sameTag(all, func(o *object) string { return scope(o) + " " + words.Join(o.keys) })
			anyOrder := sameTag(all, func(o *object) string { return scope(o) + " " + words.Sorted(o.keys) })
			for _, old := range p.leftoversOf(all, doomed) {
				heir, plain := inOrder[old], inOrder[old] == anyOrder[old]
				if heir == nil && len(old.chosen) > 0 {
					heir = anyOrder[old]
				}
				if old.positional() != positions || !p.isFree(old, heir) || isRenamed(old, heir) || p.contradicts(old, heir) {
					continue
				}
				// Where the order of the words is in play, "a to b" may be another thing than "b to a".
				if (plain || positions || p.differsOnlyInSpelling(old, heir)) && !p.takesName(old, heir) {
					p.add(old, heir, by.rule, wordsReason(by.text, old))
				}
			}
		}
	}
}

func wordsReason(text string, old *object) string {
	if len(old.keys) == 0 {
		return "same name"
	}
	return text
}

// sameTag gives, for each old object that alone has its tag, the new one that alone has it too.
func sameTag(all []*object, tag func(*object) string) map[*object]*object {
	olds, news := map[string]only{}, map[string]only{}
	for _, o := range all {
		t := tag(o)
		if o.isOld() {
			olds[t] = olds[t].with(o)
		}
		if o.isNew() {
			news[t] = news[t].with(o)
		}
	}
	pairs := make(map[*object]*object, len(olds))
	for t, old := range olds {
		if old.get() != nil {
			pairs[old.get()] = news[t].get()
		}
	}
	return pairs
}

// differsOnlyInSpelling reports whether no word of the key has come to or gone from a place.
func (p *pairing) differsOnlyInSpelling(old, heir *object) bool {
	return !p.differsInText(old, heir, func(place string) bool {
		was, now := old.oldWordsAt(place), heir.newWordsAt(place)
		return len(was) > 0 && len(now) > 0 && words.Share(old.keys, append(words.Without(was, now), words.Without(now, was)...))
	})
}
