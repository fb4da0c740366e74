package layout

import (
	"math"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

const unchained = math.MaxInt

// shape gives one draft for each resource or module call that moves whole, and one for each other move.
func (a *Arranger) shape(all []blocks.Move) []*draft {
	wholes, arriving := map[[2]string]*draft{}, tally{}
	candidates := make([][]*draft, len(all))
	for i, move := range all {
		arriving.add(move.To)
		for _, candidate := range a.wholesFor(move) {
			ends := endsOf(candidate.Statement)
			if wholes[ends] == nil {
				wholes[ends] = candidate
			}
			wholes[ends].take(i, move)
			candidates[i] = append(candidates[i], wholes[ends])
		}
	}

	var drafts []*draft
	fits, retypings := map[*draft]bool{}, map[[2]string]*draft{}
	for _, whole := range wholes {
		fits[whole] = a.fitsWhole(whole, arriving)
	}
	for i, move := range all {
		if at := slices.IndexFunc(candidates[i], func(whole *draft) bool { return fits[whole] }); at >= 0 {
			if whole := candidates[i][at]; whole.moves[0] == i {
				drafts = append(drafts, whole)
			}
			continue
		}
		if from := a.implied[move.From.String()]; from != nil {
			// The engine moves x to x[0] by itself only while no block mentions x.
			drafts = append(drafts, a.single(i, blocks.Move{From: from, To: move.From, Positional: true}))
		}
		if move.From.Resource().Kind != move.To.Resource().Kind {
			// Terraform 1.15 refuses to change the type of a single instance. So the whole resource takes the new
			// type first, and an instance whose key changes moves on from there.
			whole := a.draft(move.From.Whole(), move.To.Whole())
			ends := endsOf(whole.Statement)
			if retypings[ends] == nil {
				retypings[ends], drafts = whole, append(drafts, whole)
			}
			retypings[ends].take(i, move)
			move.From, _ = a.config.History.Follow(whole.Apply(move.From))
		}
		if !slices.Equal(move.From, move.To) {
			drafts = append(drafts, a.singles(i, move)...)
		}
	}
	return drafts
}

func endsOf(s moves.Statement) [2]string { return [2]string{s.From.String(), s.To.String()} }

// draft gives the block between two addresses. The engines refuse two blocks with one destination, so where a module
// already moves something to the goal, the new block goes to the address from which that history starts.
func (a *Arranger) draft(from, goal moves.Address) *draft {
	d := &draft{Statement: moves.Statement{From: from, To: goal}, goal: goal, chainDepth: unchained, isRenamed: true}
	for seen := map[string]bool{}; !seen[d.To.String()]; {
		seen[d.To.String()] = true
		older, found := a.config.History.Arriving(d.Statement)
		depth := len(older.Module)
		// Any other block of the root is left over, and the user is told to delete it.
		isKept := depth > 0 || older.File == a.config.Visible(SharedFile)
		if found && isKept {
			d.To, d.chainDepth = older.From, min(d.chainDepth, depth)
		}
	}
	return d
}

// take makes a block the one for a move.
func (d *draft) take(index int, move blocks.Move) {
	d.moves = append(d.moves, index)
	d.isRenamed = d.isRenamed && move.Renamed
	// The positions that the block carries over stay true in any state. Those that it spells out may not.
	if move.Positional && changesNumbers(d.From, d.To) {
		d.isOfOneState = true
	}
}

func changesNumbers(from, to moves.Address) bool {
	numbered := func(address moves.Address) (keys []moves.Step) {
		for _, step := range address {
			if identity.HasNumber(step.Key) {
				keys = append(keys, moves.Step{Repeat: step.Repeat, Key: step.Key})
			}
		}
		return keys
	}
	return !slices.Equal(numbered(from), numbered(to))
}

// wholesFor gives the blocks for a whole module call or resource that would make a move, the widest first.
func (a *Arranger) wholesFor(move blocks.Move) []*draft {
	var found []*draft
	for i, was := range move.From {
		for j, is := range move.To {
			from, to := move.From[:i+1], move.To[:j+1]
			keepsKey := was.Repeat == is.Repeat && was.Key == is.Key
			couldBeWhole := keepsKey && from.IsModule() == to.IsModule()
			if !couldBeWhole || a.config.Declares(from) {
				continue
			}
			whole := a.draft(from.Whole(), to.Whole())
			if !whole.IsWhole() {
				continue
			}
			if end, _ := a.config.History.Follow(whole.Apply(move.From)); slices.Equal(end, move.To) {
				found = append(found, whole)
			}
		}
	}
	return found
}

// fitsWhole reports whether a block for a whole resource or call makes just the moves that it is meant to, and is true
// of other states too.
func (a *Arranger) fitsWhole(d *draft, arriving tally) bool {
	goal, history := d.goal.String(), &a.config.History
	_, isAmbiguous := history.Arriving(d.Statement)
	switch {
	case a.prior[d.From.String()] != len(d.moves):
		return false // Some of its objects go elsewhere, or are destroyed.
	case a.prior[goal] > 0:
		return false // The engine only warns of a whole block that finds objects in its way, and destroys those that it covers.
	case arriving[goal] != len(d.moves), isAmbiguous:
		return false // Two blocks merge.
	case history.Crosses(d.From, d.goal), history.Crosses(d.goal, d.From):
		return false // The engine takes that for a cycle.
	}
	_, isShared := a.holdingModule(d)
	return isShared
}

func (a *Arranger) single(index int, move blocks.Move) *draft {
	d := a.draft(move.From, move.To)
	d.take(index, move)
	// Where a module's own block supplies the index, as main to this[0] does, the new block spells out none.
	leavesIndexToHistory := d.chainDepth != unchained && d.IsWhole()
	if move.Positional && !leavesIndexToHistory {
		d.isOfOneState = true
	}
	return d
}

// singles gives the blocks for one instance. That is one, unless it would be read as a block for a whole resource that
// is still declared, as x to y is where x has gained a for_each. Then the object goes by way of y[0].
func (a *Arranger) singles(index int, move blocks.Move) []*draft {
	d := a.single(index, move)
	isStillDeclared := a.config.Declares(move.From) && a.plannedModules[move.From.Module().String()]
	if !d.IsWhole() || !isStillDeclared {
		return []*draft{d}
	}
	way := slices.Clone(move.To)
	way[len(way)-1].Repeat, way[len(way)-1].Key = moves.Count, "0"
	return []*draft{
		a.single(index, blocks.Move{From: move.From, To: way, Positional: true}),
		a.single(index, blocks.Move{From: way, To: move.To, Positional: true}),
	}
}
