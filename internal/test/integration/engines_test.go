//go:build real

package integration

import (
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
)

// engineIs reports whether the engine is "Terraform" or "OpenTofu", in a version that meets the constraint.
func (w workspace) engineIs(name, constraint string) bool {
	w.t.Helper()
	words := strings.Fields(w.run("version"))
	return words[0] == name && version.MustConstraints(version.NewConstraint(constraint)).Check(version.Must(version.NewVersion(words[1])))
}

// The built-in resource has no nested block, so this row of the engines' table needs a real provider.
func TestOldOpenTofuTakesACallInADynamicBlockOnlyThroughALocal(t *testing.T) {
	t.Parallel()
	const call = `provider::stablekeys::flatten_map(["postgres"], "{role}")`
	w, _ := postgresqlWorkspace(t)
	w.write("main.tf", `
		locals { roles = `+call+` }
		resource "postgresql_schema" "this" {
		  name = "sales"
		  dynamic "policy" {
		    for_each = local.roles
		    content { role = policy.key }
		  }
		}`)
	w.does(w.plan(), create.each("postgresql_schema.this"))

	w.edit("main.tf", "local.roles", call)
	if w.engineIs("OpenTofu", "< 1.10.7") {
		w.refuses("Call to unknown function", "plan")
	} else {
		w.does(w.plan(), create.each("postgresql_schema.this"))
	}
}
