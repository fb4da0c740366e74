package command

import (
	"context"
	"errors"
	"fmt"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/report"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
)

// trials plans for the loop of stablekeys moves, with the engine.
type trials struct {
	// Writer is set once there is a first plan.
	*write.Writer
	ctx     context.Context
	planner *engine.Planner
	plans   int
}

// migrate makes the first plan, and runs the loop from there.
func (t *trials) migrate(answers migrate.Answers, options write.Options) (*migrate.Result, error) {
	first, err := t.first(engine.AsWritten)
	refusal, refused := errors.AsType[*plan.Refusal](err)
	if refused && engine.IsAboutRanges(refusal) {
		// That may be only for want of the moves. The last plan, which is as written, shows whether it was.
		first, err = t.first(engine.Readdressing)
	}
	if err != nil {
		return nil, err
	}
	t.Writer = write.New(t.planner.Config, first, options)
	result, err := migrate.Run(first, answers, t)
	if err != nil {
		return nil, err
	}
	if refused && result.IsEmpty() {
		return nil, refusal
	}
	result.Plans = t.plans
	return result, nil
}

func (t *trials) first(mode engine.Mode) (*plan.Plan, error) {
	return t.plan("the configuration as it is", nil, mode)
}

func (t *trials) Plan(set blocks.Set, isProbe bool) (*plan.Plan, error) {
	files, err := t.Trial(set)
	if err != nil {
		return nil, err
	}
	if isProbe {
		return t.plan("tracing what reads what", files, engine.Probing)
	}
	return t.plan("checking the moves", files, engine.AsWritten)
}

func (t *trials) plan(purpose string, files map[string]string, mode engine.Mode) (*plan.Plan, error) {
	t.plans++
	defer report.Progress(fmt.Sprintf("Plan %d: %s", t.plans, purpose))()
	return t.planner.Plan(t.ctx, files, mode)
}
