package source

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// ProviderKeys gives the blocks that make a plan show plan.ProviderKeysOutput, or nothing if no block of the root
// module picks an instance of a provider, as provider = aws.by_region[each.value.region] does.
func (c *Config) ProviderKeys() string {
	var locals, entries strings.Builder
	for i, block := range slices.Sorted(maps.Keys(c.resources)) {
		picker, reference := c.resources[block].providerInRoot()
		key := c.instanceKey(reference)
		if key == "" {
			continue
		}
		keys := fmt.Sprintf(`{ "" = tostring(%s) }`, key)
		if forEach := c.spelling(picker.argument("for_each")); forEach != "" {
			fmt.Fprintf(&locals, "  stablekeys_instances_%d = %s\n", i, forEach)
			keys = fmt.Sprintf("{ for each in [for k, v in local.stablekeys_instances_%d : { key = k, value = v }] : each.key => tostring(%s) }", i, key)
		} else if picker.argument("count") != nil {
			first := strings.SplitN(block, ".", 3)[:2]
			keys = fmt.Sprintf("{ for count in [for i, v in %s : { index = i }] : count.index => tostring(%s) }", strings.Join(first, "."), key)
		}
		fmt.Fprintf(&entries, "    %q = %s\n", block, keys)
	}
	if entries.Len() == 0 {
		return ""
	}
	return fmt.Sprintf("locals {\n%s}\noutput %q {\n  sensitive = true\n  value = {\n%s  }\n}\n", &locals, plan.ProviderKeysOutput, &entries)
}

// providerInRoot gives the block of the root module that settles a resource's provider, which is the resource's own
// or a module call, and the expression with which it does so. That is nil if the provider is a default.
func (r *resource) providerInRoot() (*declaration, hcl.Expression) {
	picker, reference := r.declaration, r.argument("provider")
	name, _, _ := strings.Cut(r.blocks[0].Labels[0], "_")
	for m := r.module; m.caller != nil; m = m.caller {
		if reference != nil {
			name = dotted(reference)
		}
		picker, reference = m.call, nil
		if passed := m.call.argument("providers"); passed != nil {
			pairs, _ := hcl.ExprMap(passed)
			for _, pair := range pairs {
				if dotted(pair.Key) == name {
					reference = pair.Value
				}
			}
		}
	}
	return picker, reference
}

// dotted spells a reference such as aws or aws.west.
func dotted(reference hcl.Expression) string {
	steps, _ := hcl.AbsTraversalForExpr(reference)
	var names []string
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			names = append(names, step.Name)
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		}
	}
	return strings.Join(names, ".")
}

// instanceKey gives what stands between the brackets of a reference to a provider, if it has any.
func (c *Config) instanceKey(reference hcl.Expression) string {
	_, key, _ := strings.Cut(c.spelling(reference), "[")
	return strings.TrimSuffix(key, "]")
}

// spelling gives the source of an expression in the root module, unless that is JSON.
func (c *Config) spelling(expression hcl.Expression) string {
	if _, isNative := expression.(hclsyntax.Expression); isNative {
		for _, file := range c.Modules[""].files {
			if file.path == expression.Range().Filename {
				return string(expression.Range().SliceBytes(file.Bytes))
			}
		}
	}
	return ""
}
