// Package guard writes the blocks that make a file fail the plan of every state but the one that it was written for.
// They need no help from the command.
package guard

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// Name is that of the output that fails the plan. Its value is null, so no state stores it.
const Name = "stablekeys_state_guard"

// A State is the one that a file is written for.
type State struct {
	Config *source.Config
	// Plan is one of that state.
	Plan *plan.Plan
	// IsOverridden says that -state has put another file in place of the backend's.
	IsOverridden bool
}

// The engine prints whatever a failed condition names, so that names only a bool. It only warns of one in a destroy
// and in a -refresh-only apply, which would save the moves. There the value is what fails.
const template = `locals {
  stablekeys_same_state = (
    %s
  )
}

output %q {
  value = local.stablekeys_same_state ? null : tobool("This file is for another state. Delete it, and run stablekeys moves here.")
%s
  precondition {
    condition     = local.stablekeys_same_state
    error_message = %s
  }
}
`

// Blocks gives the guard for a file, which moves objects to some addresses.
//
// The engines validate before they plan, with -target too, and that is where a comparison with the record fails. No
// variable is known until the plan, from which -target drops the guard unless it depends on something that is
// targeted. Every pending move must be, so it depends on the destination of one.
func (s State) Blocks(file string, destinations []moves.Address) (string, error) {
	sameVariables, err := s.digestCondition()
	if err != nil {
		return "", err
	}
	location := s.location()
	// Without both calls of try, Terraform 1.15 fails the apply of a saved plan if the record has changed since.
	// With a variable inside one, Terraform 1.5 does not fail in validation.
	hasRecord := fmt.Sprintf("try(fileexists(%q), true)", recordPath)
	var lines []string
	switch sameLocation := location.condition(s.Config.Workspace); {
	case location.isConclusive:
		lines = []string{hasRecord, "? " + sameLocation, ": " + sameVariables}
	case len(location.settings) > 0:
		lines = []string{"(" + hasRecord + " ? " + sameLocation + " : true)", "? " + sameVariables, ": false"}
	case sameVariables == sameWorkspace(s.Config.Workspace):
		lines = []string{sameVariables}
	default:
		// This much fails in validation. The default workspace passes, since init -backend=false leaves that selected.
		mayBeWorkspace := fmt.Sprintf(`contains(["default", %s], terraform.workspace)`, fault.Literal(s.Config.Workspace))
		if s.Config.Workspace == "default" {
			mayBeWorkspace = sameWorkspace("default")
		}
		lines = []string{mayBeWorkspace, "? " + sameVariables, ": false"}
	}

	which := "one state, with one set of variables"
	if location.isConclusive {
		which = location.String()
	}
	message := fmt.Sprintf("%s was written for the workspace %q of %s, and could swap objects in this state. "+
		"Delete it, and run stablekeys moves here.", file, s.Config.Workspace, which)
	text := fmt.Appendf(nil, template, strings.Join(lines, "\n"), Name, dependency(destinations), fault.Literal(message))
	return string(hclwrite.Format(text)), nil
}

// dependency names the nearest of some addresses. An output of the root can name only the whole of a module.
func dependency(destinations []moves.Address) string {
	if len(destinations) == 0 {
		return ""
	}
	nearest := slices.MinFunc(destinations, func(a, b moves.Address) int { return len(a) - len(b) })
	return fmt.Sprintf("\n  depends_on = [%s]\n", nearest[0].Block())
}
