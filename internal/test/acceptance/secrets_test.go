package acceptance

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestSecretRecipesPrintNoSecret(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"secrets-per-environment", "keys-only", "all-hidden", "names-only", "sensitive-result"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := exampleWorkspace(t, "scenarios/"+name)
			w.plan()
			w.apply()
			says(t, w.printed.String(), `terraform_data.secret["dev/token"] will be created`)
			says(t, read(w.WorkingDir(), "terraform.tfstate"), "example-token-dev")
			if strings.Contains(w.printed.String(), "example-") {
				t.Errorf("a secret was printed:\n%s", &w.printed)
			}
		})
	}
}

// The two hazards that the manual warns of, and that no provider can take away.
func TestEngineMarksAFunctionsResultAndNotADataSources(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `
		data "stablekeys_flatten_map" "all" {
		  input = { token = sensitive("marked-4417") }
		  path  = "{secret}"
		}
		resource "terraform_data" "this" { input = data.stablekeys_flatten_map.all.result }`)
	w.plan()
	says(t, w.printed.String(), "marked-4417")

	w.write("main.tf", `
		locals { all = provider::stablekeys::flatten_map({ a = { unused = sensitive("x") } }, "{x}", { omit = ["x"] }) }
		resource "terraform_data" "this" { for_each = local.all }`)
	w.refuses("Invalid for_each argument", "Sensitive values")
}

func TestTraceLogsHoldNoInputValue(t *testing.T) {
	t.Parallel()
	const secret = "marked-4417"
	config := `
		variable "path" { default = "{env}.{secret}" }
		locals { secrets = { dev = { token = sensitive("` + secret + `") } } }
		data "stablekeys_flatten_map" "all" {
		  input     = local.secrets
		  path      = var.path
		  sensitive = true
		}
		resource "stablekeys_number_allocation" "all" {
		  keys = keys(local.secrets)
		  min  = 1
		  max  = 9
		}`
	if hasFunctions() {
		config += "\nlocals { all = provider::stablekeys::flatten_map(local.secrets, var.path) }"
	}
	w := newWorkspace(t, config)
	log := filepath.Join(t.TempDir(), "trace.log")
	w.ok(w.SetLogPath(log))
	w.ok(w.SetLog("trace"))
	w.plan()
	w.apply()
	w.set(`path = "{env}.token.missing.{secret}"`)
	w.refuses(`input["dev"].token is a string`)

	var own strings.Builder
	for line := range strings.Lines(read(log)) {
		if strings.Contains(line, "provider.terraform-provider-stablekeys") {
			own.WriteString(line)
		}
	}
	if !strings.Contains(own.String(), "tf_rpc=ReadDataSource") || !strings.Contains(own.String(), "is a string") || strings.Contains(own.String(), secret) {
		t.Errorf("want the provider's lines, its errors too, without the secret:\n%s", &own)
	}
}
