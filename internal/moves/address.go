package moves

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// An Address is that of one instance of a resource: a step for each module call, and then one for the resource.
// That of a module lacks the last step.
type Address []Step

const moduleKind = "module"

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
	address := parsePlain(text)
	if address == nil {
		if steps, diags := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos); !diags.HasErrors() {
			address = Endpoint(steps)
		}
	}
	if address == nil || address.IsModule() {
		return nil, fmt.Errorf("%q is not the address of a resource's instance", text)
	}
	return address, nil
}

// plainStep is a step in which nothing is escaped, with the dot after it.
var plainStep = regexp.MustCompile(`^([a-zA-Z_][\w-]*)\.([a-zA-Z_][\w-]*)(?:\[(0|[1-9]\d*)\]|\["([ !#&-\[\]-~]+)"\])?(?:\.|$)`)

// parsePlain reads the usual address several times as fast as HCL's parser does, and gives nil for any other.
func parsePlain(text string) Address {
	var address Address
	for {
		parts := plainStep.FindStringSubmatch(text)
		if parts == nil {
			return nil
		}
		step := Step{Kind: parts[1], Name: parts[2], Key: parts[3] + parts[4]}
		if parts[3] != "" {
			step.Repeat = Count
		} else if parts[4] != "" {
			step.Repeat = ForEach
		}
		address = append(address, step)
		if step.Kind != moduleKind {
			if parts[0] != text || strings.HasSuffix(text, ".") {
				return nil
			}
			return address
		}
		text = text[len(parts[0]):]
	}
}

// Endpoint reads what a moved or a removed block names, which may also be a module. It gives nil for anything else.
func Endpoint(steps hcl.Traversal) Address {
	var address Address
	for len(steps) > 0 {
		step := Step{Kind: nameAt(steps, 0), Name: nameAt(steps, 1)}
		if step.Kind == "" || step.Name == "" {
			return nil
		}
		steps = steps[2:]
		if len(steps) > 0 && step.readKey(steps[0]) {
			steps = steps[1:]
		}
		if len(steps) > 0 && step.Kind != moduleKind {
			return nil
		}
		address = append(address, step)
	}
	return address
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

// IsModule reports whether the address ends in a module call.
func (a Address) IsModule() bool { return a.Resource().Kind == moduleKind }

// Whole gives the address without its last key, which names all the instances of that block.
func (a Address) Whole() Address {
	last := a.Resource()
	return append(slices.Clone(a.Module()), Step{Kind: last.Kind, Name: last.Name})
}

// Keys gives the keys and the indexes of the steps that have one.
func (a Address) Keys() []string {
	var keys []string
	for _, step := range a {
		if step.Repeat != Single {
			keys = append(keys, step.Key)
		}
	}
	return keys
}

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
		if !strings.ContainsFunc(s.Key, mayNeedEscape) {
			return s.Block() + `["` + s.Key + `"]`
		}
		return s.Block() + "[" + fault.Literal(s.Key) + "]"
	default:
		return s.Block()
	}
}

func mayNeedEscape(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\$%`, r) }
