package command

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/layout"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/report"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/terragrunt"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
)

type movesCommand struct {
	*session
	answers migrate.Answers
	out     string
	dryRun  bool
}

func newMoves(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "moves [--rename [RESOURCE:]OLD=NEW]... [--keep ADDRESS]... [--allow ADDRESS]... [--out FILE] [--dry-run] [--json] [--engine PATH] [-- PLAN FLAGS]",
		Short: "Write the blocks that keep objects whose addresses have changed",
		Long: "moves works out which object that the plan would destroy is which new instance, and writes the\n" +
			"moved blocks, imports and allocation renames that keep it. It writes only what it is sure of.\n\n" +
			"Moves that hold for every state go in the " + layout.SharedFile + " of the module that has them. What holds for\n" +
			"this state only goes in " + write.StateFile + ", which you delete after the apply.",
		Example: `  # After a change from count to for_each, or to another format of key:
  stablekeys moves

  # After a team is renamed, with the plan's own flags:
  stablekeys moves --rename shop=store -- -var-file=production.tfvars

  # For one environment of several, in one pull request:
  stablekeys moves --out moves/production.tf -- -var-file=production.tfvars

  # Where nothing tells two disks apart:
  stablekeys moves --rename aws_ebs_volume.this:0=data --rename aws_ebs_volume.this:1=logs`,
	}
	m := &movesCommand{session: s}
	cmd.Flags().StringArrayVar(&m.answers.Renames, "rename", nil, "replace whole words in keys and names: `[RESOURCE:]OLD=NEW`, or ADDRESS=ADDRESS")
	cmd.Flags().StringArrayVar(&m.answers.Keep, "keep", nil, "say yes to each question about this `ADDRESS` that has one candidate; * stands for any text")
	cmd.Flags().StringArrayVar(&m.answers.Allow, "allow", nil, "accept the findings at this `ADDRESS`, in which * stands for any text")
	cmd.Flags().StringVar(&m.out, "out", "", "put what holds for this state only in this `FILE`, outside the folders that the engine loads")
	cmd.Flags().BoolVar(&m.dryRun, "dry-run", false, "print the moves, and write nothing")
	return s.subcommand(cmd, m.run)
}

func (m *movesCommand) run(ctx context.Context) error {
	if m.unit == nil && terragrunt.IsCache(".") {
		return errors.New("this folder is in Terragrunt's cache, where the blocks would be lost. Run the command in the unit's own folder")
	}
	return m.withPlanner(ctx, func(planner *engine.Planner) error {
		outcome, err := m.work(ctx, planner)
		if err = errors.Join(err, ctx.Err()); err == nil && !m.dryRun {
			err = m.save(outcome.Files)
		}
		if err != nil {
			return err
		}
		return m.print(outcome, report.Text)
	})
}

// work decides on the moves and spells their files, but writes and prints nothing.
func (m *movesCommand) work(ctx context.Context, planner *engine.Planner) (report.Moves, error) {
	outcome := report.Moves{Program: planner.Engine.Name, PlanFlags: m.planFlags, DryRun: m.dryRun}
	earlier, err := m.putOutInPlace(planner)
	if err != nil {
		return outcome, fmt.Errorf("--out %s: %w", m.out, err)
	}
	t := &trials{ctx: ctx, planner: planner}
	// A unit's moved.tf would overwrite that of its module.
	options := write.Options{OneFile: m.unit != nil, OverridesState: planner.Flags.StatePath() != ""}
	if outcome.Result, err = t.migrate(m.answers, options); err != nil {
		if earlier != "" && strings.Contains(err.Error(), write.StateFile) {
			err = fmt.Errorf("%w\nThe plan has had %s in place as its %s", err, m.out, write.StateFile)
		}
		return outcome, err
	}
	outcome.Change, err = t.Change(outcome.Set)
	for i, file := range outcome.Files {
		if file.IsOfOneState && m.out != "" {
			outcome.Files[i].Path, outcome.Files[i].Was = m.out, earlier
		}
	}
	if earlier != "" || slices.ContainsFunc(outcome.Files, func(file write.File) bool { return file.IsOfOneState }) {
		outcome.Out = m.out
	}
	return outcome, err
}

// putOutInPlace makes the plans see what an earlier run has written in the file that --out names, and gives that text.
func (m *movesCommand) putOutInPlace(planner *engine.Planner) (string, error) {
	if m.out == "" {
		return "", nil
	}
	earlier, err := write.ReadOut(m.home(m.out), m.home("."), planner.Config)
	if err == nil && earlier != "" {
		planner.Config = planner.Config.With(map[string]string{planner.Config.Visible(write.StateFile): earlier})
	}
	return earlier, err
}
