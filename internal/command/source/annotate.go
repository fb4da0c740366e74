package source

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

type resource struct {
	*declaration
	module *Module
	// ignored has the attributes in its ignore_changes.
	ignored []string
}

// addBlocks records the resource, moved and removed blocks of a module.
func (c *Config) addBlocks(m *Module) {
	path := m.path.Block()
	for name, declared := range m.declarations("resource", "type", "name") {
		c.resources[moves.Join(path, name)] = &resource{declared, m, ignored(declared.nested("lifecycle").argument("ignore_changes"))}
	}
	for _, block := range m.blocks("removed") {
		if from := endpoint(block, "from"); from != nil {
			c.removed[moves.Join(path, from.Block())] = true
		}
	}
	for _, block := range m.blocks("moved") {
		if from, to := endpoint(block, "from"), endpoint(block, "to"); from != nil && to != nil {
			c.History.Add(moves.Statement{From: from, To: to, Module: m.path, File: block.DefRange.Filename, Line: block.DefRange.Start.Line})
		}
	}
}

func endpoint(block *hcl.Block, name string) moves.Address {
	expression := argument(block.Body, name)
	if expression == nil {
		return nil
	}
	steps, _ := hcl.AbsTraversalForExpr(expression) // Anything else has no steps, and so gives nil.
	return moves.Endpoint(steps)
}

// ignored gives the attributes that an ignore_changes names, wholly or in part.
func ignored(expression hcl.Expression) []string {
	if expression == nil {
		return nil
	}
	if hcl.ExprAsKeyword(expression) == "all" {
		return []string{plan.Everything}
	}
	var names []string
	elements, _ := hcl.ExprList(expression)
	for _, element := range elements {
		if steps, diags := hcl.AbsTraversalForExpr(element); diags.HasErrors() {
			names = append(names, textOf(element))
		} else {
			names = append(names, steps.RootName())
		}
	}
	return names
}

// Annotate gives the objects of a plan what only the source says of them.
func (c *Config) Annotate(p *plan.Plan) {
	for _, o := range p.Objects {
		if declared := c.resources[o.Address.Block()]; declared != nil {
			o.Ignored = declared.ignored
		}
		if o.Action == plan.Delete && c.isRemoved(o.Address) {
			o.Removed = true
		}
		if o.Previous != nil {
			o.MovedBy = c.movedBy(o.Previous)
		}
	}
}

func (c *Config) isRemoved(address moves.Address) bool {
	for i := range address {
		if c.removed[address[:i+1].Block()] {
			return true
		}
	}
	return false
}

// movedBy gives the place of the block that moves an object. Of a chain, it takes the last block that spells out a
// key, since that one has decided which instance the object becomes.
func (c *Config) movedBy(previous moves.Address) string {
	_, chain := c.History.Follow(previous)
	if len(chain) == 0 {
		return "" // The engine moves x to x[0] by itself.
	}
	decisive := chain[0]
	for _, s := range chain {
		if !slices.Equal(s.From.Keys(), s.To.Keys()) {
			decisive = s
		}
	}
	return fmt.Sprintf("%s:%d", filepath.ToSlash(decisive.File), decisive.Line)
}

// Describes reports whether this is the source of a saved plan, as far as their resources show. A removed block in
// some other configuration must not excuse a deletion.
func (c *Config) Describes(p *plan.Plan) bool {
	for block := range c.resources {
		if !p.Declared[block] {
			return false
		}
	}
	for block := range p.Declared {
		address, err := moves.ParseAddress(block)
		isInReadModule := err == nil && c.Modules[address.Module().Block()] != nil
		if isInReadModule && c.resources[block] == nil {
			return false
		}
	}
	return true
}

// Declares reports whether the configuration has the resource or the module call at an address, whatever its keys.
func (c *Config) Declares(address moves.Address) bool {
	return c.resources[address.Block()] != nil || c.Modules[address.Block()] != nil
}

// Place gives the block in the user's own files that comes nearest to an address: the resource's, or else the call of
// the innermost module that is on the way to it.
func (c *Config) Place(address moves.Address) (place hcl.Range, found bool) {
	if declared := c.resources[address.Block()]; declared != nil && declared.module.IsLocal {
		return declared.blocks[0].DefRange, true
	}
	for depth := len(address); depth > 0; depth-- {
		if m := c.Modules[address[:depth].Block()]; m != nil && m.caller.IsLocal {
			return m.call.blocks[0].DefRange, true
		}
	}
	return place, false
}
