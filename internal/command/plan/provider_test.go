package plan

import (
	"fmt"
	"slices"
	"testing"
)

const providerConfigs = `"provider_config": {
	"keys": {"full_name": "x/y/stablekeys", "expressions": {"renamed": {"constant_value": [{"from": "a", "to": "b", "holding": "1"}]}}},
	"keys.by": {"full_name": "x/y/stablekeys", "alias": "by", "expressions": {"renamed": {"constant_value": [{"from": "c", "to": "d", "holding": "2"}]}}},
	"module.m:named": {"full_name": "x/y/named", "module_address": "module.m"},
	"module.m:own": {"full_name": "x/y/own", "module_address": "module.m", "expressions": {"region": {"constant_value": "east"}}},
	"module.m.module.in:heir": {"full_name": "x/y/own", "module_address": "module.m.module.in"}}`

// withProvider gives a plan that moves one allocation, whose block has a provider.
func withProvider(t *testing.T, key, action string) *Plan {
	t.Helper()
	return read(t, fmt.Sprintf(`{"format_version": "1.2",
		"configuration": {%s, "root_module": {"resources": [{"address": "a.b", "mode": "managed", "provider_config_key": %q}]}},
		"output_changes": {"stablekeys_provider_keys": {"after": {"a.b": {"new": "west"}}}},
		"resource_changes": [
			{"address": "a.b[\"new\"]", "previous_address": "a.b[0]", "mode": "managed", "type": "stablekeys_number_allocation", "change": {"actions": ["no-op"]}},
			{"address": "a.b[\"other\"]", "mode": "managed", "change": {"actions": [%q]}}]}`, providerConfigs, key, action))
}

func TestProvidersAreSpeltAlikeInThePlanAndTheState(t *testing.T) {
	for name, test := range map[string]struct{ key, state, want string }{
		"the default":                  {"keys", `provider["x/y/stablekeys"]`, "the default provider"},
		"the default of another type":  {"keys", `provider["x/y/null"]`, "the default provider"},
		"an alias":                     {"keys.by", `provider["x/y/stablekeys"].by`, "provider.by"},
		"one that only a module names": {"module.m:named", `provider["x/y/named"]`, "the default provider"},
		"a module's own":               {"module.m:own", `module.m.provider["x/y/own"]`, "module.m.provider"},
		"one that is inherited":        {"module.m.module.in:heir", `module.m.provider["x/y/own"]`, "module.m.provider"},
		"an instance, in a saved plan": {"keys.by", `provider["x/y/stablekeys"].by["east"]`, "provider.by"},
	} {
		t.Run(name, func(t *testing.T) {
			p := withProvider(t, test.key, "create")
			err := p.ReadOldProviders(fmt.Appendf(nil,
				`{"resources": [{"mode": "managed", "type": "a", "name": "b", "provider": %q, "instances": [{"index_key": 0}]}]}`, test.state))
			if o := p.Objects[0]; err != nil || o.Provider != test.want || o.OldProvider != test.want {
				t.Errorf("got %q and %q, %v", o.Provider, o.OldProvider, err)
			}
		})
	}
}

func TestOwnPlansTellTheInstancesOfAProviderApart(t *testing.T) {
	for action, want := range map[string]string{"create": "provider.by[a key that this plan does not show]", "no-op": `provider.by["north"]`} {
		p := withProvider(t, "keys.by", action)
		p.IsOwn = true
		err := p.ReadOldProviders([]byte(`{"resources": [{"mode": "managed", "type": "a", "name": "b", "instances": [
			{"index_key": 0, "provider": "provider[\"x/y/z\"].by[\"east\"]"},
			{"index_key": "other", "provider": "provider[\"x/y/z\"].by[\"north\"]"}]}]}`))
		got := []string{p.Objects[0].OldProvider, p.Objects[0].Provider, p.Objects[1].Provider}
		if err != nil || !slices.Equal(got, []string{`provider.by["east"]`, `provider.by["west"]`, want}) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestAnAllocationHasTheRenamesOfItsOwnProvider(t *testing.T) {
	a := withProvider(t, "keys.by", "create").Objects[0].Allocation
	if a.Provider.Alias != "by" || !slices.Equal(a.ProviderRenames, []KeyRename{{"c", "d", "2"}}) {
		t.Errorf("got %+v", a)
	}
}
