package identity

import "slices"

// Relabelling gives the names of the blocks that a move would lose, and of those that it would gain.
func Relabelling(from, to *Identity) (lost, gained []string) {
	was, is := BlockNames(from.Address), BlockNames(to.Address)
	return Without(was, is), Without(is, was)
}

// IsRenamed reports whether a block's name gives way to another name. One that becomes a key does not, as in
// user.admin to user["admin"], and neither does a module that is only put around an object or taken away.
func IsRenamed(from, to *Identity) bool {
	lost, gained := Relabelling(from, to)
	lost = slices.DeleteFunc(lost, func(name string) bool { return Among(Tokens(name), to.Names) })
	if len(lost) == 0 {
		return false
	}
	return len(gained) > 0 || gainsName(from, to)
}

func gainsName(from, to *Identity) bool { return !Among(to.Names, from.tokens) }

// IsRenumbered reports whether only a number changes in a block's name, as from key_v1 to key_v2.
func IsRenumbered(from, to *Identity) bool {
	if !IsRenamed(from, to) {
		return false
	}
	lost, gained := Relabelling(from, to)
	if gainsName(from, to) {
		// subnet_1 may become subnet["web"]: there a key takes the number's place.
		gained = slices.DeleteFunc(gained, func(name string) bool { return !HasNumber(name) })
	}
	stems := func(names []string) []string {
		for i, name := range names {
			names[i] = WithoutNumbers(Tokens(name))
		}
		return names
	}
	return Share(stems(lost), stems(gained))
}
