package terragrunt

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
)

// jobVariable names the folder through which the two processes talk. Hooks print too, and can change the exit status.
const (
	jobVariable = "STABLEKEYS_TERRAGRUNT_JOB"
	jobFile     = "job.json"
	outcomeFile = "outcome.json"
)

// A Job is a run of the command, for the process that stands in for the engine.
type Job struct {
	// Args is the command line, as the user typed it.
	Args []string
	// Unit is the unit's own folder.
	Unit     string
	Engine   engine.Engine
	HasColor bool
}

// An Outcome is all that a run has to show for itself. Nothing of it is printed or written yet.
type Outcome struct {
	Status         int
	Stdout, Stderr string
	Files          []write.File
}

// Run has Terragrunt start this program in place of the engine, to do a job.
func (j Job) Run(ctx context.Context, flags engine.Flags) (outcome Outcome, err error) {
	self, err := os.Executable()
	if err != nil {
		return outcome, err
	}
	scratch, err := engine.NewScratch()
	if err != nil {
		return outcome, err
	}
	defer func() { err = errors.Join(err, scratch.Close()) }()
	if flags, err = scratch.Keep(flags); err != nil {
		return outcome, err
	}
	if err := save(filepath.Join(scratch.Dir, jobFile), j); err != nil {
		return outcome, err
	}
	args := slices.Concat([]string{"run", "--tf-path", self, "--", "plan"}, flags)
	_, failure := run(ctx, j.Unit, []string{jobVariable + "=" + scratch.Dir}, args...)
	if ctx.Err() != nil {
		return outcome, ctx.Err()
	}
	// A hook that reads the plan's file fails after the work is done.
	if load(filepath.Join(scratch.Dir, outcomeFile), &outcome) == nil {
		return outcome, nil
	}
	if failure == nil {
		failure = errors.New("terragrunt has made no plan of this unit. See whether an exclude block leaves it out")
	}
	return outcome, failure
}

// IsStandIn reports whether Terragrunt has started this process in place of the engine.
func IsStandIn() bool { return os.Getenv(jobVariable) != "" }

// StandIn answers a call that is meant for the engine, and gives its exit status. It calls work for the plan, with the
// words that follow "plan".
func StandIn(ctx context.Context, args []string, work func(Job, []string) Outcome) (int, error) {
	dir := os.Getenv(jobVariable)
	var job Job
	// The engine starts this program once more, as a provider.
	if err := errors.Join(os.Unsetenv(jobVariable), load(filepath.Join(dir, jobFile), &job)); err != nil {
		return 0, err
	}
	if len(args) > 0 && args[0] == "plan" {
		return 0, save(filepath.Join(dir, outcomeFile), work(job, args[1:]))
	}
	cmd := engine.Interruptible(ctx, job.Engine.Path, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}

func save[T Job | Outcome](path string, value T) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o600)
}

func load[T Job | Outcome](path string, value *T) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, value)
}
