package write

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

const (
	providerName = "stablekeys"
	// requirement makes the provider known to a root module in which only a child has it.
	requirement = `terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}
`
)

// A Paste is renames that the user has to add to one of our provider's configurations.
type Paste struct {
	plan.ProviderConfig
	// Name is the module's name for the provider, and File has the block. Either is empty if there is none yet.
	Name, File string
	Renames    []blocks.KeyRename
}

// Writable gives a set without the renames that the command cannot write.
func (w *Writer) Writable(set blocks.Set) blocks.Set {
	set.Renames = slices.DeleteFunc(slices.Clone(set.Renames), func(r blocks.KeyRename) bool { return !w.canWrite(r) })
	return set
}

func (w *Writer) allocationOf(r blocks.KeyRename) *plan.Allocation {
	return cmp.Or(w.allocations[r.Allocation], &plan.Allocation{})
}

// canWrite reports whether the command can write the provider block for a rename. A root module may have only one
// default block, and only one required_providers, and the command edits no block of the user's.
func (w *Writer) canWrite(r blocks.KeyRename) bool {
	root := w.config.Modules[""]
	switch {
	case w.allocationOf(r).Provider != plan.ProviderConfig{}:
		return false
	case root.ProviderName() == "":
		return !w.config.Requirements
	default:
		return slices.Contains([]string{"", w.config.Visible(StateFile)}, root.ProviderFile(""))
	}
}

// ownProviderBlocks gives the blocks for renames that the command can write.
func (w *Writer) ownProviderBlocks(renames []blocks.KeyRename) string {
	if len(renames) == 0 {
		return ""
	}
	if name := w.config.Modules[""].ProviderName(); name != "" {
		return w.providerBlock(name, "", renames)
	}
	return join(requirement, w.providerBlock(providerName, "", renames))
}

// pastes groups the renames that the command cannot write by their provider's configuration.
func (w *Writer) pastes(renames []blocks.KeyRename) []Paste {
	providerOf := func(r blocks.KeyRename) plan.ProviderConfig { return w.allocationOf(r).Provider }
	var all []Paste
	for _, together := range group.InOrder(slices.DeleteFunc(slices.Clone(renames), w.canWrite), providerOf) {
		paste := Paste{ProviderConfig: providerOf(together[0]), Renames: together}
		if m := w.config.Modules[paste.Module]; m != nil {
			paste.Name, paste.File = m.ProviderName(), m.ProviderFile(paste.Alias)
		}
		all = append(all, paste)
	}
	return all
}

// overrides gives files, by their paths, that do in a trial what the pastes would do.
func (w *Writer) overrides(pastes []Paste) map[string]string {
	const plain, override = "stablekeys_trial.tf", "zz_stablekeys_trial_override.tf"
	files := map[string]string{}
	for _, paste := range pastes {
		block := w.providerBlock(cmp.Or(paste.Name, providerName), paste.Alias, paste.Renames)
		if paste.File != "" {
			files[filepath.Join(filepath.Dir(paste.File), override)] += block
		} else {
			// An override needs a block to override, but may add a requirement.
			files[plain] += block
			files[override] += requirement
		}
	}
	return files
}

// providerBlock spells a block with the entries that its configuration has already, and those for some renames.
func (w *Writer) providerBlock(name, alias string, renames []blocks.KeyRename) string {
	var block strings.Builder
	fmt.Fprintf(&block, "provider %q {\n", name)
	if alias != "" {
		fmt.Fprintf(&block, "  alias = %q\n", alias)
	}
	fmt.Fprintf(&block, "  %s = [\n", kinds.Renamed)
	for _, entry := range slices.Concat(w.allocationOf(renames[0]).ProviderRenames, blocks.Entries(renames)) {
		fmt.Fprintf(&block, "    %s,\n", Entry(entry))
	}
	return block.String() + "  ]\n}\n"
}

// Entry spells an element of the provider's setting renamed.
func Entry(r plan.KeyRename) string {
	return fmt.Sprintf("{ from = %s, to = %s, holding = %s }", fault.Literal(r.From), fault.Literal(r.To), fault.Literal(r.Holding))
}
