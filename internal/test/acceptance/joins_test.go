package acceptance

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// Every route is replaced if its NAT's id changes or turns unknown, as a real one would be.
func TestAddingAZoneToAJoinOnIDsChangesNoOtherRoute(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `
		variable "zones" {
		  type    = set(string)
		  default = ["b", "c"]
		}
		resource "terraform_data" "subnet" { for_each = var.zones }
		resource "terraform_data" "nat" {
		  for_each = var.zones
		  input    = terraform_data.subnet[each.key].id
		}
		locals {
		  routes = provider::stablekeys::flatten_map(terraform_data.subnet, "{subnet}", {
		    join = { nat = { from = values(terraform_data.nat), on = { input = "{subnet.id}" } } }
		  })
		}
		resource "terraform_data" "route" {
		  for_each         = local.routes
		  triggers_replace = each.value.nat.id
		}
		output "right" { value = [for zone in var.zones : terraform_data.route[zone].triggers_replace == terraform_data.nat[zone].id] }`)
	creates := func(zones ...string) actions {
		all := actions{}
		for _, zone := range zones {
			for _, name := range []string{"subnet", "nat", "route"} {
				all[fmt.Sprintf("%s[%q]", name, zone)] = "create"
			}
		}
		return all
	}
	w.change(creates("b", "c"))
	w.set(`zones = ["a", "b", "c"]`)
	w.change(creates("a"))
	plannedOutput(t, w.plan(), "right", hcltest.Value(t, `[true, true, true]`))
}

// A call that reads resources sees only the instances that exist, in the commands that do not plan them all.
func TestDeclarationsKeepWorkingWhileAnAdditionIsPending(t *testing.T) {
	t.Parallel()
	config := func(roles string) string {
		return `
			variable "roles" { default = { sales = {} } }
			resource "terraform_data" "role" { for_each = var.roles }
			locals { grants = provider::stablekeys::role_lookup(keys(var.roles), ` + roles + `, { role = "{_value}" }) }
			resource "terraform_data" "grant" {
			  for_each = local.grants
			  input    = terraform_data.role[each.value.request].id
			}`
	}
	w := newWorkspace(t, config("var.roles"))
	w.change(actions{`role["sales"]`: "create", `grant["sales"]`: "create"})
	w.set(`roles = { sales = {}, stock = {} }`)
	_, err := w.Plan(t.Context(), tfexec.RefreshOnly(true))
	w.ok(err)

	w.write("main.tf", config("terraform_data.role"))
	if _, err = w.Plan(t.Context(), tfexec.RefreshOnly(true)); err == nil {
		t.Fatal("a lookup in the resource worked, so the manual need not warn of it")
	}
	says(t, err.Error(), `asks for "stock"`)
}
