package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

const slotExample = "resources/stablekeys_slot_allocation"

// slotted writes a slot allocation with an instance for each slot, which is replaced if its value changes.
func slotted(values, more string) string {
	return fmt.Sprintf(`
		resource "stablekeys_slot_allocation" "this" { values = %s }
		resource "terraform_data" "this" {
		  for_each         = stablekeys_slot_allocation.this.indexes
		  triggers_replace = stablekeys_slot_allocation.this.values[each.value]
		  %s
		}
	`, values, more)
}

func TestSlotsOfUnknownIDsStay(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, slotExample)
	w.plan()
	w.ok(w.tryApply())

	w.set(`zones = ["a", "b", "c"]`)
	plannedOutput(t, w.plan(), "indexes", hcltest.Value(t, `{ "0" = 1, "1" = 2, "2" = 0 }`))
	w.change(actions{`table["a"]`: "create", `route["2"]`: "create"})
	w.set(`zones = ["d", "c"]`)
	w.refuses("the plan cannot tell which slots go", "add or replace values first", "-refresh=false")
	w.set(`zones = ["a", "c"]`)
	w.change(actions{`table["b"]`: "delete", `route["0"]`: "delete"})
}

func TestASecretListOfValuesIsNeverPrinted(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, slotted("var.tokens", "")+`
		variable "tokens" {
		  type      = list(string)
		  sensitive = true
		}`)
	w.set(`tokens = ["s3cret-a", "s3cret-b"]`)
	w.plan()
	w.ok(w.tryApply())
	w.set(`tokens = ["s3cret-b", "s3cret-c", "s3cret-d"]`)
	w.change(actions{`this["0"]`: "replace", `this["2"]`: "create"})
	if strings.Contains(read(w.WorkingDir(), "terraform.tfstate"), "s3cret-a") {
		t.Error("the state holds a former value")
	}
	printed := w.printed.String()

	w.set(`tokens = ["s3cret-b", null, "s3cret-b"]`)
	w.refuses("values[1] is null", "values[2] is the same as values[0]")
	if printed += w.printed.String(); strings.Contains(printed, "s3cret") {
		t.Errorf("a secret was printed:\n%s", printed)
	}
}

func TestAListOfUnknownLengthHasNoSlots(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, slotted("compact([terraform_data.late.id])", "")+`resource "terraform_data" "late" {}`)
	if result := must(w.Validate(t.Context())); !result.Valid {
		t.Errorf("validate fails: %v", result.Diagnostics)
	}
	w.refuses("values is a list whose length is not known until apply", "compact()")
}
