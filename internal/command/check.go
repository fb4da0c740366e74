package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/report"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/terragrunt"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

type checkCommand struct {
	*session
	allow  []string
	saved  []string
	format string
}

func newCheck(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [--allow ADDRESS]... [--plan FILE]... [--format FORMAT] [--json] [--engine PATH] [-- PLAN FLAGS]",
		Short: "Fail where a plan destroys something only because of its key",
		Long: "check reads a plan, and exits 2 where that destroys or replaces an object only because its key,\n" +
			"its position or its allocation has changed, or moves one name's object to another name.\n" +
			"A plain removal or replacement passes.",
		Example: `  # In CI, on the plan that will be applied:
  terraform plan -out=tfplan
  stablekeys check --plan tfplan

  # As a comment for a pull request:
  stablekeys check --plan staging.json --plan production.json --format markdown

  # With a finding that is meant:
  stablekeys check --allow 'aws_subnet.this[*]'`,
	}
	c := &checkCommand{session: s}
	cmd.Flags().StringArrayVar(&c.allow, "allow", nil, "accept the findings at this `ADDRESS`, in which * stands for any text")
	cmd.Flags().StringArrayVar(&c.saved, "plan", nil, "read this saved plan, a binary or JSON `FILE` or - for standard input, and make none")
	cmd.Flags().StringVar(&c.format, "format", "", "print in this `FORMAT`: text, json, markdown or github")
	return s.subcommand(cmd, c.run)
}

func (c *checkCommand) run(ctx context.Context) error {
	format := cmp.Or(report.Format(c.format), report.Text)
	if c.asJSON && c.format == "" {
		format = report.JSON
	}
	switch {
	case !slices.Contains(report.Formats, format):
		return fmt.Errorf("there is no format %q. Give text, json, markdown or github", format)
	case c.asJSON && format != report.JSON:
		return fmt.Errorf("--json and --format %s are two formats. Leave out one or the other", format)
	case len(c.saved) > 0:
		return c.checkSaved(ctx, format)
	}
	return c.withPlanner(ctx, func(planner *engine.Planner) error {
		p, err := (&trials{ctx: ctx, planner: planner}).first(engine.AsWritten)
		if err != nil {
			return err
		}
		return c.print(report.Check{c.judge(p, planner.Config)}, format)
	})
}

// checkSaved judges each saved plan that can be read, one at a time.
func (c *checkCommand) checkSaved(ctx context.Context, format report.Format) error {
	if len(c.planFlags) > len(c.planFlags.Variables()) {
		return errors.New("--plan reads a plan that is already made, so it takes no plan flags but -var and -var-file. " +
			"Leave out the others")
	}
	reader := &savedReader{session: c.session, roots: map[string]*root{}}
	var outcome report.Check
	var failures []error
	for _, name := range c.saved {
		var judged report.Judged
		p, config, err := reader.read(ctx, name)
		if err == nil {
			judged = c.judge(p, config)
		} else {
			judged.Failure, failures = sentence(err.Error()), append(failures, fmt.Errorf("--plan %s: %w", name, err))
		}
		judged.Name = name
		if len(c.saved) > 1 && ctx.Err() == nil {
			judged, err = judged.Flush(c.stdout, format)
			failures = append(failures, err)
		}
		outcome = append(outcome, judged)
	}
	err := errors.Join(append(failures, reader.close(), ctx.Err())...)
	// A lone error needs no report beside it, unless a job is waiting to post that.
	isForJob := format == report.Markdown || format == report.GitHub
	isLoneError := len(outcome) == 1 && len(failures) == 1 && !isForJob
	if isLoneError || ctx.Err() != nil {
		return err
	}
	return errors.Join(err, c.print(outcome, format))
}

// judge gives the verdict on a plan, whose source may be nil.
func (c *checkCommand) judge(p *plan.Plan, config *source.Config) report.Judged {
	judged := report.Judged{Verdict: judge.Judge(p, c.allow), Places: map[string]report.Place{}}
	// A file in Terragrunt's cache is not in the repository.
	hasFiles := config != nil && !terragrunt.IsCache(config.Dir)
	if !hasFiles || c.format != string(report.GitHub) {
		return judged
	}
	for _, f := range judged.Findings {
		// A deleted object may have lost its block, but then the finding is about another too.
		for _, text := range []string{f.Other, f.Address} {
			address, _ := moves.ParseAddress(text) // Anything else has no place.
			if place, found := config.Place(address); found {
				judged.Places[f.Address] = report.Place{File: inRepository(config.Path(place.Filename)), Line: place.Start.Line}
			}
		}
	}
	return judged
}

// inRepository gives a path as an annotation must spell it: from the root of the job's checkout.
func inRepository(path string) string {
	root, _ := filepath.Abs(os.Getenv("GITHUB_WORKSPACE")) // Outside a job, that is the current folder.
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		if relative, err := filepath.Rel(resolved, path); err == nil {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}
