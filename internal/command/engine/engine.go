// Package engine makes plans with Terraform or OpenTofu, and leaves the user's folder and state as they are.
package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// An Engine is the path of terraform or tofu.
type Engine string

// Find gives the engine that is named, or else the one on the PATH. Of two, it takes the one that wrote the lock file.
func Find(name string) (Engine, error) {
	names := []string{"terraform", "tofu"}
	if name != "" {
		names = []string{name}
	} else if lock, _ := os.ReadFile(".terraform.lock.hcl"); bytes.Contains(lock, []byte("registry.opentofu.org")) {
		names = []string{"tofu", "terraform"}
	}
	for _, each := range names {
		if path, err := exec.LookPath(each); err == nil {
			path, err = filepath.Abs(path)
			return Engine(path), err
		}
	}
	return "", fmt.Errorf("found no %s to plan with. Install Terraform or OpenTofu, "+
		"or give its path with --engine", strings.Join(names, " or "))
}

// Name gives what the user types to run the engine.
func (e Engine) Name() string { return strings.TrimSuffix(filepath.Base(string(e)), ".exe") }

func (e Engine) isOpenTofu() bool { return strings.Contains(e.Name(), "tofu") }

// run gives what a command of the engine prints. If that fails, the error has its standard error.
func (e Engine) run(ctx context.Context, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, string(e), args...)
	// A log would be read as the engine's message, and may hold secrets.
	cmd.Env = append(os.Environ(), "TF_LOG=", "TF_LOG_CORE=", "TF_LOG_PROVIDER=", "TF_LOG_PATH=")
	// An engine that is interrupted stops its providers. One that is killed leaves them running.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 10 * time.Second
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if said := strings.TrimSpace(stderr.String()); err != nil && said != "" {
		err = errors.New(said)
	}
	return stdout, err
}

// Show reads a saved plan of the configuration in a folder.
func (e Engine) Show(ctx context.Context, dir, file string) (*plan.Plan, error) {
	text, err := e.run(ctx, "-chdir="+dir, "show", "-json", "-no-color", file)
	if err != nil {
		return nil, fmt.Errorf("%s show failed: %w", e.Name(), err)
	}
	return plan.Read(text)
}
