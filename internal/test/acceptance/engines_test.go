package acceptance

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
)

const unknownLeaf = `
	resource "terraform_data" "source" {}
	locals { vpcs = { hub = { web = terraform_data.source.id, db = null } } }
	resource "terraform_data" "this" { for_each = { for key, entry in local.result : key => entry if entry.subnet != null } }
`

func TestAnUnknownPutsOffADataSourceAndNotAFunction(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, unknownLeaf+`
		data "stablekeys_flatten_map" "all" {
		  input = local.vpcs
		  path  = "{vpc}.{subnet}"

		  sensitive = false
		}
		locals { result = data.stablekeys_flatten_map.all.result }`)
	w.refuses("Invalid for_each argument")

	// The filter needs more than known keys: the id must still be known not to be null.
	w.write("main.tf", unknownLeaf+`locals { result = provider::stablekeys::flatten_map(local.vpcs, "{vpc}.{subnet}") }`)
	w.change(actions{"source": "create", `this["hub/web"]`: "create"})
}

func TestValidateBlamesTheArgument(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `variable "later" {}
		data "stablekeys_flatten_map" "path" {
		  input = var.later
		  path  = "{vpc}.subnets"
		}
		data "stablekeys_subnet_pairs" "options" {
		  networks = var.later
		  key      = "{networks}"
		  omit     = ["subnets"]
		}
		data "stablekeys_role_lookup" "reference" {
		  requests   = var.later
		  roles      = null
		  references = { role = "{a" }
		}`)
	want := map[int]string{4: "does not end in a level", 8: `Did you mean "network"?`, 9: `Did you mean "subnet"?`, 13: "roles is null", 14: `references["role"]`}
	diagnostics := must(w.Validate(t.Context())).Diagnostics
	if len(diagnostics) != len(want) {
		t.Fatalf("got %+v", diagnostics)
	}
	for _, diagnostic := range diagnostics {
		if text, ok := want[diagnostic.Range.Start.Line]; ok {
			says(t, diagnostic.Detail, text)
		} else {
			t.Errorf("line %d is blamed for: %s", diagnostic.Range.Start.Line, diagnostic.Detail)
		}
	}
}

func TestAFunctionBlamesTheArgument(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `locals {
		  path    = provider::stablekeys::flatten_map({}, "{a}.b")
		  options = provider::stablekeys::mesh([], { key = "{form}" })
		  null    = provider::stablekeys::flatten_tree(null)
		}`)
	w.refuses(`Invalid value for "path" parameter: path "{a}.b" does not end in a level`,
		`Invalid value for "options" parameter: key "{form}" names the level "form"`, `"from" and "to". `, "must not be null")
}

func TestOpenTofuSkipsACallOnAnUnknownOfNoType(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `
		resource "terraform_data" "source" { input = "[]" }
		locals { later = jsondecode(terraform_data.source.output) }
		output "bare" { value = provider::stablekeys::unknown_paths(local.later) }
		output "wrapped" { value = provider::stablekeys::unknown_paths({ later = local.later }) }`)
	plan := w.plan()
	plannedOutput(t, plan, "wrapped", cty.ListVal([]cty.Value{cty.StringVal(`input["later"]`)}))
	if skipped := plan.OutputChanges["bare"].AfterUnknown == true; skipped != isOpenTofu {
		t.Errorf("the call was skipped: %t", skipped)
	}
}

func TestFunctionsNeedVersion18(t *testing.T) {
	t.Parallel()
	w := open(t, t.TempDir())
	w.ok(os.WriteFile(filepath.Join(w.WorkingDir(), "main.tf"), []byte(engine.Versions+`locals { all = provider::stablekeys::mesh([]) }`), 0o600))
	if err := w.Init(t.Context()); (err == nil) != hasFunctions() {
		t.Errorf("version %s: %v", engineVersion, err)
	}
}

func olderThan(release string) bool {
	return engineVersion.LessThan(version.Must(version.NewVersion(release)))
}

// plansUnless requires that the next plan fails with this text on an engine that is said to refuse it, and
// succeeds on any other.
func (w *workspace) plansUnless(refused bool, text string) {
	w.t.Helper()
	if refused {
		w.refuses(text)
	} else {
		w.plan()
	}
}

const oneName = `provider::stablekeys::flatten_map(["a"], "{name}")`

func TestOpenTofu19RefusesACallInParentheses(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `output "names" { value = (`+oneName+`) }`)
	w.plansUnless(isOpenTofu && olderThan("1.10"), "Call to unknown function")
}

func TestOpenTofuImportsOverACallOnlyThroughALocal(t *testing.T) {
	t.Parallel()
	const importOver = `
		resource "terraform_data" "this" { for_each = toset(["a"]) }
		import {
		  for_each = %s
		  to       = terraform_data.this[each.key]
		  id       = each.key
		}
	`
	w := newWorkspace(t, fmt.Sprintf(importOver, oneName))
	w.plansUnless(isOpenTofu, "Uninitialized function provider")

	w.write("main.tf", fmt.Sprintf(importOver, "local.names")+`locals { names = `+oneName+` }`)
	w.printed.Reset()
	w.plan()
	says(t, w.printed.String(), "1 to import")
}

func TestAProvidersForEachCannotUseACall(t *testing.T) {
	t.Parallel()
	if !isOpenTofu {
		t.Skip("only OpenTofu has for_each in a provider block")
	}
	w := newWorkspace(t, "")
	w.write("main.tf", `locals { names = `+oneName+` }
		provider "stablekeys" {
		  alias    = "each"
		  for_each = local.names
		}`)
	w.refuses("Provider function in static context")
}

const twoNumbers = `
	resource "stablekeys_number_allocation" "this" {
	  keys = ["a", "b"]
	  min  = 1
	  max  = 9
	  %s
	}
	output "numbers" { value = try(stablekeys_number_allocation.this.numbers, {}) }
`

// importedNumbers is the id of an allocation for twoNumbers that a new one would not make, and swapped is its value.
const importedNumbers = `"{\"a\":2,\"b\":1}"`

var swapped = cty.ObjectVal(map[string]cty.Value{"a": cty.NumberIntVal(2), "b": cty.NumberIntVal(1)})

func TestADisabledAllocationForgets(t *testing.T) {
	t.Parallel()
	if !isOpenTofu || olderThan("1.11") {
		t.Skip("enabled came in OpenTofu 1.11")
	}
	w := newWorkspace(t, "")
	for _, step := range []struct {
		setting string
		want    cty.Value
	}{
		{"pinned = { a = 2 }", swapped},
		{"lifecycle { enabled = true }", swapped},
		{"lifecycle { enabled = false }", cty.EmptyObjectVal},
		{"lifecycle { enabled = true }", cty.ObjectVal(map[string]cty.Value{"a": cty.NumberIntVal(1), "b": cty.NumberIntVal(2)})},
	} {
		w.write("main.tf", fmt.Sprintf(twoNumbers, step.setting))
		plannedOutput(t, w.plan(), "numbers", step.want)
		w.apply()
	}
}

func TestTerraform15ImportsOnlyALiteralID(t *testing.T) {
	t.Parallel()
	config := func(id string) string {
		return fmt.Sprintf(twoNumbers, "") + "import {\nto = stablekeys_number_allocation.this\nid = " + id + "\n}"
	}
	w := newWorkspace(t, config(importedNumbers))
	plannedOutput(t, w.plan(), "numbers", swapped)

	w.write("main.tf", config("jsonencode({ a = 2, b = 1 })"))
	w.plansUnless(olderThan("1.6"), "Function calls not allowed")
}

func TestOldTerraformRoundsAHugeNumber(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `
		data "stablekeys_flatten_map" "ids" {
		  input = { number = [18446744073709551616], text = ["18446744073709551616"] }
		  path  = "{kind}.{id:.}"
		}
		output "keys" { value = join(" ", keys(data.stablekeys_flatten_map.ids.result)) }`)
	want := "number/18446744073709551616 text/18446744073709551616"
	if !isOpenTofu && olderThan("1.9") {
		want = "number/18446744073709550000 text/18446744073709551616"
	}
	plannedOutput(t, w.plan(), "keys", cty.StringVal(want))
}

func TestOpenTofusConsoleCannotPlan(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `resource "terraform_data" "this" { input = length(`+oneName+`) }`)
	console := exec.CommandContext(t.Context(), enginePath, "console", "-plan")
	console.Dir, console.Stdin = w.WorkingDir(), strings.NewReader(`"input: ${terraform_data.this.input}"`)
	output, err := console.CombinedOutput()
	if isOpenTofu {
		says(t, string(output), "flag provided but not defined: -plan")
		return
	}
	w.ok(err)
	says(t, string(output), `"input: 1"`)
}

func TestAMockedDataSourceGivesNull(t *testing.T) {
	t.Parallel()
	if olderThan("1.7") {
		t.Skip("mock_provider came in 1.7")
	}
	w := newWorkspace(t, `
		data "stablekeys_mesh" "this" {
		  nodes     = ["a", "b"]
		  sensitive = false
		}`)
	w.write("mocked.tftest.hcl", `
		mock_provider "stablekeys" {}
		run "mocked" {
		  assert {
		    condition     = data.stablekeys_mesh.this.result == null
		    error_message = "The result is not null."
		  }
		}`)
	var output strings.Builder
	w.ok(w.Test(t.Context(), &output))
	says(t, output.String(), "1 passed, 0 failed")
}

// The steps that PUBLISHING.md gives to early users.
func TestStateFollowsANewNamespace(t *testing.T) {
	t.Parallel()
	const published = "published/stablekeys"
	installed := filepath.Dir(os.Getenv("TF_CLI_CONFIG_FILE"))
	w := newWorkspace(t, fmt.Sprintf(twoNumbers, "pinned = { a = 2 }"))
	w.plan()
	w.apply()
	w.write("main.tf", fmt.Sprintf(twoNumbers, ""))
	w.plan()
	w.apply()

	// This mirror has the provider under its new address alone, as after make uninstall.
	dir := t.TempDir()
	env, err := engine.Mirror(dir)
	w.ok(err)
	w.ok(engine.Add(dir, published, engine.Program(installed)))
	w.ok(w.SetEnv(env))
	w.write("versions.tf", strings.Replace(engine.Versions, engine.Source, published, 1))
	if w.Init(t.Context()) == nil {
		t.Fatal("init did not look for the provider that the state names")
	}

	replace := exec.CommandContext(t.Context(), enginePath, "state", "replace-provider", "-auto-approve", engine.Source, published)
	replace.Dir = w.WorkingDir()
	if output, err := replace.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	w.init()
	w.printed.Reset()
	plannedOutput(t, w.plan(), "numbers", swapped)
	says(t, w.printed.String(), "No changes.")
}
