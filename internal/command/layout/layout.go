// Package layout turns the moves of single objects into moved blocks, and says which file takes each.
//
// A block is shared if it is true of every state that the configuration has, and then goes in a module's moved.tf.
// Any other came from one state's values, and goes in the file that is guarded for that state.
package layout

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// SharedFile is the name of the file that takes a module's shared blocks.
const SharedFile = "moved.tf"

// A Block is a moved block. Its ends are counted from the module that holds it.
type Block struct {
	moves.Statement
	// Folder is that of the module whose shared file takes the block. It is empty if the block holds for one state.
	Folder string
	// Moves has the indexes of the moves that the block makes.
	Moves []int
}

// A draft is a block that has no file yet. Its ends are counted from the root.
type draft struct {
	// Statement is what to write, and goal is where its To ends up through older blocks.
	moves.Statement
	goal moves.Address
	// chainDepth is the depth of the outermost module that holds one of those older blocks, or unchained.
	chainDepth int
	moves      []int
	// isOfOneState says that the block rests on an order, and isRenamed that the user has said it of every state.
	isOfOneState, isRenamed bool
}

// An Arranger lays out the moves for one configuration and one state.
type Arranger struct {
	config *source.Config
	// prior counts the objects in the state.
	prior tally
	// plannedModules has the instances of modules in which the configuration has an object, and the root.
	plannedModules map[string]bool
	// implied has the objects that the engine moves by itself, by the addresses to which it moves them.
	implied map[string]moves.Address
	objects []*plan.Object
}

// A tally counts objects under each resource and module call, by the address without its last key.
type tally map[string]int

func (t tally) add(address moves.Address) {
	for i := range address {
		t[address[:i+1].Whole().String()]++
	}
}

// New reads the plan of a configuration as it is.
func New(config *source.Config, first *plan.Plan) *Arranger {
	a := &Arranger{
		config: config, objects: first.Objects,
		prior: tally{}, plannedModules: map[string]bool{"": true}, implied: map[string]moves.Address{},
	}
	for _, o := range first.Objects {
		if o.Action != plan.Create {
			a.prior.add(o.Address)
		}
		if o.Action != plan.Delete {
			a.plannedModules[o.Address.Module().String()] = true
		}
		hasNoBlock := o.Previous != nil && o.MovedBy == ""
		if hasNoBlock && o.Previous.Block() == o.Address.Block() {
			a.implied[o.Name] = o.Previous
		}
	}
	return a
}

// Arrange gives the blocks that make some moves, in the order of the moves. Without canShare, none is shared.
func (a *Arranger) Arrange(all []blocks.Move, canShare bool) []Block {
	drafts := a.shape(all)
	if canShare {
		return a.assignFiles(drafts)
	}
	arranged := make([]Block, len(drafts))
	for i, d := range drafts {
		arranged[i] = Block{Statement: d.Statement, Moves: d.moves}
	}
	return arranged
}
