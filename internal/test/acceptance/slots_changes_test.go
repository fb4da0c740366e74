//go:build slow

package acceptance

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
)

func TestALoopByPositionAdoptsSlots(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `resource "terraform_data" "this" {
	  for_each         = { for i, v in ["b", "a"] : i => v }
	  triggers_replace = each.value
	}`)
	w.change(actions{`this["0"]`: "create", `this["1"]`: "create"})
	w.write("main.tf", slotted(`["b", "a"]`, ""))
	w.change(actions{})
}

// The apply fails after the allocation has changed, and before any instance has.
func TestRevertingAFailedApplyRestoresEverySlot(t *testing.T) {
	t.Parallel()
	config := func(values string, passes bool) string {
		return slotted(values, "depends_on = [terraform_data.gate]\nlifecycle { create_before_destroy = true }") + fmt.Sprintf(`
			resource "terraform_data" "gate" {
			  input = stablekeys_slot_allocation.this.values
			  lifecycle {
			    postcondition {
			      condition     = self.output == null || %t
			      error_message = "Half-way."
			    }
			  }
			}`, passes)
	}
	const live = `["c", "a", "b"]`
	w := newWorkspace(t, config(`["a", "b", "c"]`, true))
	w.plan()
	w.apply()
	w.write("main.tf", config(live, true))
	w.change(actions{"gate": "update"})

	for _, edit := range []string{`["x", "b"]`, `["w", "x", "y", "z"]`} {
		w.write("main.tf", config(edit, false))
		if w.plan(); w.tryApply() == nil {
			t.Fatal("the apply did not fail")
		}
		says(t, read(w.WorkingDir(), "terraform.tfstate"), `"x",`)
		w.write("main.tf", config(live, true))
		w.change(actions{"gate": "update"})
	}
}

// An unknown turns out to be a new value, the one that it was, or another slot's.
func TestASavedPlanHoldsHoweverAnUnknownResolves(t *testing.T) {
	t.Parallel()
	for _, more := range []string{"", "lifecycle { create_before_destroy = true }"} {
		config := func(first, second string, version int) string {
			return slotted(`[terraform_data.late.output.first, "k", terraform_data.late.output.second]`, more) + fmt.Sprintf(
				`resource "terraform_data" "late" { input = { first = %q, second = %q, version = %d } }`, first, second, version)
		}
		w := newWorkspace(t, config("a", "b", 0))
		w.plan()
		w.apply()
		for i, values := range [][2]string{{"a", "b"}, {"b", "a"}, {"x", "b"}} {
			w.write("main.tf", config(values[0], values[1], i+1))
			w.change(actions{"late": "update", `this["0"]`: "replace", `this["2"]`: "replace"})
		}
	}
}

func TestTheCuresForARemovalBesideAnUnknownWork(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, slotExample)
	w.plan()
	w.apply()
	w.set(`zones = ["a"]`)
	w.refuses("add or replace values first")
	w.set(`zones = ["a", "b", "c"]`)
	w.change(actions{`table["a"]`: "create", `route["2"]`: "create"})
	w.set(`zones = ["a"]`)
	w.change(actions{`table["b"]`: "delete", `table["c"]`: "delete", `route["0"]`: "delete", `route["1"]`: "delete"})

	w.set(`zones = ["a", "b"]`)
	w.change(actions{`table["b"]`: "create", `route["0"]`: "create"})
	w.set(`zones = ["d"]`)
	w.refuses("-refresh=false")
	w.ok(w.Destroy(t.Context(), tfexec.Refresh(false)))
}

func TestTheCureForASetWithAnUnknownWorks(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "")
	w.write("routes/main.tf", engine.Versions+slotted("var.ids", "")+`variable "ids" { type = set(string) }`)
	w.write("main.tf", `resource "terraform_data" "table" {}
		module "routes" {
		  source = "./routes"
		  ids    = ["rtb-1", terraform_data.table.id]
		}`)
	w.init()
	w.refuses("A set that has an unknown in it", "give it the type list(string)")
	w.edit("routes/main.tf", "set(string)", "list(string)")
	w.change(actions{"table": "create", `module.routes.this["0"]`: "create", `module.routes.this["1"]`: "create"})
}

func TestImportingSlots(t *testing.T) {
	t.Parallel()
	// live has the example's routes in the slots 1 and 0, and no allocation.
	live := func(t *testing.T) *workspace {
		w := exampleWorkspace(t, slotExample)
		for _, zones := range []string{`["c", "b"]`, `["b", "c"]`} {
			w.set("zones = " + zones)
			w.plan()
			w.apply()
		}
		w.ok(w.StateRm(t.Context(), "stablekeys_slot_allocation.tables"))
		return w
	}
	t.Run("by command", func(t *testing.T) {
		t.Parallel()
		w := live(t)
		command := regexp.MustCompile(`terraform import (\S+) '(.*)'`).FindStringSubmatch(read(w.WorkingDir(), "import.sh"))
		w.ok(w.Import(t.Context(), command[1], command[2]))
		w.change(actions{})
	})
	t.Run("by block", func(t *testing.T) {
		t.Parallel()
		w := live(t)
		w.write("import.tf", read(w.WorkingDir(), "import.hcl"))
		w.set(`zones = ["a", "b", "c"]`)
		w.refuses("values has the length 3, and the import id has the length 2")
		w.set(`zones = ["b", "c"]`)
		w.change(actions{})
	})
}

// The page lists these as what keys by position do better.
func TestBeforeItsFirstApplySlotsAreUnknownToARefresh(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `resource "terraform_data" "other" {}`)
	w.change(actions{"other": "create"})
	w.write("slots.tf", slotted(`["a"]`, "")+`resource "terraform_data" "adopted" {}`)
	_, refresh := w.Plan(t.Context(), tfexec.RefreshOnly(true))
	says(t, fmt.Sprint(refresh), "Invalid for_each argument")
	says(t, fmt.Sprint(w.Import(t.Context(), "terraform_data.adopted", "id")), "Invalid for_each argument")
}

func TestADamagedStateOfSlotsIsBlamed(t *testing.T) {
	t.Parallel()
	for want, c := range map[string]struct{ from, to string }{
		`indexes has no slot for the index 0`:            {`"3": 0`, `"3": 1`},
		`indexes["x"] is not a slot`:                     {`"3": 0`, `"x": 0`},
		`free[0] is the slot 1, and so is indexes["1"]`:  {`"3": 0`, `"1": 0`},
		`indexes has the length 3, and values has the l`: {`"rtb-d",`, ``},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			stored(t, "slot_allocation-v1", strings.NewReplacer(c.from, c.to)).refuses("Invalid state", want, "terraform state rm")
		})
	}
}
