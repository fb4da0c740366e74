package judge

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
)

// A doubt is one way in which a created object could be a deleted one. It is a rule of thumb, which may raise a
// question and never makes a move.
type doubt struct {
	// says completes "..., since".
	says string
	// finder reads the leftovers of one type, and gives a function that finds the candidates for a deleted one.
	finder func(*review, leftovers) func(from *facts.Object) shortlist
}

// doubts are in order of strength.
var doubts = []doubt{
	{"their arguments agree", sameArguments},
	{"their keys are alike, and all else agrees", alikeKeys},
	{"they have the same name", sameIdentifier},
	{"its block has another kind of key now", newKindOfKey},
	{"their keys are alike, and its whole block has new keys", newFormatOfKey},
	{"their blocks have the same keys, and most arguments agree", renamedBlock},
}

// leftovers are the objects of one type that have no partner.
type leftovers struct {
	deleted, created []*facts.Object
	// near is keyIndex.near for the created ones.
	near func(from *facts.Object) []*facts.Object
}
