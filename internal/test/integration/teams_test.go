//go:build real

package integration

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
)

const (
	usersByCount = `
		variable "users" { type = list(string) }
		resource "terraform_data" "user" {
		  count            = length(var.users)
		  triggers_replace = var.users[count.index]
		}
		resource "terraform_data" "group" {
		  for_each         = toset(var.users)
		  triggers_replace = "group-${each.key}"
		}`
	usersByName = `
		variable "users" { type = list(string) }
		resource "terraform_data" "user" {
		  for_each         = toset(var.users)
		  triggers_replace = each.key
		}
		resource "terraform_data" "team" {
		  for_each         = toset(var.users)
		  triggers_replace = "group-${each.key}"
		}`
	nothingLost = "0 to add, 0 to change, 0 to destroy"
)

// The states have the same variables, so only the backend's record tells them apart.
func TestTheGuardOnS3(t *testing.T) {
	t.Parallel()
	env := onMoto(t)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPut, env["AWS_ENDPOINT_URL"]+"/states", nil)
	ok(t, err)
	response, err := http.DefaultClient.Do(request)
	ok(t, err)
	ok(t, response.Body.Close())

	w := copyOf(t, fixture.Folder(t, fixture.Files{"main.tf": usersByCount, "terraform.tfvars": `users = ["ann", "bob"]`}), env)
	w.write("backend.tf", fmt.Sprintf(`terraform {
		backend "s3" {
		  bucket                      = "states"
		  region                      = "us-east-1"
		  endpoints                   = { s3 = %q }
		  use_path_style              = true
		  skip_credentials_validation = true
		  skip_metadata_api_check     = true
		  skip_requesting_account_id  = true
		}
		}`, env["AWS_ENDPOINT_URL"]))
	freshCheckout := func(key string) {
		ok(t, os.RemoveAll(filepath.Join(w.dir, ".terraform")))
		w.run("init", "-backend-config=key="+key, "-backend-config=access_key=made-up", "-backend-config=secret_key=hunter2")
	}
	for _, key := range []string{"other", "own"} {
		freshCheckout(key)
		w.run("apply", "-auto-approve")
	}
	w.write("main.tf", usersByName)
	fixture.Says(t, w.moves().text+read(t, filepath.Join(w.dir, "moved_this_state.tf")), "!hunter2", "!made-up")

	mistyped := w
	mistyped.env = append([]string{"TF_WORKSPACE=prdo"}, w.env...)
	_, err = mistyped.exec(commandPath, "check", "--engine", enginePath)
	fixture.Says(t, fmt.Sprint(err), `no workspace "prdo"`)
	fixture.Says(t, w.run("workspace", "list"), "!prdo")

	freshCheckout("other")
	for _, command := range []string{"plan", "apply -auto-approve", "destroy -auto-approve", "plan -target=terraform_data.team"} {
		w.refuses(`the s3 backend with bucket "states" and key "own"`, strings.Fields(command)...)
	}
	freshCheckout("own")
	says(t, w.run("plan"), nothingLost)
}

func TestTerragruntUnits(t *testing.T) {
	t.Parallel()
	const root = `
		remote_state {
		  backend  = "local"
		  generate = { path = "backend.tf", if_exists = "overwrite" }
		  config   = { path = "${get_parent_terragrunt_dir()}/${path_relative_to_include()}.tfstate" }
		}`
	const include = `include { path = find_in_parent_folders("root.hcl") }` + "\n"
	for name, test := range map[string]struct{ unit, module string }{
		"a local source": {module: "module/main.tf", unit: `
			terraform {
			  source = "../module"
			  extra_arguments "ci" {
			    commands  = ["plan"]
			    arguments = ["-out=tfplan"]
			  }
			  after_hook "noisy" {
			    commands = ["plan"]
			    execute  = ["echo", "A hook has run."]
			  }
			}
			inputs = { users = ["ann", "bob"] }`},
		"no source": {module: "unit/main.tf", unit: `inputs = { users = ["ann", "bob"] }`},
		"a dependency": {module: "module/main.tf", unit: `
			terraform { source = "../module" }
			dependency "people" { config_path = "../people" }
			inputs = { users = dependency.people.outputs.users }`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			top := copyOf(t, fixture.Folder(t, fixture.Files{
				"root.hcl": root, test.module: usersByCount, "unit/terragrunt.hcl": include + test.unit,
				"people/terragrunt.hcl": include, "people/main.tf": `output "users" { value = ["ann", "bob"] }`,
			}), map[string]string{"TG_TF_PATH": enginePath, "TG_NON_INTERACTIVE": "true"})
			run := func(folder, program string, args ...string) string {
				w := top
				w.dir = filepath.Join(top.dir, folder)
				printed, err := w.exec(program, args...)
				return fmt.Sprint(printed, "error: ", err)
			}
			const succeeds = "error: <nil>"
			says(t, run("people", "terragrunt", "apply", "-auto-approve"), succeeds)
			says(t, run("unit", "terragrunt", "apply", "-auto-approve"), succeeds)
			top.write(test.module, usersByName)

			says(t, run("unit", commandPath, "check"), "exit status 2")
			fixture.Says(t, run("unit", commandPath, "moves"), "Wrote moved_this_state.tf, with 4 moves", "Next: terragrunt apply", "!A hook", succeeds)
			ok(t, os.RemoveAll(filepath.Join(top.dir, "unit", ".terragrunt-cache")))
			saved := filepath.Join(top.dir, "saved")
			says(t, run("unit", "terragrunt", "run", "--", "plan", "-out="+saved), nothingLost)
			says(t, run("unit", commandPath, "check", "--plan", saved), succeeds)
			says(t, run("unit", commandPath, "check"), succeeds)
		})
	}
}
