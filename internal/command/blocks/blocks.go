// Package blocks names what the command adds to a configuration to keep objects: moves, imports, and renames
// inside allocations. The loop decides on them, and package write spells them and picks their files.
package blocks

import (
	"cmp"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A Set is the blocks of one plan. It holds no value but those of allocations.
type Set struct {
	Moves   []Move
	Imports []Import
	Renames []KeyRename
}

// IsEmpty reports whether the set adds nothing to the configuration.
func (s Set) IsEmpty() bool { return len(s.Moves)+len(s.Imports)+len(s.Renames) == 0 }

// Equal reports whether two sets would give the same plan.
func (s Set) Equal(other Set) bool {
	sameEnds := func(a, b Move) bool { return slices.Equal(a.From, b.From) && slices.Equal(a.To, b.To) }
	return slices.EqualFunc(s.Moves, other.Moves, sameEnds) &&
		slices.EqualFunc(s.Imports, other.Imports, Import.Equal) &&
		slices.Equal(s.Renames, other.Renames)
}

// A Move takes one object from the address at which the first plan deletes it to one that the plan creates.
type Move struct {
	From, To moves.Address
	Reason   string
	// Positional says that the move depends on the order of a list, as one from [0] or from "web-0" does.
	Positional bool
	// Renamed says that it follows from a --rename OLD=NEW that names no resource or position, and so is true of
	// every state.
	Renamed bool
	// Implied says that the engine would make the move by itself, were it not for the others.
	Implied bool
}

// An Import starts a new allocation from given values.
type Import struct {
	To string `json:"to"`
	ID string `json:"id"`
	// Values is what the id spells.
	Values map[string]string `json:"-"`
}

// Equal reports whether two imports are the same block.
func (i Import) Equal(other Import) bool { return i.To == other.To && i.ID == other.ID }

// A KeyRename is a rename inside one allocation.
type KeyRename struct {
	Allocation string `json:"allocation"`
	plan.KeyRename
}

// Entries gives the provider's entries for some renames. One entry serves every allocation that it fits.
func Entries(renames []KeyRename) []plan.KeyRename {
	entries := make([]plan.KeyRename, len(renames))
	for i, each := range renames {
		entries[i] = each.KeyRename
	}
	slices.SortFunc(entries, func(a, b plan.KeyRename) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Holding, b.Holding))
	})
	return slices.Compact(entries)
}
