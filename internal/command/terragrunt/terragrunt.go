// Package terragrunt lets the command work in a Terragrunt unit.
//
// Only Terragrunt knows a unit's source, inputs, generated files and dependencies, and it hands them only to the engine.
// So the command runs "terragrunt run -- plan" with its own program in the engine's place. That second process passes
// every call on to the real engine but plan, inside which it does the command's work.
package terragrunt

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
)

const (
	// Program is Terragrunt's name on the PATH.
	Program = "terragrunt"
	// CacheFolder is where it copies a unit, unless it is told another place.
	CacheFolder = ".terragrunt-cache"
)

// IsUnit reports whether a folder is a unit's own.
func IsUnit(dir string) bool {
	hasFile := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	return slices.ContainsFunc([]string{"terragrunt.hcl", "terragrunt.hcl.json"}, hasFile) && !IsCache(dir)
}

// IsCache reports whether a folder is Terragrunt's copy of a unit, which it may delete at any time.
func IsCache(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, ".terragrunt-source-version"))
	dir, _ = filepath.Abs(dir) // Without a current folder, nothing else works either.
	return err == nil || slices.Contains(strings.Split(filepath.ToSlash(dir), "/"), CacheFolder)
}

// A Unit is what Terragrunt says of one.
type Unit struct {
	Dir string `json:"-"`
	// WorkingDir is where the engine runs.
	WorkingDir string `json:"working_dir"`
	// Engine is the name or the path of the engine.
	Engine string `json:"terraform_binary"`
}

// Inspect asks Terragrunt about the unit in a folder. An engine that is named takes the place of the unit's.
func Inspect(ctx context.Context, dir, namedEngine string) (unit Unit, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return unit, err
	}
	if namedEngine != "" {
		e, err := engine.Find(namedEngine, dir)
		if err != nil {
			return unit, err
		}
		namedEngine = e.Path
	}
	namedEngine = cmp.Or(namedEngine, os.Getenv("TG_TF_PATH"))
	var rendered Unit
	if namedEngine == "" {
		// Only this shows a terraform_binary in the unit's files.
		if err := ask(ctx, dir, "", &rendered, "render", "--json"); err != nil {
			return unit, err
		}
	}
	enginePath := cmp.Or(namedEngine, rendered.Engine)
	err = ask(ctx, dir, enginePath, &unit, "info", "print")
	unit.Dir, unit.Engine = dir, cmp.Or(enginePath, unit.Engine)
	return unit, err
}

func ask(ctx context.Context, dir, enginePath string, answer *Unit, args ...string) error {
	var env []string
	if enginePath != "" {
		env = []string{"TG_TF_PATH=" + enginePath}
	}
	printed, err := run(ctx, dir, env, args...)
	if err == nil && json.Unmarshal(printed, answer) != nil {
		// The text may hold the unit's inputs.
		return fmt.Errorf("%s %s has printed no JSON. The command needs Terragrunt 1.0 or later", Program, strings.Join(args, " "))
	}
	return err
}

// run gives what Terragrunt prints. Its error quotes what Terragrunt has said, less any credentials in URLs.
func run(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	if _, err := exec.LookPath(Program); err != nil {
		return nil, errors.New("this folder is a Terragrunt unit, and there is no terragrunt on the PATH. Install it")
	}
	cmd := engine.Interruptible(ctx, Program, args...)
	cmd.Dir = dir
	cmd.Env = slices.Concat(cmd.Environ(), []string{"TG_NON_INTERACTIVE=true", "TG_NO_COLOR=true", engine.NoJobOutputs}, env)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	printed, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		message := cmp.Or(strings.TrimSpace(stderr.String()), err.Error())
		return nil, fmt.Errorf("%s %s failed: %s", Program, args[0], engine.WithoutCredentials(message))
	}
	return printed, nil
}
