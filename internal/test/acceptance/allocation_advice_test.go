//go:build slow

package acceptance

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// Each test here pins a warning that the allocations' pages give, and its cure.

func TestAnOldRangeThatHoldsTheNewBlockTakesAPin(t *testing.T) {
	t.Parallel()
	wide := args{"base_cidr_block": `"10.0.0.0/16"`, "prefix_lengths": "{ b = 24 }", "allow_readdress": "true"}
	w := newWorkspace(t, "")
	for _, step := range []struct {
		edit args
		want string
	}{
		{nil, "10.0.0.0/24"},
		{args{"base_cidr_block": `"10.0.128.0/17"`}, "10.0.128.0/24"},
		{nil, "10.0.128.0/24"},
		{args{"pinned": `{ b = "10.0.0.0/24" }`}, "10.0.0.0/24"},
		{nil, "10.0.0.0/24"},
	} {
		w.write("main.tf", subnets.allocation("this", wide.with(step.edit))+subnets.output("this"))
		plannedOutput(t, w.plan(), "this", hcltest.Value(t, fmt.Sprintf("{ b = %q }", step.want)))
		w.ok(w.tryApply())
	}
}

func TestReplicasInOneAllocationCanShareAZone(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "")
	for _, keys := range []string{`["db-1"]`, `["db-1", "cache-1"]`, `["db-1", "cache-1", "db-2"]`} {
		w.write("main.tf", zones.allocation("this", args{"keys": keys, "zones": `["a", "b"]`})+zones.output("this"))
		w.ok(w.tryPlan())
		w.ok(w.tryApply())
	}
	plannedOutput(t, w.plan(), "this", hcltest.Value(t, `{ db-1 = "a", cache-1 = "b", db-2 = "a" }`))
}

func TestPreventDestroyProtectsAnAllocation(t *testing.T) {
	t.Parallel()
	const address, refusal = `stablekeys_host_allocation.this["hub"]`, "prevent_destroy"
	config := func(key string) string {
		return fmt.Sprintf(`resource "stablekeys_host_allocation" "this" {
		  for_each   = toset([%q])
		  cidr_block = "10.0.0.0/24"
		  keys       = ["dns"]
		  lifecycle { prevent_destroy = true }
		}`, key)
	}
	w := newWorkspace(t, config("hub"))
	w.change(actions{})
	_, err := w.Plan(t.Context(), tfexec.Replace(address))
	says(t, fmt.Sprint(err), refusal)
	w.write("main.tf", config("core"))
	w.refuses(refusal)
	w.write("main.tf", config("hub"))
	w.ok(w.Taint(t.Context(), address))
	w.refuses(refusal)

	w.write("main.tf", "")
	if does := w.plan().ResourceChanges[0].Change.Actions; !does.Delete() {
		t.Errorf("without its block, the plan does %v to the allocation", does)
	}
}

func TestSlotsComparedWithPositions(t *testing.T) {
	t.Parallel()
	config := func(tables, rebuilt string) string {
		return slotted("local.ids", "") + fmt.Sprintf(`
			locals { ids = [for name in %[1]s : terraform_data.table[name].id] }
			resource "terraform_data" "table" {
			  for_each         = toset(%[1]s)
			  triggers_replace = each.key == %[2]q
			}
			resource "terraform_data" "position" {
			  for_each         = { for i, id in local.ids : i => id }
			  triggers_replace = each.value
			}`, tables, rebuilt)
	}
	w := newWorkspace(t, config(`["b", "c", "d"]`, ""))
	w.plan()
	w.apply()
	for _, c := range []struct {
		config string
		want   actions
	}{
		{config(`["a", "b", "c", "d"]`, ""), actions{
			`table["a"]`: "create", `this["3"]`: "create",
			`position["0"]`: "replace", `position["1"]`: "replace", `position["2"]`: "replace", `position["3"]`: "create",
		}},
		{config(`["c", "d"]`, ""), actions{
			`table["b"]`: "delete", `this["0"]`: "delete",
			`position["0"]`: "replace", `position["1"]`: "replace", `position["2"]`: "delete",
		}},
		{config(`["b", "c", "d"]`, "c"), actions{`table["c"]`: "replace", `this["1"]`: "replace", `position["1"]`: "replace"}},
	} {
		w.write("main.tf", c.config)
		if got := actionsOf(w.plan()); fmt.Sprint(got) != fmt.Sprint(c.want) {
			t.Errorf("the plan does %v, want %v", got, c.want)
		}
	}
}
