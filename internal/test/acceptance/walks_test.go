package acceptance

import (
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// Each call gets an id that is unknown in the first plan, and its keys are known all the same.
func TestLinkedNodesBesideUnknowns(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `
		variable "teams" { type = map(object({ parent = optional(string) })) }
		resource "terraform_data" "account" {}
		locals {
		  teams = { for name, team in var.teams : name => merge(team, { account = terraform_data.account.id }) }
		  tree  = provider::stablekeys::flatten_tree(local.teams, { parent = "parent", key = "{node}", ignore_case = true, value = ["node", { above = "parent_key" }] })
		  above = provider::stablekeys::reachable(local.teams, "parent", { ignore_case = true, value = "to.account" })
		}
		resource "terraform_data" "this" {
		  for_each = provider::stablekeys::safe_merge([local.tree, local.above]...)
		  input    = each.value
		}`)
	w.set(`teams = { Eng = {}, ops = { parent = "eng" } }`)
	w.change(actions{"account": "create", `this["eng"]`: "create", `this["ops"]`: "create", `this["ops/eng"]`: "create"})
	w.set(`teams = { Eng = {}, ops = { parent = "infra" }, infra = { parent = "ENG" } }`)
	w.change(actions{`this["infra"]`: "create", `this["infra/eng"]`: "create", `this["ops/infra"]`: "create", `this["ops"]`: "update"})
	w.set(`teams = { Eng = { parent = "ops" }, ops = { parent = "eng" } }`)
	w.refuses(`"Eng" -> "ops" -> "Eng"`)
}

func TestAnswersInThePlanBesideUnknowns(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `
		resource "terraform_data" "target" {}
		locals {
		  base  = { rules = [{ name = "shop", target = terraform_data.target.id }, { name = "any", off = true }] }
		  rules = provider::stablekeys::deep_merge([local.base, { rules = [{ name = "any", port = 80 }, { name = "api" }] }], { match = "name" }).rules
		  why   = provider::stablekeys::explain("flatten_map", local.rules, "{rule}", { unless = "rule.off?", key = "{rule.name}{rule.target}" })
		}
		output "order" { value = provider::stablekeys::ordered_keys(local.rules, "{rule:name}") }
		output "why" { value = [length(local.why.faults), local.why.left_out[*].place, local.why.unknown] }
		output "nothing" { value = provider::stablekeys::safe_merge([]...) }`)
	plan := w.plan()
	plannedOutput(t, plan, "order", hcltest.Value(t, `["shop", "any", "api"]`))
	plannedOutput(t, plan, "why", hcltest.Value(t, `[1, ["input[1]"], ["input[0].target"]]`))
	plannedOutput(t, plan, "nothing", hcltest.Value(t, `{}`))

	// The engine must be able to place a fault in an argument that was one of several.
	w.write("main.tf", `output "all" { value = provider::stablekeys::safe_merge([{ a = 1 }, { a = 2 }]...) }`)
	w.refuses(`Invalid value for "maps" parameter`, `maps[1]["a"]`)
}
