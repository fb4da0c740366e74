package moves

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// An Address is that of one instance of a resource: a step for each module call, and then one for the resource.
type Address []Step

// A Step is a module call or a resource, with the key of one of its instances.
type Step struct {
	// Kind is "module", or the resource's type.
	Kind, Name string
	Repeat     Repeat
	Key        string
}

// Repeat says how a block makes its instances.
type Repeat int

// A block has one instance, or count, or for_each.
const (
	Single Repeat = iota
	Count
	ForEach
)

// ParseAddress reads the address of a managed resource's instance, as an engine spells it.
func ParseAddress(text string) (Address, error) {
	malformed := func() error { return fmt.Errorf("%q is not the address of a resource's instance", text) }
	steps, diags := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
	if diags.HasErrors() {
		return nil, malformed()
	}
	var address Address
	for len(steps) > 0 {
		step := Step{Kind: nameAt(steps, 0), Name: nameAt(steps, 1)}
		if step.Kind == "" || step.Name == "" {
			return nil, malformed()
		}
		steps = steps[2:]
		if len(steps) > 0 && step.readKey(steps[0]) {
			steps = steps[1:]
		}
		if isLast := len(steps) == 0; isLast == (step.Kind == "module") {
			return nil, malformed()
		}
		address = append(address, step)
	}
	return address, nil
}

// readKey takes the key from what follows the step's name, and reports whether that was one.
func (s *Step) readKey(next hcl.Traverser) bool {
	index, ok := next.(hcl.TraverseIndex)
	switch {
	case ok && index.Key.Type() == cty.String:
		s.Repeat, s.Key = ForEach, index.Key.AsString()
	case ok && index.Key.Type() == cty.Number:
		number, _ := index.Key.AsBigFloat().Int64()
		s.Repeat, s.Key = Count, fmt.Sprint(number)
	}
	return s.Repeat != Single
}

// Resource gives the last step.
func (a Address) Resource() Step { return a[len(a)-1] }

// Module gives the steps that lead to the resource.
func (a Address) Module() Address { return a[:len(a)-1] }

// Block spells the address without any key, which names the block in the configuration.
func (a Address) Block() string { return a.spell(Step.Block) }

// String spells the address as HCL.
func (a Address) String() string { return a.spell(Step.String) }

func (a Address) spell(step func(Step) string) string {
	parts := make([]string, len(a))
	for i, s := range a {
		parts[i] = step(s)
	}
	return strings.Join(parts, ".")
}

// Block spells the step without its key.
func (s Step) Block() string { return s.Kind + "." + s.Name }

// String spells the step as HCL.
func (s Step) String() string {
	switch s.Repeat {
	case Count:
		return s.Block() + "[" + s.Key + "]"
	case ForEach:
		return s.Block() + "[" + fault.Literal(s.Key) + "]"
	default:
		return s.Block()
	}
}
