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
	"regexp"
	"slices"
	"strings"
	"time"
)

// An Engine is terraform or tofu.
type Engine struct {
	// Name is what the user types to run it.
	Name string
	// Path is that of the real program, which may stand behind a wrapper of that name.
	Path       string
	IsOpenTofu bool
}

// Find gives the engine that is named, or else the one on the PATH. Of two, it takes the one that wrote the lock file
// in a folder.
func Find(name, dir string) (Engine, error) {
	names := []string{"terraform", "tofu"}
	if name != "" {
		names = []string{name}
	} else if lock, _ := os.ReadFile(filepath.Join(dir, ".terraform.lock.hcl")); bytes.Contains(lock, []byte("registry.opentofu.org")) {
		names = []string{"tofu", "terraform"}
	}
	for _, each := range names {
		if path, err := exec.LookPath(each); err == nil {
			return at(path)
		}
	}
	return Engine{}, fmt.Errorf("found no %s to plan with. Install Terraform or OpenTofu, "+
		"or give its path with --engine", strings.Join(names, " or "))
}

func at(path string) (Engine, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return Engine{}, err
	}
	target, err := filepath.EvalSymlinks(path)
	e := Engine{Name: programName(path), Path: path}
	e.IsOpenTofu = strings.Contains(e.Name+programName(target), "tofu")
	// GitHub's setup-terraform and setup-opentofu put a wrapper in the engine's place, which makes all that the engine
	// prints an output of the job. A plan's JSON has every secret in clear.
	if real, err := exec.LookPath(filepath.Join(filepath.Dir(target), programName(target)+"-bin")); err == nil {
		e.Path = real
	}
	return e, err
}

func programName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".exe") }

// NoJobOutputs is the setting that disarms a wrapper which Find cannot see through, as when a script calls it.
const NoJobOutputs = "GITHUB_OUTPUT=" + os.DevNull

// run gives what a command of the engine prints. If that fails, the error has its standard error.
func (e Engine) run(ctx context.Context, env []string, args ...string) ([]byte, error) {
	cmd := Interruptible(ctx, e.Path, args...)
	// The flags in TF_CLI_ARGS would go to every command, and those of the plan are among ours already.
	// A log would be read as the engine's message, and may hold secrets.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "TF_CLI_ARGS") || strings.HasPrefix(setting, "TF_LOG")
	})
	cmd.Env = slices.Concat(cmd.Env, []string{NoJobOutputs}, env)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if message := strings.TrimSpace(stderr.String()); err != nil && message != "" {
		err = errors.New(WithoutCredentials(message))
	}
	return stdout, err
}

var (
	userInURL     = regexp.MustCompile(`://[^/\s]*@`)
	assignedValue = regexp.MustCompile(`(-(?:backend-config|var)[= ][\w.-]+=)\S+`)
)

// WithoutCredentials hides what another program's message may have quoted of a backend's address or a command line.
func WithoutCredentials(message string) string {
	return assignedValue.ReplaceAllString(userInURL.ReplaceAllString(message, "://"), "${1}(hidden)")
}

// Interruptible prepares a program that is interrupted when the context ends. An engine that is interrupted stops its
// providers. One that is killed leaves them running.
func Interruptible(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 10 * time.Second
	return cmd
}
