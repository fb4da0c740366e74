package plan

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A ProviderConfig is one of a provider's configurations. The zero value is the root's default.
type ProviderConfig struct {
	// Module is the path of the module that has the provider block.
	Module, Alias string
}

// String spells the configuration for a message, and as Object.Provider has it.
func (c ProviderConfig) String() string {
	if c == (ProviderConfig{}) {
		return "the default provider"
	}
	return strings.TrimSuffix(moves.Join(c.Module, "provider."+c.Alias), ".")
}

type provider struct {
	ProviderConfig
	text, source string
	renamed      []KeyRename
}

// readProviders gives the configuration for which each of a plan's keys stands.
func readProviders(shown map[string]*tfjson.ProviderConfig) map[string]provider {
	type place struct{ source, module, alias string }
	configured := map[place]*tfjson.ProviderConfig{}
	for _, each := range shown {
		if each != nil && (each.Alias != "" || len(each.Expressions) > 0) {
			configured[place{each.FullName, each.ModuleAddress, each.Alias}] = each
		}
	}
	providers := map[string]provider{}
	for key, each := range shown {
		if each == nil {
			continue
		}
		// A plan lists a provider under each module that names it, if the root does not. Such a module has no
		// configuration of its own: it inherits the nearest one, or else the root's empty default.
		at := place{each.FullName, each.ModuleAddress, each.Alias}
		for configured[at] == nil && at.module != "" {
			at.module = at.module[:max(strings.LastIndex(at.module, ".module."), 0)]
		}
		config := ProviderConfig{Module: at.module, Alias: at.alias}
		found := provider{ProviderConfig: config, text: config.String(), source: at.source}
		if own := configured[at]; own != nil && strings.HasSuffix(at.source, "/stablekeys") {
			found.renamed = readRenamed(own.Expressions[kinds.Renamed])
		}
		providers[key] = found
	}
	return providers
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

// ProviderKeysOutput names an output that the command adds to its own plans, since no plan says which instance of an
// OpenTofu provider with for_each an object is given. Its value has the provider's key by the object's block, and then
// by the key of the first step of the object's address.
const ProviderKeysOutput = "stablekeys_provider_keys"

// stateProvider matches a provider as a state spells it: module.a.provider["example.com/b/c"].alias["key"].
var stateProvider = regexp.MustCompile(`^(?:(.+)\.)?provider\["[^"]+"\](?:\.([^\[]+))?(\[.+\])?$`)

// NeedsOldProviders reports whether an object could pass from one of a provider's configurations to another.
func (p *Plan) NeedsOldProviders() bool {
	return p.Aliased && slices.ContainsFunc(p.Objects, func(o *Object) bool { return o.Action == Delete || o.Previous != nil })
}

// ReadOldProviders gives each object the provider configuration that a raw state has for it. No plan shows that.
// Only the command's own plans tell the instances of a provider apart.
func (p *Plan) ReadOldProviders(rawState []byte) error {
	providers, err := providersInState(rawState)
	if err != nil {
		return err
	}
	hasInstances := map[string]bool{}
	for _, o := range p.Objects {
		was := o.Address
		if o.Previous != nil {
			was = o.Previous
		}
		if parts := stateProvider.FindStringSubmatch(providers[was.String()]); parts != nil {
			o.OldProvider = ProviderConfig{Module: parts[1], Alias: parts[2]}.String()
			if p.IsOwn && parts[3] != "" {
				hasInstances[o.OldProvider] = true
				o.OldProvider += parts[3]
			}
		}
	}
	for _, o := range p.Objects {
		if !hasInstances[o.Provider] {
			continue
		}
		key, isKnown := p.providerKeys[o.Address.Block()][o.Address[0].Key]
		switch {
		case isKnown:
			o.Provider += "[" + fault.Literal(key) + "]"
		case o.Action == Create:
			o.Provider += "[a key that this plan does not show]"
		default:
			o.Provider = o.OldProvider
		}
	}
	return nil
}

// providersInState gives the provider of each managed instance, by its address.
func providersInState(rawState []byte) (map[string]string, error) {
	var state struct {
		Resources []struct {
			Module, Mode, Type, Name, Provider string
			Instances                          []struct {
				Key      json.RawMessage `json:"index_key"`
				Provider string
			}
		}
	}
	if text := fromFirstBrace(rawState); len(text) > 0 && json.Unmarshal(text, &state) != nil {
		return nil, errors.New("the state is not JSON")
	}
	providers := map[string]string{}
	for _, resource := range state.Resources {
		address, err := moves.ParseAddress(moves.Join(resource.Module, resource.Type+"."+resource.Name))
		if err != nil || resource.Mode != "managed" {
			continue
		}
		for _, instance := range resource.Instances {
			last := &address[len(address)-1]
			switch {
			case instance.Key == nil:
				last.Repeat, last.Key = moves.Single, ""
			case json.Unmarshal(instance.Key, &last.Key) == nil:
				last.Repeat = moves.ForEach
			default:
				last.Repeat, last.Key = moves.Count, string(instance.Key)
			}
			providers[address.String()] = cmp.Or(instance.Provider, resource.Provider)
		}
	}
	return providers, nil
}
