package acceptance

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

func TestMovedBlocksDestroyNothing(t *testing.T) {
	t.Parallel()
	// Each stage has the moves that lead to the next as an output.
	stage := func(repeat, name, renames, options string) string {
		return fmt.Sprintf(`
			locals {
			  names   = ["plain", "quo\"te", "$${x}", "%%%%{if}", "back\\slash", "new\nline", "${"$"}$${y}", "é"]
			  dashed  = provider::stablekeys::flatten_map({ hub = local.names }, "{vpc}.{name}", { key = "{vpc}-{name}" })
			  slashed = provider::stablekeys::flatten_map({ hub = local.names }, "{vpc}.{name}")
			}
			resource "terraform_data" "this" {
			  %[1]s
			  triggers_replace = %[2]s
			}
			module "this" {
			  source = "./child"
			  %[1]s
			  name = %[2]s
			}
			output "moves" {
			  value = join("\n", [for address in ["terraform_data.this", "module.this"] : provider::stablekeys::moved_blocks(address, %[3]s, %[4]s)])
			}`, repeat, name, renames, options)
	}
	w := newWorkspace(t, "")
	w.write("child/main.tf", "variable \"name\" {}\nresource \"terraform_data\" \"inner\" { triggers_replace = var.name }")
	w.write("main.tf", stage("count = length(local.names)", "local.names[count.index]", `{ for i, name in local.names : i => "hub-${name}" }`, "{ from_count = true }"))
	w.init()
	w.plan()
	w.apply()

	for _, next := range []string{
		stage("for_each = local.dashed", "each.value.name", `{ for key, entry in local.slashed : "hub-${entry.name}" => key }`, "{}"),
		stage("for_each = local.slashed", "each.value.name", "{}", "{}"),
	} {
		var moves string
		w.ok(json.Unmarshal(must(w.Output(t.Context()))["moves"].Value, &moves))
		w.write("moved.tf", moves)
		w.write("main.tf", next)
		w.printed.Reset()
		w.change(actions{})
		if moved := strings.Count(w.printed.String(), " has moved to "); moved != 16 {
			t.Fatalf("%d instances moved, want 16", moved)
		}
	}
}

// The steps of the guide to adopting the provider.
func TestRekeyingThroughTheConsole(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "scenarios/rekey")
	after := read(w.WorkingDir(), "main.tf")
	w.write("main.tf", `resource "terraform_data" "subnet" { for_each = toset(["hub-web", "hub-db"]) }`)
	w.change(actions{`subnet["hub-web"]`: "create", `subnet["hub-db"]`: "create"})

	w.write("main.tf", after)
	console := exec.CommandContext(t.Context(), "sh", "-c", `echo local.moves | "$0" console | sed '1d;$d' > moved.tf`, enginePath)
	console.Dir = w.WorkingDir()
	w.ok(console.Run())
	w.change(actions{})
}
