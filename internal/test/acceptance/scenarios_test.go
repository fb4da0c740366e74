package acceptance

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/compare"
	"github.com/hashicorp/terraform-plugin-testing/config"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/statecheck"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
)

// scenario runs steps on an example. After each apply, terraform-plugin-testing requires an empty plan.
func scenario(t *testing.T, name string, steps ...resource.TestStep) {
	t.Helper()
	t.Parallel()
	text := strings.ReplaceAll(exampleConfig(name), `"../../modules/`, `"`+filepath.ToSlash(must(filepath.Abs(examples)))+"/modules/")
	if needs(t, text); !strings.Contains(text, "required_providers") {
		text += engine.Versions
	}
	file := filepath.Join(t.TempDir(), "main.tf")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	for i := range steps {
		steps[i].ConfigFile = config.StaticFile(file)
	}
	// The library cannot read a final state that has for_each instances or modules, so a last step removes them.
	steps = append(steps, resource.TestStep{ConfigFile: config.StaticFile(examples + "/provider/provider.tf")})
	// It installs a step's modules only if the step has a file and providers of its own.
	for i := range steps {
		steps[i].ProtoV6ProviderFactories = map[string]func() (tfprotov6.ProviderServer, error){
			"stablekeys": func() (tfprotov6.ProviderServer, error) { return provider.New("test"), nil },
		}
	}
	resource.UnitTest(t, resource.TestCase{Steps: steps})
}

// creates checks that all a plan does to a resource is to create the instances with these keys.
type creates struct {
	name string
	keys []string
}

func (c creates) CheckPlan(_ context.Context, req plancheck.CheckPlanRequest, resp *plancheck.CheckPlanResponse) {
	got, want := actionsOf(req.Plan), actions{}
	maps.DeleteFunc(got, func(address, _ string) bool { return !strings.HasPrefix(address, c.name+"[") })
	for _, key := range c.keys {
		want[fmt.Sprintf("%s[%q]", c.name, key)] = "create"
	}
	if !maps.Equal(got, want) {
		resp.Error = fmt.Errorf("the plan does %v, want %v", got, want)
	}
}

func planned(name, keys string, more ...plancheck.PlanCheck) resource.ConfigPlanChecks {
	return resource.ConfigPlanChecks{PreApply: append(more, creates{name, strings.Fields(keys)})}
}

var input = tfjsonpath.New("input")

func holds(instance string, path tfjsonpath.Path, want knownvalue.Check) statecheck.StateCheck {
	return statecheck.ExpectKnownValue("terraform_data."+instance, path, want)
}

func texts(all ...string) knownvalue.Check {
	var checks []knownvalue.Check
	for _, text := range all {
		checks = append(checks, knownvalue.StringExact(text))
	}
	return knownvalue.ListExact(checks)
}

func TestSecretsPerEnvironment(t *testing.T) {
	scenario(t, "scenarios/secrets-per-environment", resource.TestStep{
		ConfigPlanChecks: planned("secret", "dev/dsn dev/token live/dsn live/token",
			plancheck.ExpectUnknownValue(`terraform_data.secret["dev/dsn"]`, input),
			plancheck.ExpectSensitiveValue(`terraform_data.secret["dev/token"]`, input)),
		ConfigStateChecks: []statecheck.StateCheck{
			holds(`secret["live/token"]`, input, knownvalue.StringExact("example-token-live")),
			holds(`secret["live/dsn"]`, input, knownvalue.StringRegexp(regexp.MustCompile(`^example-dsn-.+`))),
		},
	})
}

func TestRolesByPrivilege(t *testing.T) {
	login := config.ObjectVariable(map[string]config.Variable{"schema": config.StringVariable("slaes"), "privileges": config.StringVariable("r")})
	scenario(t, "scenarios/roles-by-privilege", resource.TestStep{
		ConfigVariables: config.Variables{"logins": config.MapVariable(map[string]config.Variable{"reports": login})},
		ExpectError:     regexp.MustCompile(strings.ReplaceAll(`Did you mean "sales"\? The choices are "sales" and "stock"`, " ", `\s+`)),
	}, resource.TestStep{
		ConfigPlanChecks:  planned("login", "loader reports", plancheck.ExpectUnknownValue(`terraform_data.login["loader"]`, input.AtMapKey("role_id"))),
		ConfigStateChecks: []statecheck.StateCheck{holds(`login["loader"]`, input.AtMapKey("role"), knownvalue.StringExact("stock_rwx"))},
	})
}

func TestLoginsAreCreatedAfterTheirRoles(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "scenarios/roles-by-privilege")
	w.plan()
	w.apply()
	_, afterRole, _ := strings.Cut(w.printed.String(), `module.writer["stock"].terraform_data.role: Creation complete`)
	says(t, afterRole, `terraform_data.login["loader"]: Creating`)
}

func TestSubnetsFromModules(t *testing.T) {
	workloads := map[string]config.Variable{
		"api": config.StringVariable("10.2.0.0/16"), "hub": config.StringVariable("10.0.0.0/16"), "shop": config.StringVariable("10.1.0.0/16"),
	}
	scenario(t, "scenarios/subnets-from-modules", resource.TestStep{
		ConfigPlanChecks: planned("subnet", "hub/app hub/db shop/app shop/db",
			plancheck.ExpectUnknownValue(`terraform_data.subnet["hub/db"]`, input.AtMapKey("vpc_id"))),
		ConfigStateChecks: []statecheck.StateCheck{
			holds(`subnet["shop/db"]`, input.AtMapKey("cidr_block"), knownvalue.StringExact("10.1.1.0/24")),
			statecheck.CompareValuePairs(`terraform_data.subnet["shop/db"]`, input.AtMapKey("vpc_id"), `terraform_data.vpc["shop"]`, tfjsonpath.New("id"), compare.ValuesSame()),
		},
	}, resource.TestStep{
		ConfigVariables:  config.Variables{"workloads": config.MapVariable(workloads)},
		ConfigPlanChecks: planned("subnet", "api/app api/db"),
	})
}

func TestFirewallSources(t *testing.T) {
	scenario(t, "scenarios/firewall-sources", resource.TestStep{
		ConfigPlanChecks: planned("rule", "orders reports", plancheck.ExpectUnknownValue(`terraform_data.rule["orders"]`, input.AtSliceIndex(2))),
		ConfigStateChecks: []statecheck.StateCheck{
			holds(`rule["orders"]`, input, texts("10.0.0.11", "10.0.0.12", "10.0.1.11")),
			holds(`rule["reports"]`, input, texts("10.0.0.12", "10.0.1.11")),
		},
	})
}

func TestUsersOfGroups(t *testing.T) {
	scenario(t, "scenarios/users-of-groups", resource.TestStep{
		ConfigPlanChecks:  planned("user", "ada bo", plancheck.ExpectUnknownValue(`terraform_data.user["ada"]`, input.AtMapKey("group_ids").AtSliceIndex(1))),
		ConfigStateChecks: []statecheck.StateCheck{holds(`user["ada"]`, input.AtMapKey("groups"), texts("analysts", "oncall"))},
	})
}

func TestNamesOnly(t *testing.T) {
	scenario(t, "scenarios/names-only", resource.TestStep{
		ConfigPlanChecks:  planned("secret", "dev/dsn dev/token", plancheck.ExpectUnknownValue(`terraform_data.secret["dev/dsn"]`, input)),
		ConfigStateChecks: []statecheck.StateCheck{holds(`secret["dev/token"]`, input, knownvalue.StringExact("example-token-dev"))},
	})
}

// The pages of these data sources say that a module's outputs can stand in for their examples' locals.
func TestDataSourcesTakeModuleOutputs(t *testing.T) {
	t.Parallel()
	const module = `
		module "addresses" {
		  source          = "../../modules/addresses"
		  for_each        = { edge = "10.7.0.0/16" }
		  base_cidr_block = each.value
		}`
	for name, local := range map[string]string{"flatten_map": "workloads", "subnet_pairs": "networks"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := exampleWorkspace(t, "data-sources/stablekeys_"+name)
			w.write("module.tf", module)
			w.write("override.tf", "locals { "+local+" = module.addresses }")
			w.init()
			w.change(actions{`subnet["edge/app"]`: "create", `subnet["edge/db"]`: "create"})
		})
	}
}
