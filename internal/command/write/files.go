package write

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

const (
	// MovedFile takes the moves that hold for any state.
	MovedFile = "moved.tf"
	// StateFile takes the blocks that hold for one state only.
	StateFile = "moved_this_state.tf"
)

// A File is the whole new text of a file in the current folder.
type File struct {
	Name, Text string
	// was is the text that it has now, or nil if there is no such file.
	was []byte
}

// CanRename reports whether the command can write the provider's block. A root module may have only one, and only one
// required_providers, and the command edits no block of the user's.
func CanRename(root source.Root) bool {
	if root.Provider == "" {
		return !root.Requirements
	}
	return root.ProviderFile == "" || root.ProviderFile == StateFile
}

// Files gives the files that a result changes. The provider's block has these entries already.
func Files(result blocks.Set, config *source.Config, renamed []plan.KeyRename) ([]File, error) {
	var anyState, thisState []moves.Move
	for _, pair := range result.Moves {
		move := moves.Move{From: pair.From.String(), To: pair.To.String()}
		if pair.Positional {
			thisState = append(thisState, move)
		} else {
			anyState = append(anyState, move)
		}
	}
	requirement, provider := "", ""
	if len(result.Renames) > 0 && CanRename(config.Root) {
		provider = providerBlock(config.Root, slices.Concat(renamed, blocks.Entries(result.Renames)))
		if config.Provider == "" {
			requirement = Requirement
		}
	}

	var files []File
	for _, each := range []File{
		{Name: MovedFile, Text: moves.Blocks(anyState)},
		{Name: StateFile, Text: join(moves.Blocks(thisState), importBlocks(result.Imports), requirement, provider)},
	} {
		if each.Text == "" {
			continue
		}
		was, err := os.ReadFile(each.Name)
		if err != nil && !errors.Is(err, os.ErrNotExist) {
			return nil, err
		}
		kept := string(was)
		if each.Name == StateFile {
			kept = startOfStateFile(was, config, provider != "")
		}
		if kept != "" && !strings.HasSuffix(kept, "\n") {
			kept += "\n"
		}
		files = append(files, File{each.Name, join(kept, each.Text), was})
	}
	return files, nil
}

// startOfStateFile gives what an earlier run wrote, with the guard, and without a provider block that is written anew.
func startOfStateFile(was []byte, config *source.Config, dropProvider bool) string {
	file, diags := hclwrite.ParseConfig(was, StateFile, hcl.InitialPos)
	if diags.HasErrors() {
		return string(was) // The engine has just planned it, so this is syntax that only a later engine has.
	}
	if block := file.Body().FirstMatchingBlock("provider", []string{config.Provider}); block != nil && dropProvider {
		file.Body().RemoveBlock(block)
		was = []byte(strings.TrimSpace(string(file.Bytes())))
	}
	if file.Body().FirstMatchingBlock("output", []string{guardName}) == nil {
		return join(guard(config.Workspace), string(was))
	}
	return string(was)
}

// Save writes every file, or else leaves each as it was.
func Save(files []File) error {
	for i, file := range files {
		if err := os.WriteFile(file.Name, []byte(file.Text), 0o666); err != nil {
			for _, written := range files[:i+1] {
				written.restore()
			}
			return fmt.Errorf("cannot write the blocks: %w", err)
		}
	}
	return nil
}

// restore does what it can. The error that led here is the one to report.
func (f File) restore() {
	if f.was == nil {
		_ = os.Remove(f.Name)
	} else {
		_ = os.WriteFile(f.Name, f.was, 0o666)
	}
}
