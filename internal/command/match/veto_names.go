package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// wouldBeReplaced stops a move that would keep nothing.
func wouldBeReplaced(s *search, c candidate) bool { return s.compare.WouldReplace(c.From, c.To) }

// takesName stops a move by which some value would give up a name for the new one.
func takesName(s *search, c candidate) bool {
	return s.underEveryIdentity(c.From, func(was *identity.Identity) bool {
		return s.compare.NameTakenAt(was, c.From, c.To) != "" || s.compare.TakesNamesake(was, c.From, c.To)
	})
}

// isRenumbered stops a move from key_v1 to key_v2, which is how a rotation may be written.
func isRenumbered(s *search, c candidate) bool {
	return s.underEveryIdentity(c.From, func(was *identity.Identity) bool {
		return identity.IsRenumbered(was, c.To.Planned.Identity)
	})
}

// changesName stops a move that gives an object another name, as from "ann" to "bob" or to "mary.ann".
func changesName(s *search, c candidate) bool {
	return s.underEveryIdentity(c.From, func(was *identity.Identity) bool {
		is := c.To.Planned.Identity
		if was.Spelling == is.Spelling {
			return false
		}
		if !identity.Among(was.Names, is.Tokens()) {
			return len(is.Names) > 0 || !s.mayDropKey(was, c)
		}
		gained := namesGained(was, is)
		if len(gained) == 0 && keepsOrder(was, is) {
			return false
		}
		// A key may grow, as from "web" to "hub/web", if the object or another of that key bears the whole new one.
		return !s.compare.Bears(c.From, c.To, slices.Concat(was.Names, gained)) && !s.isLengthened(was, is)
	})
}

// mayDropKey reports whether a name may go with no key in its place: as from this["main"] to this, or to a block of
// another name if the object itself keeps it, as a zone does its domain.
func (s *search) mayDropKey(was *identity.Identity, c candidate) bool {
	return identity.Among(c.To.Planned.Labels, was.Tokens()) || s.compare.Keeps(c.From, c.To, was.Names)
}

// namesGained gives the names of a new key that need a reason. A position may become any name, and so may a block that
// had one instance.
func namesGained(was, is *identity.Identity) []string {
	givesUpPosition := len(is.Indexes) < len(was.Indexes)
	hadOnlyPositions := was.IsPositional() && len(was.Names) == 0
	if givesUpPosition || hadOnlyPositions {
		return nil
	}
	var gained []string
	for depth, step := range is.Address {
		if wasSingle := slices.Contains(was.Address, moves.Step{Kind: step.Kind, Name: step.Name}); !wasSingle {
			gained = append(gained, identity.Without(is.NamesAt(depth), was.Tokens())...)
		}
	}
	return gained
}

// keepsOrder reports whether the names that stay in the keys are in their old order: "a to b" is not "b to a".
func keepsOrder(was, is *identity.Identity) bool {
	staying := slices.DeleteFunc(slices.Clone(was.Names), func(name string) bool { return !slices.Contains(is.Names, name) })
	return identity.InOrder(staying, is.Names)
}

// isLengthened reports whether another object is known to go from the one key to the other.
func (s *search) isLengthened(was, is *identity.Identity) bool {
	if s.memo.lengthened == nil {
		s.memo.lengthened = map[[2]string]bool{}
		for from, to := range s.Moving() {
			s.memo.lengthened[[2]string{from.Prior.Core, to.Planned.Core}] = true
		}
	}
	return len(was.Names) > 0 && s.memo.lengthened[[2]string{was.Core, is.Core}]
}

// isNamed reports whether a prior object already has the names of a new key, in its address or its values.
func (s *search) isNamed(from, to *facts.Object) bool {
	return !s.underEveryIdentity(from, func(was *identity.Identity) bool { return !s.compare.IsNamed(was, from, to) })
}
