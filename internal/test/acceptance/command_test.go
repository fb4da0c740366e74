package acceptance

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
)

const stateFile = "moved_this_state.tf"

// commandPath gives the provider's program, which is also the command. It lies beside the engine's settings.
func commandPath() string { return engine.Program(filepath.Dir(os.Getenv("TF_CLI_CONFIG_FILE"))) }

// prepare sets up a subcommand, with a folder of its own for temporary files.
func (w *workspace) prepare(args ...string) (cmd *exec.Cmd, scratch string) {
	// The name of t.TempDir is too long for a provider's socket.
	scratch = must(os.MkdirTemp("", "tmp")) //nolint:usetesting
	w.t.Cleanup(func() { w.ok(os.RemoveAll(scratch)) })
	cmd = exec.CommandContext(w.t.Context(), commandPath(), append([]string{args[0], "--engine", enginePath}, args[1:]...)...)
	cmd.Dir, cmd.Env = w.WorkingDir(), append(os.Environ(), "TMPDIR="+scratch)
	return cmd, scratch
}

// command requires that a subcommand ends with a status and leaves no temporary file, and gives all that it prints.
// Unless it writes moves, it must leave the folder as it was.
func (w *workspace) command(status int, args ...string) string {
	w.t.Helper()
	before := w.files()
	cmd, scratch := w.prepare(args...)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		w.t.Fatalf("%v: %v, want status %d\n%s", args, err, status, output)
	}
	after := w.files()
	if strings.Contains(string(output), "Wrote ") || strings.Contains(string(output), `"written"`) {
		for _, name := range []string{"moved.tf", stateFile} {
			before[name], after[name] = "", ""
		}
	}
	if !maps.Equal(before, after) {
		w.t.Errorf("%v has changed the folder:\n%s", args, output)
	}
	if left := must(filepath.Glob(filepath.Join(scratch, "stablekeys*"))); len(left) > 0 {
		w.t.Errorf("%v has left %v", args, left)
	}
	return string(output)
}

// files gives the text of each file in the workspace, less the providers.
func (w *workspace) files() map[string]string {
	all := map[string]string{}
	w.ok(fs.WalkDir(os.DirFS(w.WorkingDir()), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.HasPrefix(path, ".terraform/providers") {
			all[path] = read(w.WorkingDir(), path)
		}
		return err
	}))
	return all
}

func (w *workspace) remove(name string) { w.ok(os.Remove(filepath.Join(w.WorkingDir(), name))) }

// changed applies one configuration, and puts another in its place.
func changed(t *testing.T, before, after string) *workspace {
	t.Helper()
	w := newWorkspace(t, before)
	w.ok(w.Apply(t.Context()))
	w.write("main.tf", after)
	if strings.Contains(after, "stablekeys") && !strings.Contains(before, "stablekeys") {
		w.init()
	}
	return w
}

// moved is the new address of each old one, both less "terraform_data.".
type moved map[string]string

func movesOf(plan *tfjson.Plan) moved {
	all, short := moved{}, strings.NewReplacer("terraform_data.", "").Replace
	for _, change := range plan.ResourceChanges {
		if change.PreviousAddress != "" {
			all[short(change.PreviousAddress)] = short(change.Address)
		}
	}
	return all
}

// plans requires that the next plan makes just these moves and changes.
func (w *workspace) plans(moves moved, changes actions) {
	w.t.Helper()
	plan := w.plan()
	if got := movesOf(plan); !maps.Equal(got, moves) {
		w.t.Errorf("the plan moves %v, want %v", got, moves)
	}
	if got := actionsOf(plan); !maps.Equal(got, changes) {
		w.t.Errorf("the plan does %v, want %v", got, changes)
	}
}

// The subnets are known by their names, the tables only by what refers to them, and the blocks come from positions.
func TestOneCommandTakesCountToNamesAndAnAllocation(t *testing.T) {
	t.Parallel()
	w := changed(t, `
		locals { tiers = ["web", "app"] }
		resource "terraform_data" "subnet" {
		  count            = 2
		  triggers_replace = { tier = local.tiers[count.index], block = cidrsubnet("10.0.0.0/16", 8, 5 + count.index) }
		  input            = { owner = "old", token = sensitive("hunter2-${local.tiers[count.index]}") }
		}
		resource "terraform_data" "table" { count = 2 }
		resource "terraform_data" "link" {
		  count            = 2
		  triggers_replace = [terraform_data.subnet[count.index].id, terraform_data.table[1 - count.index].id]
		}`, `
		locals { tiers = { web = 24, app = 24, new = 24 } }
		resource "stablekeys_subnet_allocation" "this" {
		  base_cidr_block = "10.0.0.0/16"
		  prefix_lengths  = local.tiers
		}
		resource "terraform_data" "subnet" {
		  for_each         = local.tiers
		  triggers_replace = { tier = each.key, block = stablekeys_subnet_allocation.this.cidr_blocks[each.key] }
		  input            = { owner = "new", token = sensitive("hunter2-${each.key}") }
		  lifecycle { prevent_destroy = true }
		}
		resource "terraform_data" "table" { for_each = local.tiers }
		resource "terraform_data" "link" {
		  for_each         = local.tiers
		  triggers_replace = [terraform_data.subnet[each.key].id, terraform_data.table[each.key].id]
		}`)
	output := w.command(2, "check")
	says(t, output, "terraform_data.table[0] is destroyed", "stablekeys moves")

	output += w.command(0, "moves")
	says(t, output, `"web" = 10.0.5.0/24`, `[1] -> ["web"] terraform_data.link["web"] refers to it`, "destroys nothing", "delete "+stateFile)
	if strings.Contains(output+read(w.WorkingDir(), stateFile), "hunter2") {
		t.Errorf("a secret is shown:\n%s", output)
	}
	w.plans(moved{
		"subnet[0]": `subnet["web"]`, "table[1]": `table["web"]`, "link[0]": `link["web"]`,
		"subnet[1]": `subnet["app"]`, "table[0]": `table["app"]`, "link[1]": `link["app"]`,
	}, actions{
		`subnet["web"]`: "update", `subnet["app"]`: "update",
		`subnet["new"]`: "create", `table["new"]`: "create", `link["new"]`: "create",
	})
	says(t, w.command(0, "check", "--plan", "plan"), "loses nothing")
	says(t, w.command(0, "moves"), "nothing to write")
	w.apply()
}
