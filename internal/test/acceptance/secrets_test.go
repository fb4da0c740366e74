package acceptance

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestSecretRecipesPrintNoSecret(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"secrets-per-environment", "keys-only", "secrets-in-a-list", "all-hidden", "names-only", "sensitive-result"} {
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

func TestAnEphemeralValueIsTakenOutBeforeTheCall(t *testing.T) {
	t.Parallel()
	if olderThan(map[bool]string{false: "1.10", true: "1.11"}[isOpenTofu]) {
		t.Skip("this version has no ephemeral values")
	}
	w := exampleWorkspace(t, "scenarios/ephemeral")
	config := read(w.WorkingDir(), "main.tf")
	w.change(actions{`secret["dev/token"]`: "create"})
	if strings.Contains(w.printed.String()+read(w.WorkingDir(), "terraform.tfstate"), "example-") {
		t.Errorf("the value was printed or stored:\n%s", &w.printed)
	}
	w.write("main.tf", strings.Replace(config, "ephemeralasnull(local.secrets)", "local.secrets", 1))
	w.refuses("Invalid for_each argument", "ephemeral")
}

func TestASecretOneLevelTooHigh(t *testing.T) {
	t.Parallel()
	config := func(level string) string {
		return `
			data "stablekeys_flatten_map" "all" {
			  input     = { dev = { token = "x" }, shared = sensitive(base64decode("bWFya2VkLTQ0MTc=")) }
			  path      = "{env}.` + level + `"
			  sensitive = true
			}`
	}
	w := newWorkspace(t, config("{secret}"))
	w.refuses(`input["shared"] is a string`, "{secret:.}")
	printed := w.printed.String()
	w.write("main.tf", config("{secret:@}"))
	if w.refuses(`input["shared"] is a string`); strings.Contains(printed+w.printed.String(), "marked-4417") {
		t.Errorf("the secret was printed:\n%s%s", printed, &w.printed)
	}
}

func TestADataSourceMustSayWhetherItHoldsSecrets(t *testing.T) {
	t.Parallel()
	config := func(value string) string {
		return `
			variable "part" { default = "db" }
			data "stablekeys_flatten_map" "all" {
			  input = { orders = { password = sensitive(base64decode("bWFya2VkLTQ0MTc=")) } }
			  path  = "{db}"
			  value = ` + value + `
			}
			resource "terraform_data" "this" {
			  for_each = data.stablekeys_flatten_map.all.result
			  input    = each.value
			}`
	}
	w := newWorkspace(t, config("null"))
	if got := must(w.Validate(t.Context())).Diagnostics; len(got) != 1 || !strings.Contains(got[0].Detail, "sensitive = true or sensitive = false") {
		t.Errorf("validate gave %+v", got)
	}

	// While a setting is unknown, the check waits for the read.
	w.write("main.tf", config("var.part"))
	if got := must(w.Validate(t.Context())); !got.Valid {
		t.Errorf("validate gave %+v", got.Diagnostics)
	}
	if w.refuses("sensitive = true or sensitive = false"); strings.Contains(w.printed.String(), "marked-4417") {
		t.Errorf("the secret was printed:\n%s", &w.printed)
	}
	w.set(`part = "db_key"`)
	w.change(actions{`this["orders"]`: "create"})
}

// The adoption guide warns of this.
func TestACallersSecretBreaksACallThatALoopSurvives(t *testing.T) {
	t.Parallel()
	config := func(merge, spread string) string {
		return `
			locals { all = ` + merge + `([for env in ["dev"] : { (env) = { token = sensitive("x") } }]` + spread + `) }
			resource "terraform_data" "this" { for_each = local.all }`
	}
	w := newWorkspace(t, config("merge", "..."))
	w.change(actions{`this["dev"]`: "create"})
	w.write("main.tf", config("provider::stablekeys::safe_merge", ""))
	w.refuses("Invalid for_each argument", "Sensitive values")
}

// The two hazards that the manual warns of, and that no provider can take away.
func TestEngineMarksAFunctionsResultAndNotADataSources(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `
		data "stablekeys_flatten_map" "all" {
		  input     = { token = sensitive("marked-4417") }
		  path      = "{secret}"
		  sensitive = false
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
