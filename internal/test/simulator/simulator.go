// Package simulator plans small configurations as an engine would, so that the command's tests need none. It reads real
// HCL, in which each block must come after those that it reads. An acceptance test holds it to the real engines.
package simulator

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A Config has the text of each module by its source, and that of the root under ".".
type Config map[string]string

// An Engine has a state, and a configuration to plan for it. It is a migrate.Planner.
type Engine struct {
	state   map[string]cty.Value
	modules map[string]*module
	// written are the blocks of earlier runs of the command.
	written []blocks.Set
	// Annotate stands in for what the command reads outside the plan, such as the providers in the state.
	Annotate func(*plan.Plan)
	// RefusesRenames stands for a provider block that the command may not edit.
	RefusesRenames bool
}

// New applies one configuration, and puts another in its place.
func New(before, after Config) (*Engine, error) {
	first, firstErr := parse(before)
	second, secondErr := parse(after)
	if err := errors.Join(firstErr, secondErr); err != nil {
		return nil, err
	}
	apply := newRun(first, nil)
	apply.isApply = true
	if err := apply.evaluate(); err != nil {
		return nil, err
	}
	return &Engine{state: apply.applied, modules: second}, nil
}

// With gives the engine once some blocks have been written.
func (e *Engine) With(set blocks.Set) *Engine {
	next := *e
	next.written = append(slices.Clone(e.written), e.Writable(set))
	return &next
}

// Writable gives the part of some blocks that can be written.
func (e *Engine) Writable(set blocks.Set) blocks.Set {
	if e.RefusesRenames {
		set.Renames = nil
	}
	return set
}

// Plan plans with some blocks added.
func (e *Engine) Plan(set blocks.Set, _ bool) (*plan.Plan, error) {
	text, err := e.JSON(set)
	if err != nil {
		return nil, err
	}
	p, err := plan.Read(text)
	if err != nil {
		return nil, err
	}
	for _, o := range p.Objects {
		o.Removed = slices.Contains(e.modules["."].removed, o.Address.Block())
	}
	if e.Annotate != nil {
		e.Annotate(p)
	}
	return p, nil
}

// JSON gives what show -json would print for a plan with some blocks added.
func (e *Engine) JSON(set blocks.Set) ([]byte, error) {
	r := newRun(e.modules, maps.Clone(e.state))
	for _, move := range e.modules["."].moved {
		if err := r.move(move.From, move.To); err != nil {
			return nil, err
		}
	}
	for _, each := range append(slices.Clone(e.written), set) {
		if err := r.add(each); err != nil {
			return nil, err
		}
	}
	if err := r.evaluate(); err != nil {
		return nil, err
	}
	return json.Marshal(r.document())
}
