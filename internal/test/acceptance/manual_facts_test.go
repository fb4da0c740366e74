package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// The tests of this file pin what the manual says of the engines themselves.

func TestADirectReferencePutsOffAReadAndALocalDoesNot(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `
		variable "sizes" { default = { app = 24 } }
		resource "stablekeys_subnet_allocation" "vpc" {
		  base_cidr_block = "10.0.0.0/16"
		  prefix_lengths  = var.sizes
		}
		locals { blocks = stablekeys_subnet_allocation.vpc.cidr_blocks }
		data "stablekeys_deep_merge" "direct" {
		  maps      = [stablekeys_subnet_allocation.vpc.cidr_blocks]
		  sensitive = false
		}
		data "stablekeys_deep_merge" "through_a_local" {
		  maps      = [local.blocks]
		  sensitive = false
		}
		resource "terraform_data" "direct" { triggers_replace = data.stablekeys_deep_merge.direct.result.app }
		resource "terraform_data" "through_a_local" { triggers_replace = data.stablekeys_deep_merge.through_a_local.result.app }`)
	w.ok(w.Apply(t.Context()))
	w.set(`sizes = { app = 24, db = 24 }`)
	w.plans(moved{}, actions{"direct": "replace"})
}

func TestTheNamesOnlyRecipeDoesNotCureADependsOn(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, read(examples, "scenarios/names-only/main.tf"))
	w.edit("main.tf", "  path ", "  depends_on = [terraform_data.database]\n  path ")
	w.refuses("Invalid for_each argument")
}

func TestTryTurnsACollisionIntoAPlanThatDestroys(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `
		variable "maps" { default = [{ a = 1 }, { b = 2 }] }
		locals { all = try(provider::stablekeys::safe_merge(var.maps), {}) }
		resource "terraform_data" "this" { for_each = local.all }`)
	w.ok(w.Apply(t.Context()))
	w.set(`maps = [{ a = 1 }, { b = 2, a = 3 }]`)
	w.plans(moved{}, actions{`this["a"]`: "delete", `this["b"]`: "delete"})
}

func TestTheEngineRefusesAChainOfMoves(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `resource "terraform_data" "this" { for_each = toset(["a", "b"]) }`)
	w.ok(w.Apply(t.Context()))
	w.write("main.tf", `
		resource "terraform_data" "this" { for_each = toset(["b", "c"]) }
		moved {
		  from = terraform_data.this["a"]
		  to   = terraform_data.this["b"]
		}
		moved {
		  from = terraform_data.this["b"]
		  to   = terraform_data.this["c"]
		}`)
	w.refuses("Moved object still exists")
}

func TestTerraform18FindsAValidationsFunctionThroughTheCaller(t *testing.T) {
	t.Parallel()
	w := open(t, t.TempDir())
	w.write("main.tf", `
		module "child" {
		  source = "./child"
		  names  = ["a"]
		}`)
	w.write("child/main.tf", engine.Versions+`
		variable "names" {
		  validation {
		    condition     = length(provider::stablekeys::flatten_map(var.names, "{name}")) > 0
		    error_message = "There must be a name."
		  }
		}`)
	w.init()
	w.plansUnless(!isOpenTofu && olderThan("1.9"), "There are no functions in namespace")
}

func TestWhatTheDecodersDoBeforeACall(t *testing.T) {
	t.Parallel()
	gives := map[string]struct{ call, want string }{
		"retyped_names":   {`yamldecode("[012345678901, 1.10, NO, 2030-01-02]")`, `[12345678901, 1.1, false, "2030-01-02T00:00:00Z"]`},
		"retyped_keys":    {`keys(yamldecode("{ 012345678901: a, NO: b }"))`, `["12345678901", "false"]`},
		"quoted_names":    {`yamldecode("['012345678901', '1.10', 'NO']")`, `["012345678901", "1.10", "NO"]`},
		"equal_keys":      {`yamldecode("{ a: 1, a: 2 }")`, `{ a = 2 }`},
		"no_document":     {`[yamldecode("---\n")]`, `[null]`},
		"sep_as_a_header": {`keys(csvdecode("sep=,\nname,zone\nweb,a\n")[0])`, `["", "sep="]`},
		"mac_line_ends":   {`csvdecode("name,zone\rweb,a\r")`, `[]`},
		"mended_ends":     {`csvdecode(replace("name\rweb\r\ndb\n", "/\r\n?/", "\n"))`, `[{ name = "web" }, { name = "db" }]`},
	}
	var config strings.Builder
	for name, row := range gives {
		fmt.Fprintf(&config, "output %q { value = %s }\n", name, row.call)
	}
	w := newWorkspace(t, config.String())
	plan := w.plan()
	for name, row := range gives {
		plannedOutput(t, plan, name, hcltest.Value(t, row.want))
	}

	// The files differ in where they fail, so that each has a message of its own.
	w.write("main.tf", `
		output "title" { value = csvdecode("Hosts\nname,zone\nweb,a\n") }
		output "padded_title" { value = csvdecode("Hosts,,\nname,zone,port\n") }
		output "sep" { value = csvdecode("sep=,\n\nname,zone,port\n") }
		output "mac_quotes" { value = csvdecode("name,zone\r\"web\",a\r") }
		output "mac_repeats" { value = csvdecode("name,zone,port\rweb,a,80\rdb,a,90\r") }`)
	w.refuses(
		"line 2: wrong number of fields",
		`duplicate column name ""`,
		"line 3: wrong number of fields",
		`bare " in non-quoted-field`,
		`duplicate column name "a"`,
	)
}

func TestSafeNamesKnowsNoCloudsOtherRules(t *testing.T) {
	t.Parallel()
	const names = `{ digit = "1st", hyphens = "key--vault", prefix = "internal-web" }`
	w := newWorkspace(t, `
		data "stablekeys_safe_names" "all" {
		  names      = `+names+`
		  max_length = 24
		}
		output "names" { value = data.stablekeys_safe_names.all.result }`)
	plannedOutput(t, w.plan(), "names", hcltest.Value(t, names))
}
