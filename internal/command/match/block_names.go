package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
)

// renaming gives the names of blocks that a move would lose and gain. What --rename has told is neither.
func renaming(old, heir *object) (lost, gained []string) {
	lost, gained = words.Without(names(old.Address), names(heir.Address)), words.Without(names(heir.Address), names(old.Address))
	for _, v := range old.told {
		if told := words.Without(names(v.address), names(old.Address)); len(told) > 0 && words.Within(wordsOfAll(told), heir.said) {
			return words.Without(names(v.address), slices.Concat(names(heir.Address), told)), words.Without(gained, told)
		}
	}
	return lost, gained
}

// isRenamed reports whether a block's name gives way to another name. One that becomes a key does not.
func isRenamed(old, heir *object) bool {
	lost, gained := renaming(old, heir)
	lost = slices.DeleteFunc(lost, func(name string) bool { return words.Within(words.Of(name), heir.chosen) })
	return len(lost) > 0 && (len(gained) > 0 || !words.Within(heir.chosen, old.said))
}

// mustBeTold reports whether a block's new name may be a way to ask for a new object: it holds a secret that its
// provider made, or only a number in the name has changed.
func (p *pairing) mustBeTold(old, heir *object) bool {
	if !isRenamed(old, heir) {
		return false
	}
	lost, gained := renaming(old, heir)
	// subnet_1 may become subnet["web"]: there a key takes the number's place.
	gainsKey := !words.Within(heir.chosen, old.said)
	isRenumbered := func(was string) bool {
		return slices.ContainsFunc(gained, func(is string) bool {
			return withoutNumbers(was) == withoutNumbers(is) && (!gainsKey || strings.ContainsFunc(is, unicode.IsDigit))
		})
	}
	return p.holdsGeneratedSecret(old, heir) || slices.ContainsFunc(lost, isRenumbered)
}

// withoutNumbers gives "key" for "key", "key2", "key_2025" and "key_v2".
func withoutNumbers(name string) string {
	parts := strings.FieldsFunc(words.Join(words.Of(name)), func(r rune) bool { return r == ' ' || unicode.IsDigit(r) })
	return strings.Join(words.Without(parts, []string{"v"}), "")
}
