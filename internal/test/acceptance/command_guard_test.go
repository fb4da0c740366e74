//go:build slow

package acceptance

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
)

// The variables need the conversions that a plan's JSON lacks, and one of them is a secret.
var guardedVariables = block(`variable "names"`, "type = list(string)") +
	block(`variable "sizes"`, "type = set(object({ n = number, unit = optional(string, \"GiB\") })); default = [{ n = 2.5 }, { n = 1 }]") +
	block(`variable "replicas"`, "type = number") + block(`variable "token"`, "sensitive = true")

// Each row has the shell commands that turn to the state $S, which is own or other.
func TestTheGuardFailsEveryOtherState(t *testing.T) {
	t.Parallel()
	const init = "terraform init -reconfigure"
	for name, test := range map[string]struct{ backend, turn string }{
		"the local backend":               {"local", init + ` -backend-config="path=$S.tfstate"`},
		"workspaces":                      {"", init + ` && terraform workspace select -or-create "$S"`},
		"TF_DATA_DIR":                     {"local", `export TF_DATA_DIR=".terraform-$S" && ` + init + ` -backend-config="path=$S.tfstate"`},
		"the http backend":                {"http", init + ` -backend-config="address=$URL" -backend-config=username=ann -backend-config=password=hunter2`},
		"an address from the environment": {"http", `export TF_HTTP_ADDRESS=$URL && ` + init},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := open(t, t.TempDir())
			if test.backend != "" {
				w.write("backend.tf", block("terraform", block(`backend "`+test.backend+`"`, "")))
			}
			sh, setUp := newShell(w), map[string]string{}
			for state, names := range map[string]string{"own": `["x","y"]`, "other": `["y","x"]`} {
				b := &backend{}
				b.watch(func(int) {})
				server := httptest.NewServer(b)
				t.Cleanup(server.Close)
				setUp[state] = "export TF_CLI_ARGS=-no-color TF_VAR_replicas=03 TF_VAR_token=hunter2 TF_VAR_names='" + names + "'; S=" + state +
					"; URL=" + strings.Replace(server.URL, "//", "//ann:hunter2@", 1) + "; { " + test.turn + "; } >/dev/null 2>&1 || exit 9; "
			}
			w.write("main.tf", guardedVariables+res("a", "count = 2; triggers_replace = var.names[count.index]"))
			sh.run(setUp["other"]+"terraform apply -auto-approve", 0)
			sh.run(setUp["own"]+"terraform apply -auto-approve", 0)
			w.write("main.tf", guardedVariables+res("a", "for_each = toset(var.names); triggers_replace = each.key"))
			fixture.Says(t, sh.run(setUp["own"]+"stablekeys moves && terraform plan -out=plan && cat "+stateFile, 0), "!hunter2")

			for _, command := range []string{"plan", "apply -auto-approve", "destroy -auto-approve", "apply -auto-approve -refresh-only", "apply -auto-approve -target=terraform_data.a"} {
				refusal := sh.run(setUp["other"]+"terraform "+command, 1)
				says(t, refusal, "Delete it, and run stablekeys moves here")
				fixture.Says(t, refusal, "!hunter2")
			}

			const freshCheckout = "rm -rf .terraform .terraform-*; "
			sh.run(freshCheckout+"terraform init -backend=false && terraform validate", 0)
			says(t, sh.run(freshCheckout+setUp["own"]+"terraform plan && terraform apply plan", 0), "0 added, 0 changed, 0 destroyed")
		})
	}
}

func TestAFileOfTheLastReleaseStillHoldsAndIsAddedTo(t *testing.T) {
	t.Parallel()
	w := changed(t, res("a", twoByCount), res("a", twoByName))
	w.write(stateFile, "# Written by stablekeys moves.\n"+
		block(`output "stablekeys_workspace_guard"`, "value = null;"+block("precondition", `condition = terraform.workspace == "default"; error_message = "Delete it."`))+
		block("moved", `from = terraform_data.a[0]; to = terraform_data.a["x"]`))
	says(t, w.command(0, "moves"), "with 1 move")
	w.plans(twoMoves("a"), nil)
}
