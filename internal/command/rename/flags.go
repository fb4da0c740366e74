package rename

import (
	"strings"
	"unicode"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

func flag(text string) string { return "--rename " + blocks.ShellWord(text) }

// AddressFlag gives the --rename that pairs two objects, and no others.
func AddressFlag(from, to *facts.Object) string { return flag(from.Name + "=" + to.Name) }

// ChangedKey gives the depth of the only step whose key two addresses of one block differ in, if both keys can stand
// bare in a rename.
func ChangedKey(from, to moves.Address) (depth int, ok bool) {
	if from.Block() != to.Block() {
		return 0, false
	}
	differing := 0
	for i := range from {
		if from[i] != to[i] {
			depth, differing = i, differing+1
		}
	}
	if differing != 1 || from[depth].Key == to[depth].Key {
		return 0, false
	}
	return depth, isPlain(from[depth].Key) && isPlain(to[depth].Key)
}

// ScopedFlag gives the --rename of one key in one resource or module, or else that of the two addresses.
func ScopedFlag(from, to *facts.Object) string {
	depth, ok := ChangedKey(from.Address, to.Address)
	if !ok {
		return AddressFlag(from, to)
	}
	scope := strings.TrimPrefix(from.Address[:depth].String()+"."+from.Address[depth].Block(), ".")
	return flag(scope + ":" + from.Address[depth].Key + "=" + to.Address[depth].Key)
}

// KeyFlag gives the --rename of one key, wherever it stands.
func KeyFlag(from, to string) string { return flag(from + "=" + to) }

// WordFlag prefers the rename of one word, which hands over everything that bears it.
func WordFlag(from, to *facts.Object) string {
	words := func(o *facts.Object) []string {
		var all []string
		for _, step := range o.Address {
			all = append(append(all, step.Name), identity.AsWritten(step.Key)...)
		}
		return all
	}
	was, is := words(from), words(to)
	lost, gained := identity.Without(was, is), identity.Without(is, was)
	switch {
	case len(was) != len(is), len(lost) != 1, len(gained) != 1:
	case from.Prior.IsPositional() && moves.IsIndex(lost[0]):
	case isPlain(lost[0]) && isPlain(gained[0]):
		return KeyFlag(lost[0], gained[0])
	}
	return ScopedFlag(from, to)
}

// isPlain reports whether a key can stand bare in a rename, and be printed as it is.
func isPlain(key string) bool {
	isSpecial := func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(`="\$%`, r) }
	return key != "" && !strings.ContainsFunc(key, isSpecial)
}
