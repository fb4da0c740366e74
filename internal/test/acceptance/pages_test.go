package acceptance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

// pagesWithResults lists the examples that the manual shows with what they give.
func pagesWithResults() []string {
	pages := []string{"reusable-module", "organisation", "scenarios/unknown-members"}
	for _, kind := range []string{"resources", "guides"} {
		for _, folder := range must(os.ReadDir(filepath.Join(examples, kind))) {
			pages = append(pages, kind+"/"+folder.Name())
		}
	}
	for _, op := range ops.Catalogue() {
		pages = append(pages, "functions/"+op.Name)
		if op.Keyed() {
			pages = append(pages, "data-sources/stablekeys_"+op.Name)
		}
	}
	return pages
}

// Each page shows an example and its result. That is result.hcl, the outputs of the first plan; or
// plan.txt, what a first plan that fails prints.
func TestPagesShowWhatTheirExamplesGive(t *testing.T) {
	t.Parallel()
	for _, page := range pagesWithResults() {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			w := exampleWorkspace(t, page)
			if printed, err := os.ReadFile(filepath.Join(examples, page, "plan.txt")); err == nil {
				w.refuses(strings.Split(string(printed), "\n")...)
				return
			}
			file, diags := hclsyntax.ParseConfig([]byte(read(examples, page, "result.hcl")), "result.hcl", hcl.InitialPos)
			outputs, _ := file.Body.JustAttributes()
			if diags.HasErrors() || len(outputs) == 0 {
				t.Fatalf("result.hcl has no outputs: %s", diags)
			}
			plan := w.plan()
			for name, output := range outputs {
				want, _ := output.Expr.Value(nil)
				plannedOutput(t, plan, name, want)
				if want.Type().IsObjectType() && strings.Contains(exampleConfig(page), "for_each") {
					for key := range want.AsValueMap() {
						says(t, w.printed.String(), `["`+key+`"] will be created`)
					}
				}
			}
			if len(plan.ResourceChanges) > 0 {
				w.apply()
			}
			if strings.Contains(w.printed.String(), "example-") {
				t.Errorf("a secret was printed:\n%s", &w.printed)
			}
		})
	}
}

// The user makes the change that the guide gives, and leaves the check block where it is.
func TestTheCureForUnknownMembersWorks(t *testing.T) {
	t.Parallel()
	config := read(examples, "scenarios/unknown-members/main.tf")
	w := newWorkspace(t, strings.Replace(config, "members = group.output", "members = var.members[name]", 1))
	w.change(actions{`group["analysts"]`: "create", `group["oncall"]`: "create", `user["ada"]`: "create", `user["bo"]`: "create"})
	if strings.Contains(w.printed.String(), "The keys wait for") {
		t.Errorf("the check still fails:\n%s", &w.printed)
	}
}

func TestRecipesGiveWhatTheirHCLGives(t *testing.T) {
	t.Parallel()
	for _, file := range must(filepath.Glob(examples + "/recipes/*.tf")) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, read(file)+`
				output "same_keys" { value = length(local.by_hand) > 0 && join(" ", keys(local.by_hand)) == join(" ", keys(local.with_stablekeys)) }
				output "same" { value = jsonencode(local.by_hand) == jsonencode(local.with_stablekeys) }`)
			plannedOutput(t, w.plan(), "same_keys", cty.True)
			w.ok(w.tryApply())
			if same := must(w.Output(t.Context()))["same"].Value; string(same) != "true" {
				t.Errorf("the two results differ")
			}
		})
	}
}

func TestModulesPassTheirOwnTests(t *testing.T) {
	t.Parallel()
	for module, want := range map[string]string{
		"reusable-module/subnets":   "1 passed, 0 failed",
		"organisation/organisation": "3 passed, 0 failed",
	} {
		t.Run(module, func(t *testing.T) {
			t.Parallel()
			w := exampleWorkspace(t, module)
			var output strings.Builder
			if err := w.Test(t.Context(), &output); err != nil {
				t.Fatalf("%v\n%s", err, &output)
			}
			says(t, output.String(), want)
		})
	}
}

// The recipe fails closed: a rule whose ports are left out or misspelt opens nothing.
func TestTheFirewallRecipeFailsClosed(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, read(examples, "recipes/firewall-rules.tf")+`output "rules" { value = local.with_stablekeys }`)
	w.set(`rules = { ssh = { ports = [22], cidr = ["10.8.0.0/16"] } }`)
	w.refuses(`Did you mean "cidrs"?`)
	w.set(`rules = { ssh = { groups = ["bastion"] } }`)
	w.refuses(`input["ssh"] has no attribute "ports"`)
}

func TestHostsStayWhenAZoneIsAdded(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "guides/hosts-over-zones")
	w.change(actions{`host["db-1"]`: "create", `host["db-2"]`: "create", `host["db-3"]`: "create"})
	w.set(`
		hosts   = ["db-0", "db-1", "db-2", "db-3"]
		subnets = { a = "10.0.0.0/24", b = "10.0.1.0/24", c = "10.0.2.0/24" }`)
	w.change(actions{`host["db-0"]`: "create"})
}
