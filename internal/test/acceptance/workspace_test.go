package acceptance

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

const examples = "../../../examples"

// A workspace is a folder in which the engine runs the built provider.
type workspace struct {
	*tfexec.Terraform
	t *testing.T
	// printed is all that plans and applies have shown the user.
	printed strings.Builder
}

// newWorkspace starts from a main.tf and an empty state.
func newWorkspace(t *testing.T, config string) *workspace {
	t.Helper()
	w := open(t, t.TempDir())
	w.write("main.tf", config)
	w.write("versions.tf", engine.Versions)
	w.init()
	return w
}

// exampleWorkspace starts from a copy of an example's folder.
func exampleWorkspace(t *testing.T, name string) *workspace {
	t.Helper()
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS(examples)); err != nil {
		t.Fatal(err)
	}
	w, config := open(t, filepath.Join(root, name)), exampleConfig(name)
	if needs(t, config); !strings.Contains(config, "required_providers") && strings.Contains(config, "stablekeys") {
		w.write("versions.tf", engine.Versions)
	}
	w.init()
	return w
}

// exampleConfig gives all of an example's configuration. A module in a folder of its own counts too.
func exampleConfig(name string) string {
	var config strings.Builder
	for _, pattern := range []string{"*.tf", "*/*.tf"} {
		for _, file := range must(filepath.Glob(filepath.Join(examples, name, pattern))) {
			config.WriteString(read(file))
		}
	}
	return config.String()
}

func read(path ...string) string { return string(must(os.ReadFile(filepath.Join(path...)))) }

func open(t *testing.T, dir string) *workspace {
	return &workspace{Terraform: must(tfexec.NewTerraform(dir, enginePath)), t: t}
}

func (w *workspace) ok(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *workspace) init() {
	w.t.Helper()
	w.ok(w.Init(w.t.Context()))
}

func (w *workspace) write(name, text string) {
	w.t.Helper()
	needs(w.t, text)
	path := filepath.Join(w.WorkingDir(), name)
	w.ok(os.MkdirAll(filepath.Dir(path), 0o700))
	w.ok(os.WriteFile(path, []byte(text), 0o600))
}

// set gives variables their values, in HCL.
func (w *workspace) set(variables string) { w.write("terraform.tfvars", variables) }

// shown runs a command whose output the user would read.
func (w *workspace) shown(command func() error) error {
	var stdout, stderr strings.Builder
	w.SetStdout(&stdout)
	w.SetStderr(&stderr)
	err := command()
	w.SetStdout(nil)
	w.SetStderr(nil)
	w.printed.WriteString(stdout.String() + stderr.String())
	return err
}

func (w *workspace) tryPlan() error {
	return w.shown(func() error {
		_, err := w.Plan(w.t.Context(), tfexec.Out("plan"))
		return err
	})
}

func (w *workspace) tryApply() error {
	return w.shown(func() error { return w.Apply(w.t.Context(), tfexec.DirOrPlan("plan")) })
}

func (w *workspace) plan() *tfjson.Plan {
	w.t.Helper()
	w.ok(w.tryPlan())
	plan, err := w.ShowPlanFile(w.t.Context(), "plan")
	w.ok(err)
	return plan
}

// apply applies the last plan, and requires that nothing is then left to do.
func (w *workspace) apply() {
	w.t.Helper()
	w.ok(w.tryApply())
	if changes, err := w.Plan(w.t.Context()); err != nil || changes {
		w.t.Fatalf("the plan after apply is not empty: %v", err)
	}
}

// change requires that the next plan does just this to the instances of terraform_data, and applies it.
func (w *workspace) change(want actions) {
	w.t.Helper()
	if got := actionsOf(w.plan()); !maps.Equal(got, want) {
		w.t.Fatalf("the plan does %v, want %v", got, want)
	}
	w.apply()
}

// refuses requires that the next plan fails, and prints each text.
func (w *workspace) refuses(texts ...string) {
	w.t.Helper()
	w.printed.Reset()
	if w.tryPlan() == nil {
		w.t.Fatalf("the plan did not fail:\n%s", &w.printed)
	}
	says(w.t, w.printed.String(), texts...)
}

// says requires that output holds each text, however the engine has wrapped its lines.
func says(t *testing.T, output string, texts ...string) {
	t.Helper()
	unwrap := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for _, text := range texts {
		if !strings.Contains(unwrap(output), unwrap(text)) {
			t.Errorf("want %s\nin: %s", text, output)
		}
	}
}

// actions is what a plan does, by address less "terraform_data.": create, update, delete or replace.
type actions map[string]string

func actionsOf(plan *tfjson.Plan) actions {
	all := actions{}
	for _, change := range plan.ResourceChanges {
		if does := change.Change.Actions; change.Type == "terraform_data" && !does.NoOp() {
			address := strings.Replace(change.Address, "terraform_data.", "", 1)
			if all[address] = string(does[0]); does.Replace() {
				all[address] = "replace"
			}
		}
	}
	return all
}

// plannedOutput requires that an output is wholly known in a plan, and has this value.
func plannedOutput(t *testing.T, plan *tfjson.Plan, name string, want cty.Value) {
	t.Helper()
	change := plan.OutputChanges[name]
	if change == nil || strings.Contains(string(must(json.Marshal(change.AfterUnknown))), "true") {
		t.Fatalf("the output %s is not known in the plan", name)
	}
	wanted := must(ctyjson.SimpleJSONValue{Value: want}.MarshalJSON())
	if got := must(json.Marshal(change.After)); normal(got) != normal(wanted) {
		t.Errorf("the output %s is\n%s\nwant\n%s", name, got, wanted)
	}
}

func normal(text []byte) string {
	var v ctyjson.SimpleJSONValue
	if err := v.UnmarshalJSON(text); err != nil {
		panic(err)
	}
	return hcltest.Show(v.Value)
}
