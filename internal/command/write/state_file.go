package write

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/guard"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/layout"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// StateFile takes the blocks that hold for one state only.
const StateFile = "moved_this_state.tf"

// signature starts a state file.
const signature = "# Written by stablekeys moves."

const header = signature + ` These blocks hold for one state only: in another, the same list may
# have had another order. Delete this file after the apply.
`

// stateFile gives the file with these blocks added, or one without text if there are none.
func (w *Writer) stateFile(moved []layout.Block, set blocks.Set) (File, error) {
	added := join(movedBlocks(moved), importBlocks(set.Imports), w.ownProviderBlocks(set.Renames))
	if added == "" {
		return File{}, nil
	}
	file, err := w.open(StateFile)
	if err != nil {
		return File{}, err
	}
	kept, isGuarded := w.keptOf(file.Was, len(set.Renames) > 0)
	guardBlocks := ""
	if !isGuarded {
		guardBlocks, err = w.state.Blocks(StateFile, destinations(moved, set))
	}
	file.Text, file.IsOfOneState = join(cmp.Or(kept, header), guardBlocks, added), true
	return file, err
}

// keptOf gives what an earlier run wrote, less a provider block that is written anew.
func (w *Writer) keptOf(was string, dropsProvider bool) (kept string, isGuarded bool) {
	file, diags := hclwrite.ParseConfig([]byte(was), StateFile, hcl.InitialPos)
	if diags.HasErrors() {
		return was, strings.Contains(was, guard.Name) // The engine has planned it, so this is a later engine's syntax.
	}
	body := file.Body()
	if block := body.FirstMatchingBlock("provider", []string{w.config.Modules[""].ProviderName()}); block != nil && dropsProvider {
		body.RemoveBlock(block)
		was = strings.TrimSpace(string(file.Bytes()))
	}
	return was, body.FirstMatchingBlock("output", []string{guard.Name}) != nil
}

func destinations(moved []layout.Block, set blocks.Set) []moves.Address {
	var all []moves.Address
	for _, block := range moved {
		for _, move := range block.Moves {
			all = append(all, set.Moves[move].To)
		}
	}
	for _, each := range set.Imports {
		if address, err := moves.ParseAddress(each.To); err == nil {
			all = append(all, address)
		}
	}
	return all
}
