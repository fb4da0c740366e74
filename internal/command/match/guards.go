package match

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// allows reports whether a pair may be inferred. Each guard stands for a way in which a leaver and a joiner, or an
// old key and its successor, look like one object.
func (p *pairing) allows(old, heir *object) bool {
	return !p.changesName(old, heir) && !p.mustBeTold(old, heir) && !p.takesName(old, heir) && !p.siblingChangesHands(old, heir)
}

// changesName reports whether a move would give an object a name that neither its address nor its values have.
// A position may become any name, and so may a block that had one instance.
func (p *pairing) changesName(old, heir *object) bool {
	lost := lostWords(old, heir)
	if old.positional() && len(lost) == 0 && !isRenumbered(old, heir) {
		return false
	}
	var needed []string
	for i, step := range heir.Address {
		wasSingle := slices.Contains(old.Address, moves.Step{Kind: step.Kind, Name: step.Name})
		if !heir.positions[i] && (len(lost) > 0 || !wasSingle) {
			needed = append(needed, words.Of(step.Key)...)
		}
	}
	if len(needed) == 0 && len(lost) > 0 {
		needed = wordsOfAll(words.Without(names(heir.Address), names(old.Address)))
	}
	return !p.vouchesFor(old, heir, needed)
}

// isRenumbered reports whether for_each's key "0" would become "1", which is how a rotation may be written.
func isRenumbered(old, heir *object) bool {
	was, is := old.Address.Resource(), heir.Address.Resource()
	return was.Repeat == moves.ForEach && is.Repeat == moves.ForEach && was.Key != is.Key && moves.IsIndex(lastWord(is.Key))
}

// lostWords gives the words of the old keys that the new address lacks, and that no --rename accounts for.
func lostWords(old, heir *object) []string {
	lost := words.Without(old.chosen, heir.said)
	for _, v := range old.told {
		if kept := keyWords(v.address); words.Within(words.Without(kept, old.keys), heir.said) {
			lost = slices.DeleteFunc(lost, func(word string) bool { return !slices.Contains(kept, word) })
		}
	}
	return lost
}

// isNamed reports whether an old object already bears the new key.
func (p *pairing) isNamed(old, heir *object) bool {
	return len(heir.chosen) > 0 && p.vouchesFor(old, heir, heir.chosen)
}

// vouchesFor reports whether each word is in the old address, or in a configured value that goes on holding it.
func (p *pairing) vouchesFor(old, heir *object, needed []string) bool {
	needed = words.Without(needed, old.said)
	for place := range old.held {
		if len(needed) == 0 {
			break
		}
		if _, configured := heir.Configured[plan.Attribute(place)]; !configured && p.isGenerated(old, place) {
			continue
		}
		was, now := old.oldWordsAt(place), heir.newWordsAt(place)
		needed = slices.DeleteFunc(needed, func(word string) bool {
			return slices.Contains(was, word) && (len(now) == 0 || slices.Contains(now, word))
		})
	}
	return len(needed) == 0
}

func (o *object) oldWordsAt(place string) []string {
	var all []string
	for _, leaf := range o.held[place] {
		all = append(all, words.InValue(leaf.Text)...)
	}
	return all
}

func (o *object) newWordsAt(place string) []string {
	var all []string
	for _, t := range o.terms[place] {
		if t.kind == literal {
			all = append(all, words.InValue(t.Text)...)
		}
	}
	return all
}

// takesName reports whether some value would give up a name for the new one, as "alice@example.com" does when it
// becomes "bob@example.com". To give up an index, as "subnet-0" does, is only to be re-keyed.
func (p *pairing) takesName(old, heir *object) bool {
	name := heir.chosen
	if len(name) == 0 {
		name = wordsOfAll(names(heir.Address))
	}
	name = words.Without(name, old.said)
	for place := range p.differences(old, heir) {
		was, now := old.oldWordsAt(place), heir.newWordsAt(place)
		given := slices.DeleteFunc(words.Without(was, now), old.spellsIndex)
		taken := words.Without(now, was)
		if words.Share(given, old.chosen) && words.Share(taken, old.chosen) && len(old.told) == 0 {
			return true // The key's words have changed places: "a to b" is not "b to a".
		}
		if len(given) == 0 || !words.Share(taken, name) {
			continue
		}
		// A label may catch up with a name that another value has had all along.
		if words.Share(given, old.chosen) || !p.isNamed(old, heir) {
			return true
		}
	}
	return false
}

// spellsIndex reports whether a word ends in one of an object's indexes, counted from 0 or from 1.
func (o *object) spellsIndex(word string) bool {
	number, err := strconv.Atoi(word[len(strings.TrimRightFunc(word, unicode.IsDigit)):])
	for i, step := range o.Address {
		if index, _ := strconv.Atoi(lastWord(step.Key)); err == nil && o.positions[i] && (number == index || number == index+1) {
			return true
		}
	}
	return false
}
