package command

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/report"
)

type checkCommand struct {
	allow []string
	saved string
}

func newCheck() (*cobra.Command, action) {
	cmd := &cobra.Command{
		Use:   "check [--allow ADDRESS]... [--plan FILE] [--json] [--engine PATH] [-- PLAN FLAGS]",
		Short: "Fail where a plan destroys something only because of its key",
		Long: "check reads one plan, and exits 2 where that destroys or replaces an object only because its key,\n" +
			"its position or its allocation has changed, or moves one name's object to another name.\n" +
			"A plain removal or replacement passes.",
		Example: "  # In CI, on the plan that will be applied:\n  terraform plan -out=tfplan\n  stablekeys check --plan tfplan\n\n" +
			"  # With a finding that is meant:\n  stablekeys check --allow 'aws_subnet.this[*]'",
	}
	var c checkCommand
	cmd.Flags().StringArrayVar(&c.allow, "allow", nil, "accept the findings at this `ADDRESS`, in which * stands for any text")
	cmd.Flags().StringVar(&c.saved, "plan", "", "read this saved plan, a binary or JSON `FILE`, and make none")
	return cmd, c.run
}

func (c *checkCommand) run(ctx context.Context, o options) (report.Report, error) {
	read := makePlan
	if c.saved != "" {
		read = c.readSaved
	}
	p, err := read(ctx, o)
	if err != nil {
		return nil, err
	}
	return report.Check{Verdict: judge.Judge(p, c.allow)}, nil
}

func makePlan(ctx context.Context, o options) (*plan.Plan, error) {
	planner, err := o.open(ctx)
	if err != nil {
		return nil, err
	}
	p, err := firstPlan(ctx, planner, engine.AsWritten)
	return p, errors.Join(err, planner.Close())
}

func (c *checkCommand) readSaved(ctx context.Context, o options) (p *plan.Plan, err error) {
	if len(o.planFlags) > 0 {
		return nil, errors.New("--plan reads a plan that is already made, so it takes no plan flags. Leave out one or the other")
	}
	defer func() {
		if err != nil {
			err = fmt.Errorf("--plan %s: %w", c.saved, err)
		}
	}()
	text, err := os.ReadFile(c.saved)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(text, []byte("PK")) {
		// PowerShell saves what a program prints with a byte order mark, or as UTF-16.
		text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
		// OpenTofu saves an encrypted plan as JSON, which only it can read.
		if p, err = plan.Read(text); !errors.Is(err, plan.ErrEncrypted) {
			return p, err
		}
	}
	e, err := engine.Find(o.engine, ".")
	if err != nil {
		return nil, err
	}
	defer report.Progress("Reading the plan")()
	return (&engine.Folder{Engine: e, Dir: "."}).Show(ctx, c.saved)
}
