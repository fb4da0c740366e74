package acceptance

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

const repository = "../../.."

// edit makes the change that a guide describes in words.
func (w *workspace) edit(file, from, to string) {
	w.t.Helper()
	text := read(w.WorkingDir(), file)
	if !strings.Contains(text, from) {
		w.t.Fatalf("%s does not hold %s", file, from)
	}
	w.write(file, strings.Replace(text, from, to, 1))
}

// excerpt gives the lines that the manual quotes from an output.
func excerpt(file string) []string { return strings.Split(read(examples, file), "\n") }

// A page includes an example from a file that some test runs. A page that has code of its own needs a test that
// reads the page.
func TestEveryExampleInTheManualHasATest(t *testing.T) {
	var tests strings.Builder
	for _, file := range must(filepath.Glob("*_test.go")) {
		tests.WriteString(read(file))
	}
	named := func(name string) bool { return strings.Contains(tests.String(), name+`"`) }
	included := regexp.MustCompile(`"examples/([^"%]+)"`)
	pages := must(filepath.Glob(repository + "/templates/*/*.tmpl"))
	for _, page := range append(pages, repository+"/templates/index.md.tmpl") {
		text := read(page)
		if strings.Contains(text, "```terraform") && !named(filepath.Base(page)) {
			t.Errorf("%s has an example of its own, and no test reads it", page)
		}
		for _, match := range included.FindAllStringSubmatch(text, -1) {
			file, folder := match[1], path.Dir(match[1])
			switch {
			case folder == "recipes", slices.Contains(pagesWithResults(), folder):
			case named(file), named(folder), named(strings.TrimPrefix(folder, "scenarios/")):
			default:
				t.Errorf("%s shows %s, which no test runs", page, file)
			}
		}
	}
}

func TestTheReadmeShowsTheIndexsExamples(t *testing.T) {
	var shown, want []string
	for _, block := range regexp.MustCompile("(?s)```hcl\n(.*?)```").FindAllStringSubmatch(read(repository, "README.md"), -1) {
		shown = append(shown, block[1])
	}
	for _, file := range []string{"guides/front-page/main.tf", "guides/front-page/result.hcl", "provider/provider.tf"} {
		want = append(want, read(examples, file))
	}
	if !slices.Equal(shown, want) {
		t.Errorf("the README shows\n%s\nwant\n%s", shown, want)
	}
}

func TestTheFrontPagesLoopGivesWhatItsCallGives(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, read(examples, "guides/front-page/main.tf")+`output "same" { value = local.by_hand == local.subnets }`)
	plannedOutput(t, w.plan(), "same", cty.True)
}

func TestGettingStarted(t *testing.T) {
	t.Parallel()
	w := open(t, t.TempDir())
	w.write("network/main.tf", read(examples, "getting-started/network/main.tf"))
	w.write("main.tf", read(examples, "getting-started/main.tf"))
	w.init()
	w.plan()
	says(t, w.printed.String(), excerpt("getting-started/first-plan.txt")...)
	w.apply()

	const subnets, misspelt = "subnets = { app = 2, web = 0, db = 1 }", "{vpc}.subnet.{subnet}"
	says(t, read(repository, "templates/guides/getting-started.md.tmpl"), subnets, misspelt)
	w.edit("main.tf", "subnets = { web = 0, db = 1 }", subnets)
	w.printed.Reset()
	w.plan()
	says(t, w.printed.String(), excerpt("getting-started/second-plan.txt")...)

	w.edit("main.tf", "{vpc}.subnets.{subnet}", misspelt)
	w.refuses(excerpt("getting-started/misspelt.txt")...)
}

func TestTheIndexsRenameKeepsABlock(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `
		resource "stablekeys_subnet_allocation" "vpc" {
		  base_cidr_block = "10.0.0.0/16"
		  prefix_lengths  = { "shop/web" = 24 }
		}
		output "blocks" { value = stablekeys_subnet_allocation.vpc.cidr_blocks }`)
	w.ok(w.Apply(t.Context()))
	w.edit("main.tf", "shop/web", "store/web")
	w.write("renamed.tf", read(examples, "provider/renamed.tf"))
	plannedOutput(t, w.plan(), "blocks", hcltest.Value(t, `{ "store/web" = "10.0.0.0/24" }`))
}

// The example's caller passes an unknown and a secret.
func TestTheOrganisationRefusesInTheProvidersWords(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "organisation")
	w.edit("main.tf", `parent = "engineering"`, `parent = "enginering"`)
	w.edit("main.tf", `pager_key = var`, `groups = ["staff"], pager_key = var`)
	w.refuses("Invalid value for variable", `Did you mean "engineering"?`, "circle")
	if printed := w.printed.String(); strings.Contains(printed, "example-") || strings.Contains(printed, "Invalid function argument") {
		t.Errorf("want only the validations' messages, and no secret:\n%s", printed)
	}
}
