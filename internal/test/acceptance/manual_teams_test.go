//go:build slow

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	yamlv3 "gopkg.in/yaml.v3"
)

func TestShippingMovesInAModule(t *testing.T) {
	t.Parallel()
	module := open(t, t.TempDir())
	module.write("main.tf", read(examples, "module-authors/v1/main.tf"))
	module.write("example/main.tf", read(examples, "module-authors/example/main.tf"))
	author := newShell(open(t, filepath.Join(module.WorkingDir(), "example")))
	author.run("terraform init && terraform apply -auto-approve", 0)
	// The engine takes a module at an absolute path for one that it has downloaded.
	callers := map[[2]string]*workspace{}
	for _, names := range [][2]string{{"jobs", "mail"}, {"audit", "billing"}} {
		callers[names] = newWorkspace(t, block(`module "q"`, fmt.Sprintf("source = %q; names = [%q, %q]", module.WorkingDir(), names[0], names[1])))
		callers[names].ok(callers[names].Apply(t.Context()))
	}

	module.write("main.tf", read(examples, "module-authors/v2/main.tf"))
	says(t, author.run("stablekeys moves", 0), "Wrote ../moved.tf and moved_this_state.tf")
	for names, w := range callers {
		newShell(w).run("terraform init -upgrade && stablekeys moves", 0)
		want := moved{}
		for i, name := range names {
			want[fmt.Sprintf("module.q.queue[%d]", i)] = fmt.Sprintf("module.q.queue[%q]", name)
			want[fmt.Sprintf("module.q.alarm[%q]", name)] = fmt.Sprintf("module.q.depth_alarm[%q]", name)
		}
		w.plans(want, nil)
		w.apply()
		w.remove(stateFile)
		w.plans(moved{}, nil)
	}
	if shipped := read(module.WorkingDir(), "moved.tf"); shipped != read(examples, "module-authors/v2/moved.tf") {
		t.Errorf("the module ships\n%s", shipped)
	}
}

func TestOnePullRequestForThreeEnvironments(t *testing.T) {
	t.Parallel()
	w := open(t, t.TempDir())
	sh := newShell(w)
	w.write("main.tf", read(examples, "teams/before/main.tf"))
	for env, users := range map[string]string{"dev": `["ann", "bob"]`, "staging": `["bob", "ann"]`, "prod": `["cy"]`} {
		w.write(env+".tfbackend", fmt.Sprintf(`path = "%s.tfstate"`, env))
		w.write(env+".tfvars", "users = "+users)
		sh.run(strings.ReplaceAll("terraform init -reconfigure -backend-config=@.tfbackend && terraform apply -auto-approve -var-file=@.tfvars", "@", env), 0)
	}
	w.write("main.tf", read(examples, "teams/after/main.tf"))

	var workflow struct {
		Jobs struct {
			Check struct{ Steps []struct{ Run string } }
		}
	}
	w.ok(yamlv3.Unmarshal([]byte(read(examples, "teams/workflow.yml")), &workflow))
	steps := workflow.Jobs.Check.Steps[2:]
	// job runs the steps as GitHub does, and gives the comment that they post.
	job := func(status int) string {
		sh.run("set -e\n"+steps[0].Run, 0)
		sh.run(steps[1].Run, status)
		return sh.run(`gh() { [ "$1 $2 $3 $4" = "pr comment 7 --body-file" ] && cat "$5"; }; PR=7; `+steps[2].Run, 0)
	}
	says(t, job(2), "5 findings in 3 plans", "` prod.plan `", `terraform_data.user[0]`, "stablekeys moves")
	says(t, sh.run("set -e\n"+read(examples, "teams/moves.sh"), 0), "Wrote moves/dev.tf", "Wrote moves/staging.tf", "Wrote moves/prod.tf")
	says(t, job(0), "0 findings in 3 plans")

	// The folder is set up for prod.
	says(t, sh.run("terraform apply prod.plan", 0), "0 added, 0 changed, 0 destroyed")
	w.ok(os.Rename(filepath.Join(w.WorkingDir(), "moves/staging.tf"), filepath.Join(w.WorkingDir(), stateFile)))
	says(t, sh.run("terraform plan -no-color -var-file=prod.tfvars", 1), `the local backend with path "staging.tfstate"`)
}
