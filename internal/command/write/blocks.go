// Package write spells the blocks that keep objects, and puts them in the user's files.
package write

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

const (
	providerName = "stablekeys"
	// Requirement makes the provider known to a root module in which only a child has it.
	Requirement = `terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}
`
)

// Trial gives the files that add a trial's blocks to a scratch copy of the root module. The provider's block has
// these entries already.
func Trial(trial blocks.Set, root source.Root, renamed []plan.KeyRename) map[string]string {
	const file, override = "stablekeys_trial.tf", "zz_stablekeys_trial_override.tf"
	files := map[string]string{file: "# A trial.\n" + join(moves.Blocks(spelt(trial.Moves)), importBlocks(trial.Imports))}
	if len(trial.Renames) == 0 {
		return files
	}
	if root.Provider == "" {
		files[override] = Requirement
	}
	if block := providerBlock(root, slices.Concat(renamed, blocks.Entries(trial.Renames))); root.ProviderFile == "" {
		files[file] += block
	} else {
		files[override] += block
	}
	return files
}

func spelt(all []blocks.Move) []moves.Move {
	texts := make([]moves.Move, len(all))
	for i, move := range all {
		texts[i] = moves.Move{From: move.From.String(), To: move.To.String()}
	}
	return texts
}

func importBlocks(imports []blocks.Import) string {
	texts := make([]string, len(imports))
	for i, each := range imports {
		// Terraform 1.5 takes only a literal as an id.
		texts[i] = fmt.Sprintf("import {\n  to = %s\n  id = %s\n}\n", each.To, fault.Literal(each.ID))
	}
	return join(texts...)
}

func providerBlock(root source.Root, renames []plan.KeyRename) string {
	var entries strings.Builder
	for _, r := range renames {
		fmt.Fprintf(&entries, "    %s,\n", Entry(r))
	}
	return fmt.Sprintf("provider %q {\n  renamed = [\n%s  ]\n}\n", cmp.Or(root.Provider, providerName), &entries)
}

// Entry spells an element of the provider's setting renamed.
func Entry(r plan.KeyRename) string {
	return fmt.Sprintf("{ from = %s, to = %s, holding = %s }", fault.Literal(r.From), fault.Literal(r.To), fault.Literal(r.Holding))
}

// guardName names the output that fails the plan in another workspace. Its value is null, so no state stores it.
const guardName = "stablekeys_workspace_guard"

func guard(workspace string) string {
	message := fmt.Sprintf("%s was written for the workspace %q, and could swap objects in this one. Delete it, "+
		"and run stablekeys moves here.", StateFile, workspace)
	return fmt.Sprintf(`# Written by stablekeys moves. These blocks hold for one state only: in another, the same list may
# have had another order. Delete this file after the apply.

output %q {
  value = null

  precondition {
    condition     = terraform.workspace == %s
    error_message = %s
  }
}
`, guardName, fault.Literal(workspace), fault.Literal(message))
}

// join puts a blank line between texts, each of which is empty or ends its last line.
func join(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}
