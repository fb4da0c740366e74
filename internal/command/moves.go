package command

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/report"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
)

type movesCommand struct {
	answers migrate.Answers
	dryRun  bool
}

func newMoves() (*cobra.Command, action) {
	cmd := &cobra.Command{
		Use:   "moves [--rename [RESOURCE:]OLD=NEW]... [--keep ADDRESS]... [--allow ADDRESS]... [--dry-run] [--json] [--engine PATH] [-- PLAN FLAGS]",
		Short: "Write the blocks that keep objects whose addresses have changed",
		Long: "moves works out which object that the plan would destroy is which new instance, and writes the\n" +
			"moved blocks, imports and allocation renames that keep it. It writes only what it is sure of.\n\n" +
			"Moves between names go in " + write.MovedFile + ". What holds for this state only goes in " + write.StateFile + ",\n" +
			"which you delete after the apply.",
		Example: `  # After a change from count to for_each, or to another format of key:
  stablekeys moves

  # After a team is renamed, with the plan's own flags:
  stablekeys moves --rename shop=store -- -var-file=production.tfvars

  # Where nothing tells two disks apart:
  stablekeys moves --rename aws_ebs_volume.this:0=data --rename aws_ebs_volume.this:1=logs`,
	}
	var m movesCommand
	cmd.Flags().StringArrayVar(&m.answers.Renames, "rename", nil, "replace whole words in keys and names: `[RESOURCE:]OLD=NEW`, or ADDRESS=ADDRESS")
	cmd.Flags().StringArrayVar(&m.answers.Keep, "keep", nil, "say yes to each question about this `ADDRESS` that has one candidate; * stands for any text")
	cmd.Flags().StringArrayVar(&m.answers.Allow, "allow", nil, "accept the findings at this `ADDRESS`, in which * stands for any text")
	cmd.Flags().BoolVar(&m.dryRun, "dry-run", false, "print the moves, and write nothing")
	return cmd, m.run
}

func (m *movesCommand) run(ctx context.Context, o options) (_ report.Report, err error) {
	planner, err := o.open(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, planner.Close()) }()
	first, result, err := m.match(ctx, planner)
	if err != nil {
		return nil, err
	}

	files, err := write.Files(result.Set, planner.Config, first.Renamed)
	if err = errors.Join(err, ctx.Err()); err == nil && !m.dryRun {
		err = write.Save(files)
	}
	return report.Moves{
		Result: result, Root: planner.Config.Root, Files: files,
		Engine: planner.Engine.Name, PlanFlags: o.planFlags, DryRun: m.dryRun,
	}, err
}

func (m *movesCommand) match(ctx context.Context, planner *engine.Planner) (*plan.Plan, *migrate.Result, error) {
	first, err := firstPlan(ctx, planner, engine.AsWritten)
	refusal, refused := errors.AsType[*plan.Refusal](err)
	if refused && engine.IsAboutRanges(refusal) {
		// That may be only for want of the moves. The last plan, which is as written, shows whether it was.
		first, err = firstPlan(ctx, planner, engine.Readdressing)
	}
	if err != nil {
		return nil, nil, err
	}
	result, err := migrate.Run(first, m.answers, &trials{ctx: ctx, planner: planner, first: first, plans: 1})
	if err == nil && refused {
		result.Plans++
		if result.IsEmpty() {
			err = refusal
		}
	}
	return first, result, err
}

func firstPlan(ctx context.Context, planner *engine.Planner, mode engine.Mode) (*plan.Plan, error) {
	defer report.Progress("Plan 1: the configuration as it is")()
	return planner.Plan(ctx, nil, mode)
}
