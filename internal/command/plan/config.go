package plan

import (
	"encoding/json"
	"fmt"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// A configuration is what a plan says of the blocks that made it.
type configuration struct {
	// blocks are by their addresses without keys.
	blocks  map[string]block
	aliased bool
	renamed []KeyRename
}

type block struct {
	references map[string][]string
	provider   string
}

func readConfig(shown *tfjson.Config) configuration {
	config := configuration{blocks: map[string]block{}}
	if shown == nil {
		return config
	}
	providers, first := map[string]string{}, map[string]string{}
	for key, provider := range shown.ProviderConfigs {
		providers[key] = providerAddress(provider)
		if other, seen := first[provider.FullName]; seen && other != providers[key] || provider.Alias != "" {
			config.aliased = true
		}
		first[provider.FullName] = providers[key]
		if provider.ModuleAddress == "" && provider.Alias == "" && strings.HasSuffix(provider.FullName, "/stablekeys") {
			config.renamed = readRenamed(provider.Expressions["renamed"])
		}
	}
	config.addModule("", shown.RootModule, providers)
	return config
}

// providerAddress spells a provider configuration as a state does.
func providerAddress(provider *tfjson.ProviderConfig) string {
	return strings.Trim(fmt.Sprintf("%s.provider[%q].%s", provider.ModuleAddress, provider.FullName, provider.Alias), ".")
}

func (c configuration) addModule(prefix string, module *tfjson.ConfigModule, providers map[string]string) {
	if module == nil {
		return
	}
	for _, resource := range module.Resources {
		references := map[string][]string{}
		for name, expression := range resource.Expressions {
			references[name] = referencesOf(expression)
		}
		c.blocks[prefix+resource.Address] = block{references, providers[resource.ProviderConfigKey]}
	}
	for name, call := range module.ModuleCalls {
		c.addModule(prefix+"module."+name+".", call.Module, providers)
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

func readRenamed(expression *tfjson.Expression) []KeyRename {
	if expression == nil || expression.ExpressionData == nil {
		return nil
	}
	var renames []KeyRename
	entries, _ := expression.ConstantValue.([]any)
	for _, entry := range entries {
		text := func(name string) string { return fmt.Sprint(tree{value: entry}.child(name).value) }
		renames = append(renames, KeyRename{From: text("from"), To: text("to"), Holding: text("holding")})
	}
	return renames
}

// failed reports whether a plan says that it ended in an error. terraform-json leaves that field out.
func failed(text []byte) bool {
	var status struct{ Errored bool }
	return json.Unmarshal(text, &status) == nil && status.Errored
}
