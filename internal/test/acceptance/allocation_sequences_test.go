//go:build slow

package acceptance

import (
	"fmt"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

func TestResourceExamplesMoveNothing(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "resources/stablekeys_subnet_allocation")
	w.plan()
	w.apply()
	w.set(`subnets = { "app/0" = 24, "app/a" = 24, "app/b" = 24, "db/0" = 26, "db/a" = 26, "db/b" = 26 }`)
	w.change(actions{`subnet["app/0"]`: "create", `subnet["db/0"]`: "create"})
	w.set(`subnets = { "app/0" = 24, "app/b" = 24, "db/0" = 26, "db/b" = 26 }`)
	w.change(actions{`subnet["app/a"]`: "delete", `subnet["db/a"]`: "delete"})

	w = exampleWorkspace(t, "resources/stablekeys_number_allocation")
	w.plan()
	w.apply()
	w.set(`rules = ["ssh", "ntp", "https", "deny-rest"]`)
	plannedOutput(t, w.plan(), "numbers", hcltest.Value(t, `{ ssh = 110, ntp = 115, https = 120, deny-rest = 4000 }`))
	w.change(actions{`rule["ntp"]`: "create"})

	w = exampleWorkspace(t, "resources/stablekeys_host_allocation")
	w.plan()
	w.apply()
	w.set(`hosts = ["build", "dns", "jump", "ldap"]`)
	plannedOutput(t, w.plan(), "addresses", hcltest.Value(t, `{ build = "10.0.1.6", dns = "10.0.1.53", jump = "10.0.1.4", ldap = "10.0.1.5" }`))

	w = exampleWorkspace(t, "resources/stablekeys_zone_allocation")
	w.plan()
	w.apply()
	w.set(`zones = ["a", "b", "c"]` + "\n" + `nodes = ["node-1", "node-2", "node-3", "node-4"]`)
	plannedOutput(t, w.plan(), "placements", hcltest.Value(t, `{ node-1 = "a", node-2 = "b", node-3 = "a", node-4 = "c" }`))
}

func TestAFailedApplyGivesAwayNothingLive(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind) {
		// Under create_before_destroy an instance is destroyed after what uses it has changed, and here that fails.
		config := func(a args, exit int) string {
			return k.allocation("this", a) + k.instances("this", a, "lifecycle { create_before_destroy = true }") + fmt.Sprintf(`
				resource "terraform_data" "user" {
				  input = values(terraform_data.this)[*].id
				  lifecycle {
				    postcondition {
				      condition     = self.output == null || %d == 0
				      error_message = "Half-way."
				    }
				  }
				}
				output "all" { value = %s.this.%s }`, exit, k.resource, k.result)
		}
		w := newWorkspace(t, config(k.start, 0))
		live := w.plan().OutputChanges["all"].After.(map[string]any)["b"]
		w.apply()

		removed := k.start.with(k.edits["remove"].args)
		w.write("main.tf", config(removed, 1))
		w.plan()
		if w.tryApply() == nil {
			t.Fatal("the apply did not fail")
		}

		w.write("main.tf", config(k.start.withKey("a"), 0))
		plan := w.plan()
		exclusive := k.resource != zones.resource
		if got := plan.OutputChanges["all"].After.(map[string]any)["a"]; got == nil || exclusive && got == live || actionsOf(plan)[`this["b"]`] != "delete" {
			t.Errorf("the new key gets %v while b has %v, and the plan does %v", got, live, actionsOf(plan))
		}

		w.write("main.tf", config(k.start, 0))
		w.change(actions{"user": "update"})
	})
}
