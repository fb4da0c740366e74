// Package write spells the blocks that keep objects, and puts them in the user's files.
package write

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/guard"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/layout"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A File is the whole new text of a file.
type File struct {
	// Path is relative to the root module, or to the folder in which the command runs.
	Path, Text string
	// Was is the text that it has now.
	Was string
	// IsOfOneState says that it is the state file, wherever it is put.
	IsOfOneState bool
}

// Options are what a run changes in the files.
type Options struct {
	// OneFile puts every block in the state file.
	OneFile bool
	// OverridesState says that the plans take -state.
	OverridesState bool
}

// A Writer spells blocks for one configuration and one state.
type Writer struct {
	config   *source.Config
	options  Options
	arranger *layout.Arranger
	state    guard.State
	// allocations are by their addresses.
	allocations map[string]*plan.Allocation
}

// New reads the plan of a configuration as it is.
func New(config *source.Config, first *plan.Plan, options Options) *Writer {
	w := &Writer{
		config: config, options: options, arranger: layout.New(config, first), allocations: map[string]*plan.Allocation{},
		state: guard.State{Config: config, Plan: first, IsOverridden: options.OverridesState},
	}
	for _, o := range first.Objects {
		if o.Allocation != nil {
			w.allocations[o.Name] = o.Allocation
		}
	}
	return w
}

// A Change is what a set of blocks makes of the user's files.
type Change struct {
	// Files has the shared files in the order of their paths, and then the state file.
	Files []File
	// Homes has, for each move, the index of the file that makes it.
	Homes []int
	// Pastes are the renames that the command cannot write.
	Pastes []Paste
}

// Change gives the files that hold a set's blocks.
func (w *Writer) Change(set blocks.Set) (Change, error) {
	arranged := w.arranger.Arrange(set.Moves, !w.options.OneFile)
	byFolder := group.By(arranged, func(block layout.Block) string { return block.Folder })
	change := Change{Homes: make([]int, len(set.Moves)), Pastes: w.pastes(set.Renames)}
	add := func(file File, contents []layout.Block) {
		for _, block := range contents {
			for _, move := range block.Moves {
				change.Homes[move] = len(change.Files)
			}
		}
		change.Files = append(change.Files, file)
	}
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		if folder == "" {
			continue
		}
		file, err := w.open(filepath.Join(folder, layout.SharedFile))
		if err != nil {
			return Change{}, err
		}
		file.Text = join(file.Was, movedBlocks(byFolder[folder]))
		add(file, byFolder[folder])
	}
	file, err := w.stateFile(byFolder[""], w.Writable(set))
	if err == nil && file.Text != "" {
		add(file, byFolder[""])
	}
	return change, err
}

// Trial gives the files, by their paths, with which to plan a set: those that would be written, and overrides that
// stand for what the user would have to add.
func (w *Writer) Trial(set blocks.Set) (map[string]string, error) {
	change, err := w.Change(set)
	files := w.overrides(change.Pastes)
	for _, file := range change.Files {
		files[file.Path] = file.Text
	}
	return files, err
}

func (w *Writer) open(path string) (File, error) {
	path = w.config.Visible(path)
	was, err := w.config.Text(path)
	return File{Path: path, Was: was}, err
}

func movedBlocks(all []layout.Block) string {
	spelt := make([]moves.Move, len(all))
	for i, block := range all {
		spelt[i] = moves.Move{From: block.From.String(), To: block.To.String()}
	}
	return moves.Blocks(spelt)
}

func importBlocks(imports []blocks.Import) string {
	texts := make([]string, len(imports))
	for i, each := range imports {
		// Terraform 1.5 takes only a literal as an id.
		texts[i] = fmt.Sprintf("import {\n  to = %s\n  id = %s\n}\n", each.To, fault.Literal(each.ID))
	}
	return join(texts...)
}

// join ends the last line of each text, and puts a blank line between those that are not empty.
func join(texts ...string) string {
	var parts []string
	for _, text := range texts {
		if text != "" {
			parts = append(parts, strings.TrimSuffix(text, "\n")+"\n")
		}
	}
	return strings.Join(parts, "\n")
}
