//go:build slow

package acceptance

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// A shell runs scripts in a workspace, with the engine and the command on the PATH under the names that the manual
// gives them.
type shell struct {
	w    *workspace
	path string
}

func newShell(w *workspace) shell {
	bin := w.t.TempDir()
	w.ok(os.Symlink(enginePath, filepath.Join(bin, "terraform")))
	w.ok(os.Symlink(commandPath(), filepath.Join(bin, "stablekeys")))
	return shell{w, bin + string(os.PathListSeparator) + os.Getenv("PATH")}
}

// run requires that a script exits with this status, and gives what it printed.
func (s shell) run(script string, status int) string {
	s.w.t.Helper()
	command := exec.CommandContext(s.w.t.Context(), "sh", "-c", script)
	command.Dir = s.w.WorkingDir()
	command.Env = append(os.Environ(), "PATH="+s.path)
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status {
		s.w.t.Fatalf("%s: %v, want the status %d:\n%s", script, err, status, output)
	}
	return string(output)
}

func TestAdopting(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "adopting/before")
	w.ok(w.Apply(t.Context()))
	w.set(`subnets = ["web", "db"]`)
	w.plans(moved{}, actions{"subnet[1]": "update", "subnet[2]": "delete", "route_table[2]": "delete"})
	w.set("")

	sh, job := newShell(w), read(examples, "adopting/ci.sh")
	w.write("main.tf", read(examples, "adopting/after/main.tf"))
	says(t, sh.run(job, 2), append(excerpt("adopting/check.txt"), "6 to destroy")...)
	says(t, sh.run("stablekeys moves", 0), excerpt("adopting/moves.txt")...)
	sh.run(job, 0)
	w.change(actions{})

	w.remove(stateFile)
	w.set(`subnets = ["web", "db"]`)
	w.plans(moved{}, actions{`subnet["app"]`: "delete", `route_table["app"]`: "delete"})
	sh.run("stablekeys check --plan plan", 0)
}

func TestTheQuestionInTheManual(t *testing.T) {
	t.Parallel()
	record := func(key string) string {
		return res("record", `for_each = toset(["`+key+`"]); input = { name = "shop.example", type = "MX" }`)
	}
	w := changed(t, record(" MX"), record("mail"))
	says(t, w.command(2, "check"), excerpt("adopting/question.txt")...)
	newShell(w).run(`stablekeys moves --keep 'terraform_data.record[" MX"]' && stablekeys check`, 0)
	w.plans(moved{`record[" MX"]`: `record["mail"]`}, nil)
}
