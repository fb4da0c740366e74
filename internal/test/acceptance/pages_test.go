package acceptance

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// Each page shows an example and its result. That is result.hcl, the outputs of the first plan; or
// plan.txt, what a first plan that fails prints.
func TestPagesShowWhatTheirExamplesGive(t *testing.T) {
	t.Parallel()
	pages := []string{"reusable-module", "scenarios/unknown-members"}
	for _, kind := range []string{"resources", "guides"} {
		for _, folder := range must(os.ReadDir(filepath.Join(examples, kind))) {
			pages = append(pages, kind+"/"+folder.Name())
		}
	}
	for _, op := range ops.Catalogue() {
		if pages = append(pages, "functions/"+op.Name); op.Keyed() {
			pages = append(pages, "data-sources/stablekeys_"+op.Name)
		}
	}
	for _, page := range pages {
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
				if plannedOutput(t, plan, name, want); want.Type() == cty.String || strings.HasPrefix(page, "guides/") {
					continue
				}
				for key := range want.AsValueMap() {
					says(t, w.printed.String(), `["`+key+`"] will be created`)
				}
			}
			w.apply()
		})
	}
}

// The user makes the change that the example's comment gives, and leaves the check block where it is.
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

func TestReusableModulePassesItsOwnTests(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "reusable-module/subnets")
	var output strings.Builder
	w.ok(w.Test(t.Context(), &output))
	says(t, output.String(), "1 passed, 0 failed")
}

func TestReadmeShowsWhatItsExamplesGive(t *testing.T) {
	t.Parallel()
	blocks := regexp.MustCompile("(?s)```\\w+\n(.*?)```").FindAllStringSubmatch(read("../../../README.md"), -1)
	w := newWorkspace(t, blocks[0][1])
	w.refuses(blocks[1][1])

	const show = `output "blocks" { value = stablekeys_subnet_allocation.vpc.cidr_blocks }`
	w.write("main.tf", blocks[2][1]+show)
	plannedOutput(t, w.plan(), "blocks", hcltest.Value(t, `{ app = "10.0.0.0/24", db = "10.0.1.0/24" }`))
	w.apply()
	w.write("main.tf", strings.Replace(blocks[2][1], "app = 24,", "api = 24, app = 24,", 1)+show)
	plannedOutput(t, w.plan(), "blocks", hcltest.Value(t, `{ api = "10.0.2.0/24", app = "10.0.0.0/24", db = "10.0.1.0/24" }`))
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
