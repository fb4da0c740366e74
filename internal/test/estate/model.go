package estate

import (
	"encoding/json"
	"fmt"
	"maps"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// An object is an instance with its references resolved. An unknown is "".
type object struct {
	id                 string
	forcing, updatable map[string]string
}

func resolve(i Instance, id string, ids map[string]string) object {
	texts := func(values map[string]Value) map[string]string {
		all := map[string]string{}
		for name, v := range values {
			all[name] = v.Text + ids[v.IDOf]
		}
		return all
	}
	return object{id, texts(i.Forcing), texts(i.Updatable)}
}

// Match runs the command's matcher on the change, with the model in place of an engine.
func (c Change) Match() (*match.Result, error) {
	first, err := c.Plan(nil)
	if err != nil {
		return nil, err
	}
	return match.Run(first, nil, func(trial match.Trial) (match.Round, error) {
		planned, err := c.Plan(trial.Moves)
		return match.Round{Trial: trial, Plan: planned}, err
	})
}

// Plan gives the plan that an engine would make of the change, with some moved blocks.
func (c Change) Plan(all []blocks.Move) (*plan.Plan, error) {
	state, ids := map[string]object{}, map[string]string{}
	for n, i := range c.Before {
		ids[i.Being] = fmt.Sprintf("id-%06d", n)
		state[i.Address()] = resolve(i, ids[i.Being], ids)
	}
	previous := map[string]string{}
	for _, move := range all {
		from, to := move.From.String(), move.To.String()
		state[to], previous[to] = state[from], from
		delete(state, from)
	}

	shown := tfjson.Plan{FormatVersion: "1.2", PlannedValues: &tfjson.StateValues{}, Config: &tfjson.Config{RootModule: &tfjson.ConfigModule{}}}
	add := func(address string, change *tfjson.Change) {
		shown.ResourceChanges = append(shown.ResourceChanges, &tfjson.ResourceChange{
			Address: address, PreviousAddress: previous[address], Mode: tfjson.ManagedResourceMode, Type: "terraform_data", Change: change,
		})
	}
	clear(ids)
	for n, i := range c.After {
		old, exists := state[i.Address()]
		change, id := planOne(old, exists, resolve(i, old.id, ids))
		ids[i.Being] = id
		add(i.Address(), change)
		delete(state, i.Address())
		if n == 0 || c.After[n-1].Block != i.Block {
			shown.Config.RootModule.Resources = append(shown.Config.RootModule.Resources, blockOf(i))
		}
	}
	for _, i := range c.Before {
		if old, left := state[i.Address()]; left {
			before, _ := old.values(true)
			add(i.Address(), &tfjson.Change{Actions: tfjson.Actions{tfjson.ActionDelete}, Before: before})
		}
	}
	text, err := json.Marshal(shown)
	if err != nil {
		return nil, err
	}
	return plan.Read(text)
}

func blockOf(i Instance) *tfjson.ConfigResource {
	reference := &tfjson.Expression{ExpressionData: &tfjson.ExpressionData{References: []string{"local." + i.Block}}}
	return &tfjson.ConfigResource{Address: "terraform_data." + i.Block, Expressions: map[string]*tfjson.Expression{"input": reference, "triggers_replace": reference}}
}

// planOne plans as terraform_data does, and gives the id that other instances see.
func planOne(old object, exists bool, next object) (*tfjson.Change, string) {
	change := &tfjson.Change{Actions: tfjson.Actions{tfjson.ActionNoop}}
	switch {
	case !exists:
		change.Actions, next.id = tfjson.Actions{tfjson.ActionCreate}, ""
	case !maps.Equal(old.forcing, next.forcing):
		change.Actions, next.id = tfjson.Actions{tfjson.ActionDelete, tfjson.ActionCreate}, ""
		change.ReplacePaths = []any{[]string{"triggers_replace"}}
	case !maps.Equal(old.updatable, next.updatable):
		change.Actions = tfjson.Actions{tfjson.ActionUpdate}
	}
	if exists {
		change.Before, _ = old.values(true)
	}
	change.After, change.AfterUnknown = next.values(change.Actions.NoOp())
	return change, next.id
}

// values gives an object's attributes as a plan's JSON has them, and the mask of its unknowns.
func (o object) values(hasOutput bool) (known, unknown map[string]any) {
	known, unknown = map[string]any{"id": o.id}, map[string]any{"id": o.id == "", "output": !hasOutput && len(o.updatable) > 0}
	for attribute, texts := range map[string]map[string]string{"triggers_replace": o.forcing, "input": o.updatable} {
		mask := map[string]bool{}
		for name, text := range texts {
			mask[name] = text == ""
		}
		known[attribute], unknown[attribute] = texts, mask
	}
	if hasOutput {
		known["output"] = o.updatable
	}
	return known, unknown
}
