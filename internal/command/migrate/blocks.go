package migrate

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/adopt"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// blocksOf gives the blocks that keep what is paired, and says why any allocation cannot keep its values.
func (l *loop) blocksOf(pairs *pairing.Pairing, undecided func() []*facts.Object) (blocks.Set, adopt.Obstacles) {
	imports, obstacles := adopt.Imports(pairs, undecided)
	renames, secret := adopt.Renames(pairs, l.renames)
	for _, o := range secret {
		obstacles[o] = "some of its keys are renamed, and it has a sensitive argument. List them in its own renamed."
	}
	return blocks.Set{Moves: movesOf(pairs), Imports: imports, Renames: renames}, obstacles
}

// movesOf gives a move for each pair that has been added, and for each that the engine would no longer make by itself.
func movesOf(pairs *pairing.Pairing) []blocks.Move {
	var all []blocks.Move
	mentioned := map[string]bool{}
	for from, to := range pairs.Added() {
		reason := pairs.Reason(from)
		all = append(all, blocks.Move{
			From: from.Address, To: to.Address, Reason: reason.Text,
			Positional: dependsOnOrder(from, to), Renamed: reason.Evidence == pairing.UserRenamed,
		})
		mentioned[from.Prior.Block], mentioned[to.Planned.Block] = true, true
	}
	// The engine moves x to x[0] and back by itself, but only while no block mentions x.
	for _, o := range pairs.Facts.Objects {
		if !o.IsMoving() || o.MovedBy != "" {
			continue
		}
		if mentioned[o.Planned.Block] && isImplied(o.Previous, o.Address) {
			all = append(all, blocks.Move{From: o.Previous, To: o.Address, Reason: "same name", Positional: true, Implied: true})
		}
	}
	return all
}

// dependsOnOrder reports whether a move changes or gives up a position. From [0] to ["0"] does: the keys may come from
// another list than the count did.
func dependsOnOrder(from, to *facts.Object) bool {
	counted := func(address moves.Address) (steps int) {
		for _, step := range address {
			if step.Repeat == moves.Count {
				steps++
			}
		}
		return steps
	}
	return !slices.Equal(from.Prior.Indexes, to.Planned.Indexes) || counted(from.Address) != counted(to.Address)
}

func isImplied(from, to moves.Address) bool {
	was, is := from.Resource(), to.Resource()
	if !slices.Equal(from.Module(), to.Module()) || was.Block() != is.Block() {
		return false
	}
	hasNames := was.Repeat == moves.ForEach || is.Repeat == moves.ForEach
	return !hasNames && was.Key+is.Key == "0"
}
