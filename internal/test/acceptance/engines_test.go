package acceptance

import (
	"os"
	"path/filepath"
	"testing"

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
