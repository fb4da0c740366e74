package plan

import (
	"maps"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A configuration is what a plan says of the blocks that made it.
type configuration struct {
	// blocks are the managed resources, by their addresses without keys.
	blocks    map[string]block
	providers map[string]provider
}

type block struct {
	references map[string][]string
	provider   provider
}

func readConfig(shown *tfjson.Config) configuration {
	config := configuration{blocks: map[string]block{}}
	if shown != nil {
		config.providers = readProviders(shown.ProviderConfigs)
		config.addModule("", shown.RootModule)
	}
	return config
}

// addModule notes the references and the provider of each managed resource in a module, and in those that it calls.
func (c configuration) addModule(path string, module *tfjson.ConfigModule) {
	if module == nil {
		return
	}
	for _, resource := range module.Resources {
		if resource.Mode == tfjson.DataResourceMode || resource.Mode == "ephemeral" {
			continue
		}
		references := map[string][]string{}
		for name, expression := range resource.Expressions {
			references[name] = referencesOf(expression)
		}
		c.blocks[moves.Join(path, resource.Address)] = block{references, c.providers[resource.ProviderConfigKey]}
	}
	for name, call := range module.ModuleCalls {
		if call != nil {
			c.addModule(moves.Join(path, "module."+name), call.Module)
		}
	}
}

// describe gives a plan, and each of its objects, what the configuration says of them.
func (c configuration) describe(p *Plan) {
	p.Declared = map[string]bool{}
	for address := range c.blocks {
		p.Declared[address] = true
	}
	first := map[string]provider{}
	for _, key := range slices.Sorted(maps.Keys(c.providers)) {
		each := c.providers[key]
		other, seen := first[each.source]
		if isSecond := seen && other.Module != each.Module; isSecond || each.Alias != "" {
			p.Aliased = true
		}
		first[each.source] = each
		p.Renamed = append(p.Renamed, each.renamed...)
	}
	for _, o := range p.Objects {
		block, isDeclared := c.blocks[o.Address.Block()]
		o.Configured, o.Provider = block.references, block.provider.text
		o.Removed = o.Removed && !isDeclared
		if o.Allocation != nil {
			o.Allocation.Provider, o.Allocation.ProviderRenames = block.provider.ProviderConfig, block.provider.renamed
		}
	}
}

func referencesOf(expression *tfjson.Expression) []string {
	if expression == nil || expression.ExpressionData == nil {
		return nil
	}
	references := expression.References
	for _, nested := range expression.NestedBlocks {
		for _, inner := range nested {
			references = append(references, referencesOf(inner)...)
		}
	}
	return references
}
