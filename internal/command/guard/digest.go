package guard

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// digestCondition spells the comparison of the workspace and the root's variables with those of this state.
//
// The engine's console could work out the digest, but it locks the state. These are the engine's own conversion and
// jsonencode, and the last plan of a run has the guard in it, so a digest that the engine disputes is never written.
func (s State) digestCondition() (string, error) {
	references, values := []string{"terraform.workspace"}, []cty.Value{cty.StringVal(s.Config.Workspace)}
	for _, variable := range s.Config.PlainVariables() {
		value, err := variable.Convert(s.Plan.Variables[variable.Name])
		if err != nil {
			return "", fmt.Errorf("the plan has no value of the right type for the variable %q, which the guard needs", variable.Name)
		}
		references, values = append(references, "var."+variable.Name), append(values, value)
	}
	if len(references) == 1 {
		return sameWorkspace(s.Config.Workspace), nil
	}
	encoded, err := stdlib.JSONEncode(cty.TupleVal(values))
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("sha256(jsonencode([%s])) == %q", strings.Join(references, ", "), digest(encoded.AsString())), nil
}

func sameWorkspace(name string) string { return "terraform.workspace == " + fault.Literal(name) }

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
