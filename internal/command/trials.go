package command

import (
	"context"
	"fmt"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/report"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
)

// trials plans for the loop of stablekeys moves, with the engine.
type trials struct {
	ctx     context.Context
	planner *engine.Planner
	first   *plan.Plan
	plans   int
}

func (t *trials) Plan(set blocks.Set, isProbe bool) (*plan.Plan, error) {
	purpose, mode := "checking the moves", engine.AsWritten
	if isProbe {
		purpose, mode = "tracing what reads what", engine.Probing
	}
	t.plans++
	defer report.Progress(fmt.Sprintf("Plan %d: %s", t.plans, purpose))()
	return t.planner.Plan(t.ctx, write.Trial(set, t.planner.Config.Root, t.first.Renamed), mode)
}

func (t *trials) Writable(set blocks.Set) blocks.Set {
	if !write.CanRename(t.planner.Config.Root) {
		set.Renames = nil
	}
	return set
}
