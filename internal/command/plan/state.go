package plan

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// ReadOldProviders gives each object the provider configuration that a raw state has for it. No plan shows that.
func (p *Plan) ReadOldProviders(rawState []byte) error {
	var state struct {
		Resources []struct{ Module, Mode, Type, Name, Provider string }
	}
	if len(rawState) > 0 && json.Unmarshal(rawState, &state) != nil {
		return errors.New("the state is not JSON")
	}
	providers := map[string]string{}
	for _, resource := range state.Resources {
		address, err := moves.ParseAddress(strings.TrimPrefix(resource.Module+"."+resource.Type+"."+resource.Name, "."))
		if err == nil && resource.Mode == "managed" {
			providers[address.Block()] = resource.Provider
		}
	}
	for _, o := range p.Objects {
		if o.Previous != nil {
			o.OldProvider = providers[o.Previous.Block()]
		} else {
			o.OldProvider = providers[o.Address.Block()]
		}
	}
	return nil
}
