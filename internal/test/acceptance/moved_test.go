package acceptance

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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

// writeMoves runs the script of the guide to changes, and gives all that it prints.
func (w *workspace) writeMoves(args ...string) (string, error) {
	script := must(filepath.Abs(examples + "/scenarios/rekey/write-moves.sh"))
	command := exec.CommandContext(w.t.Context(), "sh", append([]string{script, "-no-color"}, args...)...)
	command.Dir, command.Env = w.WorkingDir(), append(os.Environ(), "ENGINE="+enginePath)
	output, err := command.CombinedOutput()
	return string(output), err
}

// moves writes moved.tf, and requires that the plan then moves this many instances and changes none of them.
func (w *workspace) moves(want int) {
	w.t.Helper()
	if output, err := w.writeMoves(); err != nil {
		w.t.Fatalf("%v\n%s", err, output)
	}
	w.printed.Reset()
	w.change(actions{})
	if moved := strings.Count(w.printed.String(), " has moved to "); moved != want {
		w.t.Fatalf("%d instances moved, want %d", moved, want)
	}
}

func TestRekeyingToAnotherFormat(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "scenarios/rekey")
	after := read(w.WorkingDir(), "main.tf")
	w.write("main.tf", `resource "terraform_data" "subnet" { for_each = toset(["hub-web", "hub-db"]) }`)
	w.change(actions{`subnet["hub-web"]`: "create", `subnet["hub-db"]`: "create"})

	w.write("main.tf", after)
	w.moves(2)
}

const oneMove = `provider::stablekeys::moved_blocks("terraform_data.this", { "a\\$${b}" = var.key })`

func TestWriteMovesWritesJustTheBlocks(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `variable "key" {}
		locals { moves = `+oneMove+` }`)
	// A value for a variable that is not declared makes the console print a warning.
	w.write("live.tfvars", "key = \"é\"\nundeclared = 1")
	if output, err := w.writeMoves("-var-file=live.tfvars"); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	const want = `moved {
  from = terraform_data.this["a\\$${b}"]
  to   = terraform_data.this["é"]
}
`
	if got := read(w.WorkingDir(), "moved.tf"); got != want {
		t.Fatalf("moved.tf is\n%s\nwant\n%s", got, want)
	}

	if _, err := w.writeMoves("-var=key=other"); err == nil || read(w.WorkingDir(), "moved.tf") != want {
		t.Errorf("a second run did not fail and leave moved.tf alone: %v", err)
	}
}

func TestWriteMovesFailsRatherThanWriteAWrongFile(t *testing.T) {
	t.Parallel()
	const noText = "local.moves is empty, secret or not yet known"
	for name, test := range map[string]struct{ locals, want string }{
		"nothing moves":    {`moves = provider::stablekeys::moved_blocks("a.b", {})`, noText},
		"a key is secret":  {`moves = provider::stablekeys::moved_blocks("a.b", { x = sensitive("y") })`, noText},
		"a key is unknown": {`moves = provider::stablekeys::moved_blocks("a.b", { x = terraform_data.pending.id })`, noText},
		"the call fails":   {`moves = provider::stablekeys::moved_blocks("a.b", { x = "z", y = "z" })`, `"renames" parameter`},
		"no such local":    {`move = provider::stablekeys::moved_blocks("a.b", { x = "y" })`, "undeclared local value"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, "resource \"terraform_data\" \"pending\" {}\nlocals { "+test.locals+" }")
			output, err := w.writeMoves()
			if _, missing := os.Stat(filepath.Join(w.WorkingDir(), "moved.tf")); err == nil || missing == nil {
				t.Errorf("the script succeeded, or wrote a file: %v", err)
			}
			says(t, output, test.want)
		})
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
	w.refuses("moved.tf lacks their blocks")
	w.moves(4)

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
