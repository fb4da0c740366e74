package acceptance

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

var imports = map[string]struct {
	// live is what the team has before it adopts the allocation, and variables the example's settings to match.
	live, variables string
	dropping        string
}{
	subnets.resource: {
		live: `resource "terraform_data" "subnet" {
		  for_each         = { "app/a" = "10.0.8.0/24", "db/a" = "10.0.3.0/26" }
		  triggers_replace = each.value
		}`,
		variables: `subnets = { "app/a" = 24, "db/a" = 26 }`, dropping: `subnets = { "app/a" = 24 }`,
	},
	numbers.resource: {
		live: `resource "terraform_data" "rule" {
		  for_each         = { ssh = 200, https = 300, deny-rest = 4000 }
		  triggers_replace = each.value
		}`,
		dropping: `rules = ["ssh"]`,
	},
}

// adopting gives the resource's example, with a state that has its instances and no allocation.
func (k kind) adopting(t *testing.T) *workspace {
	w := exampleWorkspace(t, "resources/"+k.resource)
	example := read(w.WorkingDir(), "resource.tf")
	w.write("resource.tf", imports[k.resource].live)
	w.plan()
	w.ok(w.tryApply())
	w.write("resource.tf", example)
	w.set(imports[k.resource].variables)
	return w
}

func TestImportByCommand(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind) {
		w := k.adopting(t)
		command := regexp.MustCompile(`terraform import (\S+) '(.*)'`).FindStringSubmatch(read(w.WorkingDir(), "import.sh"))
		if err := w.Import(t.Context(), command[1], "{a:1}"); err == nil {
			t.Fatal("a malformed id was imported")
		} else {
			says(t, err.Error(), "the import id is not a JSON object")
		}
		w.ok(w.Import(t.Context(), command[1], command[2]))
		w.set(imports[k.resource].dropping)
		w.refuses("the configuration would drop it")
		w.set(imports[k.resource].variables)
		w.change(actions{})
	})
}

func TestImportByBlock(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind) {
		w := k.adopting(t)
		w.write("import.tf", read(w.WorkingDir(), "import.hcl"))
		if k.resource == subnets.resource {
			w.set(`subnets = { "app/a" = 25, "db/a" = 26 }`)
			w.refuses(`the import gave "app/a" 10.0.8.0/24, and the configuration would change it to 10.0.8.0/25`)
		} else {
			w.set(`rules = ["https", "ssh", "deny-rest"]`)
			w.refuses(`"https" comes before "ssh" in keys, but their numbers are 300 and 200`)
		}
		w.set(imports[k.resource].variables)
		w.change(actions{})
	})
}

// Each folder holds a state that a release wrote, and its configuration. They never change.
func TestReleasedStatesOpenWhole(t *testing.T) {
	t.Parallel()
	folders := must(filepath.Glob("testdata/states/*"))
	if len(folders) < len(kinds) {
		t.Fatalf("want a state of each resource, got %v", folders)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			w := open(t, t.TempDir())
			w.ok(os.CopyFS(w.WorkingDir(), os.DirFS(folder)))
			w.ok(os.Rename(filepath.Join(w.WorkingDir(), "state.json"), filepath.Join(w.WorkingDir(), "terraform.tfstate")))
			w.init()
			// The configuration's outputs cover every attribute, so an empty plan shows that none was lost.
			if changes, err := w.Plan(t.Context()); err != nil || changes {
				t.Fatalf("the plan is not empty: %v", err)
			}
		})
	}
}
