package command

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/fatih/color"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/report"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/terragrunt"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
)

// inUnit is what a session knows when it runs in Terragrunt's copy of a unit.
type inUnit struct {
	terragrunt.Job
	// planWords are the user's flags for the plan, among those that Terragrunt has added.
	planWords []string
}

// throughTerragrunt has the session run again where Terragrunt would run the engine, and finishes it here.
func (s *session) throughTerragrunt(ctx context.Context) error {
	outcome, err := s.runJob(ctx)
	if err != nil {
		return err
	}
	if err := s.save(outcome.Files); err != nil {
		return err
	}
	s.status = outcome.Status
	_, errOut := io.WriteString(s.stdout, outcome.Stdout)
	_, err = io.WriteString(s.stderr, outcome.Stderr)
	return errors.Join(errOut, err)
}

func (s *session) runJob(ctx context.Context) (terragrunt.Outcome, error) {
	defer report.Progress("Planning through Terragrunt")()
	unit, err := terragrunt.Inspect(ctx, ".", s.engine)
	if err != nil {
		return terragrunt.Outcome{}, err
	}
	e, err := engine.Find(unit.Engine, ".")
	if err != nil {
		return terragrunt.Outcome{}, err
	}
	e.Name = terragrunt.Program // That is what advice tells the user to type.
	return terragrunt.Job{Args: s.args, Unit: unit.Dir, Engine: e, HasColor: !color.NoColor}.Run(ctx, s.planFlags)
}

// standIn answers a call that Terragrunt makes to the engine.
func (s *session) standIn(ctx context.Context) int {
	var err error
	s.status, err = terragrunt.StandIn(ctx, s.args, func(job terragrunt.Job, planWords []string) (outcome terragrunt.Outcome) {
		var stdout, stderr strings.Builder
		color.NoColor = !job.HasColor
		inner := &session{version: s.version, args: job.Args, stdout: &stdout, stderr: &stderr, unit: &inUnit{job, planWords}}
		inner.save = func(files []write.File) error {
			outcome.Files = files
			return nil
		}
		outcome.Status = inner.run(ctx)
		outcome.Stdout, outcome.Stderr = stdout.String(), stderr.String()
		return outcome
	})
	return s.end(err)
}

// home gives the place of a path that is absolute, or relative to the folder in which the user has run the command.
func (s *session) home(path string) string {
	if s.unit == nil || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.unit.Unit, path)
}
