//go:build slow

package acceptance

import (
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
)

// A backend is a server for the backend http, which keeps the state in memory.
type backend struct {
	sync.Mutex
	state   []byte
	methods map[string]int
	// onRead is called with the number of each read, before it is answered.
	onRead func(n int)
}

func (b *backend) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.Lock()
	defer b.Unlock()
	b.methods[r.Method]++
	switch r.Method {
	case http.MethodPost:
		b.state = must(io.ReadAll(r.Body))
	case http.MethodGet:
		b.onRead(b.methods[r.Method])
		_, _ = w.Write(b.state) // An engine that is interrupted hangs up.
	}
}

// watch starts the count afresh.
func (b *backend) watch(onRead func(n int)) {
	b.Lock()
	defer b.Unlock()
	b.methods, b.onRead = map[string]int{}, onRead
}

// onBackend applies a count in a backend that locks, and puts for_each in its place.
func onBackend(t *testing.T) (*workspace, *backend) {
	t.Helper()
	b := &backend{}
	b.watch(func(int) {})
	server := httptest.NewServer(b)
	t.Cleanup(server.Close)
	address := strings.ReplaceAll(`address = "@"; lock_address = "@"; unlock_address = "@"`, "@", server.URL)
	settings := block("terraform", block(`backend "http"`, address))
	return changed(t, settings+res("a", twoByCount), settings+res("a", twoByName)), b
}

func TestTheCommandOnlyReadsABackend(t *testing.T) {
	t.Parallel()
	w, b := onBackend(t)
	b.watch(func(int) {})
	w.command(2, "check")
	says(t, w.command(0, "moves"), "with 2 moves")
	b.Lock()
	defer b.Unlock()
	if len(b.methods) != 1 || b.methods[http.MethodGet] == 0 {
		t.Errorf("the backend has seen %v", b.methods)
	}
}

// The backend holds the engine at its first read and then at its second, while the command is interrupted.
func TestAnInterruptLeavesNothing(t *testing.T) {
	t.Parallel()
	w, b := onBackend(t)
	before := w.files()
	for read := 1; read <= 2; read++ {
		cmd, scratch := w.prepare("moves")
		reached, signalled := make(chan struct{}), make(chan struct{})
		b.watch(func(n int) {
			if n == read {
				close(reached)
				<-signalled
			}
		})
		var output strings.Builder
		cmd.Stderr = &output
		w.ok(cmd.Start())
		ended := make(chan error)
		go func() { ended <- cmd.Wait() }()
		select {
		case <-reached:
		case err := <-ended:
			t.Fatalf("the command has ended before read %d: %v\n%s", read, err, &output)
		}
		w.ok(cmd.Process.Signal(os.Interrupt))
		close(signalled)
		if err := <-ended; cmd.ProcessState.ExitCode() != 1 {
			t.Fatalf("%v\n%s", err, &output)
		}
		says(t, output.String(), "Interrupted")
		if left := must(fs.Glob(os.DirFS(scratch), "stablekeys*")); len(left) > 0 || !maps.Equal(w.files(), before) {
			t.Errorf("an interrupt at read %d has changed the folder, or left %v", read, left)
		}
	}
}

func TestWhatAKilledRunLeftIsSwept(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "")
	cmd, scratch := w.prepare("check")
	left := filepath.Join(scratch, "stablekeys-mirror-1")
	w.ok(os.MkdirAll(filepath.Join(left, "tree"), 0o700))
	w.ok(os.WriteFile(filepath.Join(left, "plan"), nil, 0o600))
	w.ok(cmd.Run())
	if _, err := os.Stat(left); err == nil {
		t.Error("it is still there")
	}
}

func TestBlocksForOneWorkspaceFailThePlanInAnother(t *testing.T) {
	t.Parallel()
	w := changed(t, res("a", twoByCount), res("a", twoByCount))
	w.ok(w.WorkspaceNew(t.Context(), "staging"))
	w.write("main.tf", res("a", strings.Replace(twoByCount, `"x", "y"`, `"y", "x"`, 1)))
	w.ok(w.Apply(t.Context()))
	w.write("main.tf", res("a", twoByName))
	w.command(0, "moves")
	w.plans(moved{"a[0]": `a["y"]`, "a[1]": `a["x"]`}, nil)

	w.ok(w.WorkspaceSelect(t.Context(), "default"))
	w.refuses(`written for the workspace "staging"`)
	says(t, w.command(1, "moves"), "Delete it, and run stablekeys moves here")
}

func TestAModuleBesideTheRootIsNeverEdited(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	top, w := open(t, root), open(t, must(os.MkdirTemp(root, "live"))) //nolint:usetesting // It must lie beside the module.
	const protect = "; lifecycle { prevent_destroy = true }"
	top.write("shared/main.tf", res("a", twoByCount+protect))
	w.write("main.tf", block(`module "m"`, `source = "../shared"`))
	w.init()
	w.ok(w.Apply(t.Context()))
	top.write("shared/main.tf", res("a", twoByName+protect))
	w.command(0, "moves")
	w.plans(twoMoves("module.m.a"), nil)
	says(t, read(root, "shared/main.tf"), "prevent_destroy = true")
}

func TestTheCommandNamesTheCauseAndTheCure(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		config string
		args   []string
		says   []string
	}{
		"no configuration":      {says: []string{"has no configuration", "root module"}},
		"a provider to install": {config: engine.Versions + subnetsOf("{}"), says: []string{"not initialised", " init"}},
		"a module to install":   {config: block(`module "m"`, `source = "./child"`), says: []string{"not initialised", " init"}},
		"a backend to set up":   {config: block("terraform", block(`backend "local"`, `path = "other"`)), says: []string{"not initialised", " init"}},
		"no engine":             {config: "\n", args: []string{"--engine", "./nowhere"}, says: []string{"found no ./nowhere", "--engine"}},
		"a plan that fails":     {config: res("a", "input = local.none"), says: []string{"the plan failed", "undeclared local value (main.tf:2)"}},
		"a missing variable":    {config: `variable "v" {}`, says: []string{`"v"`, "-- -var-file="}},
		"remote execution":      {config: block("terraform", block("cloud", "")), says: []string{"remote execution", "TF_FORCE_LOCAL_BACKEND"}},
		"a flag of the plan's":  {config: "\n", args: []string{"-var-file=x"}, says: []string{"after two hyphens"}},
		"a plan to be saved":    {config: "\n", args: []string{"--", "-out=x"}, says: []string{"-out", "Leave it out"}},
		"half a rename":         {config: "\n", args: []string{"--rename", "shop"}, says: []string{"OLD=NEW"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := open(t, t.TempDir())
			if test.config != "" {
				w.write("main.tf", test.config)
			}
			says(t, w.command(1, append([]string{"moves"}, test.args...)...), test.says...)
		})
	}
}
