package acceptance

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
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

// The test makes each edit that the guide prints, in the guide's order.
func TestTheGuideToChanges(t *testing.T) {
	t.Parallel()
	w, guide := exampleWorkspace(t, "scenarios/rekey/network"), read("../../../templates/guides/changes.md.tmpl")
	w.write("outputs.tf", `output "blocks" { value = join(" ", values(stablekeys_subnet_allocation.this.cidr_blocks)) }`)
	edits := regexp.MustCompile("(?s)```terraform\n(.*?)```").FindAllStringSubmatch(guide, -1)
	if len(edits) != 5 {
		t.Fatalf("the guide has %d edits, want 5", len(edits))
	}
	// A later file's variables replace an earlier one's.
	edit := func(n int) { w.write(fmt.Sprintf("%d.auto.tfvars", n), edits[n][1]) }
	plans := func(blocks string) { t.Helper(); plannedOutput(t, w.plan(), "blocks", cty.StringVal(blocks)) }

	plans("10.0.2.0/26 10.0.0.0/24")
	w.apply()

	edit(0)
	w.change(actions{`subnet["shop/web"]`: "update", `subnet["shop/db"]`: "update"})

	edit(1)
	says(t, w.command(0, "moves", "--rename", "shop=store"), "with 4 moves", "destroys nothing")
	w.change(actions{})
	w.remove(stateFile)

	w.write("2.auto.tfvars", strings.Replace(edits[2][1], "db = 26", "db = 22", 1))
	w.refuses(`"store/db"`, `"store/web"`)
	edit(2)
	plans("10.0.2.0/26 10.0.0.0/23")
	w.change(actions{`subnet["store/web"]`: "replace"})

	w.write("3.auto.tfvars", strings.Replace(edits[3][1], `"10.8.0.0/22"`, "", 1))
	w.refuses(`"store/batch"`)
	edit(3)
	plans("10.8.0.0/23 10.0.2.0/26 10.0.0.0/23")
	w.change(actions{`subnet["store/batch"]`: "create", `route_table["store/batch"]`: "create"})

	w.write("4.auto.tfvars", strings.Replace(edits[4][1], "true", "false", 1))
	w.refuses("allow_readdress")
	edit(4)
	w.printed.Reset()
	plans("10.8.0.0/23 10.4.2.0/26 10.4.0.0/23")
	says(t, w.printed.String(), "Warning:")
	w.change(actions{`subnet["store/web"]`: "replace", `subnet["store/db"]`: "replace"})
}
