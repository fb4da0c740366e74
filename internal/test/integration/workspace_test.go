//go:build real

package integration

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const examples = "../../../examples"

// A workspace is a copy of an example, in which a test runs the engine as a user would.
type workspace struct {
	t   *testing.T
	dir string
	env []string
}

// newWorkspace copies an example.
func newWorkspace(t *testing.T, example string, env map[string]string) workspace {
	t.Helper()
	return copyOf(t, filepath.Join(examples, example), env)
}

// copyOf copies a folder. The engine gets env and little else, so no credential or profile of the user's reaches a
// provider.
func copyOf(t *testing.T, folder string, env map[string]string) workspace {
	t.Helper()
	w := workspace{t: t, dir: t.TempDir()}
	ok(t, os.CopyFS(w.dir, os.DirFS(folder)))
	all := map[string]string{
		"PATH": os.Getenv("PATH"), "HOME": t.TempDir(),
		"TF_CLI_ARGS": "-no-color", "TF_INPUT": "0", "TF_IN_AUTOMATION": "1",
		// Most of an apply is spent waiting for one resource or another to be ready.
		"TF_CLI_ARGS_apply": "-parallelism=50",
	}
	maps.Copy(all, engineEnv)
	maps.Copy(all, env)
	for name, value := range all {
		w.env = append(w.env, name+"="+value)
	}
	w.run("init")
	return w
}

// in gives the same workspace to a subtest.
func (w workspace) in(t *testing.T) workspace {
	w.t = t
	return w
}

// exec runs a program in the workspace, and gives its standard output. An error has its standard error.
func (w workspace) exec(program string, args ...string) (string, error) {
	cmd := exec.CommandContext(w.t.Context(), program, args...)
	cmd.Dir, cmd.Env = w.dir, w.env
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		err = errors.Join(err, errors.New(stderr.String()))
	}
	return string(stdout), err
}

// run requires that a command of the engine succeeds, and gives what it prints.
func (w workspace) run(args ...string) string {
	w.t.Helper()
	stdout, err := w.exec(enginePath, args...)
	if err != nil {
		w.t.Fatalf("%v: %v\n%s", args, err, stdout)
	}
	return stdout
}

// refuses requires that a command of the engine fails with this text.
func (w workspace) refuses(text string, args ...string) {
	w.t.Helper()
	stdout, err := w.exec(enginePath, args...)
	if err == nil {
		w.t.Fatalf("%v did not fail:\n%s", args, stdout)
	}
	says(w.t, err.Error(), text)
}

func (w workspace) write(name, text string) {
	w.t.Helper()
	ok(w.t, os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o600))
}

func (w workspace) remove(name string) {
	w.t.Helper()
	ok(w.t, os.Remove(filepath.Join(w.dir, name)))
}

// edit replaces a text that a file has exactly once.
func (w workspace) edit(name, from, to string) {
	w.t.Helper()
	text := read(w.t, filepath.Join(w.dir, name))
	if n := strings.Count(text, from); n != 1 {
		w.t.Fatalf("%s has %q %d times", name, from, n)
	}
	w.write(name, strings.Replace(text, from, to, 1))
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	ok(t, err)
	return string(text)
}

// says requires that output holds a text, however the engine has wrapped its lines.
func says(t *testing.T, output, text string) {
	t.Helper()
	if !strings.Contains(strings.Join(strings.Fields(output), " "), text) {
		t.Errorf("want %s\nin: %s", text, output)
	}
}
