package engine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
)

type files = fixture.Files

// A bench is a root module, which is the current folder, and a stand-in engine that lies in home with its answers.
type bench struct {
	t      *testing.T
	engine Engine
	home   string
}

func newBench(t *testing.T, name string, root, answers files) bench {
	t.Helper()
	b := bench{t: t, home: fixture.Folder(t, files{name: fixture.Engine, "before.json": fixture.Plan(), "after.json": fixture.Plan()})}
	fixture.Write(t, b.home, answers)
	t.Chdir(fixture.Folder(t, files{"main.tf": ""}))
	fixture.Write(t, ".", root)
	t.Setenv("TMPDIR", t.TempDir())
	var err error
	b.engine, err = Find(filepath.Join(b.home, name), ".")
	fixture.OK(t, err)
	return b
}

func (b bench) plan(added files, mode Mode, flags ...string) (*plan.Plan, error) {
	planner, err := b.engine.Open(b.t.Context(), flags)
	if err != nil {
		return nil, err
	}
	p, err := planner.Plan(b.t.Context(), added, mode)
	fixture.OK(b.t, planner.Close())
	if left, _ := os.ReadDir(os.TempDir()); len(left) > 0 {
		b.t.Errorf("it has left %v", left)
	}
	return p, err
}

func (b bench) mustPlan(added files, mode Mode, flags ...string) *plan.Plan {
	b.t.Helper()
	p, err := b.plan(added, mode, flags...)
	fixture.OK(b.t, err)
	return p
}

func (b bench) says(file string, parts ...string) {
	b.t.Helper()
	fixture.Says(b.t, fixture.Text(b.home, file), parts...)
}

func TestTheRealProgramIsRunBehindASetupActionsWrapper(t *testing.T) {
	for _, name := range []string{"terraform", "tofu"} {
		t.Setenv("GITHUB_OUTPUT", "outputs")
		b := newBench(t, name, nil, files{name: "#!/bin/sh\nexit 9", name + "-bin": fixture.Engine})
		b.mustPlan(nil, AsWritten)
		if b.says("env", "GITHUB_OUTPUT="+os.DevNull); b.engine.Name != name || b.engine.IsOpenTofu != (name == "tofu") {
			t.Errorf("got %+v", b.engine)
		}
	}
}

func TestTheLockFileChoosesBetweenTwoEngines(t *testing.T) {
	t.Setenv("PATH", fixture.Folder(t, files{"terraform": fixture.Engine, "tofu": fixture.Engine}))
	for lock, want := range map[string]string{"": "terraform", `provider "registry.opentofu.org/a/b" {}`: "tofu"} {
		if e, err := Find("", fixture.Folder(t, files{".terraform.lock.hcl": lock})); err != nil || e.Name != want {
			t.Errorf("got %+v, %v", e, err)
		}
	}
}

func TestFlagsFromTheUserAndTheEnvironment(t *testing.T) {
	for name, test := range map[string]struct{ words, general, ofPlan, want string }{
		"values in the next word":      {words: `--var a=1 -target x.y -refresh`, want: `-var=a=1|-target=x.y|-refresh`},
		"the engine's order":           {words: `-var=a=3`, general: `-var=a=2`, ofPlan: `-var 'a=1 1'`, want: `-var=a=1 1|-var=a=2|-var=a=3`},
		"what CI sets for its outputs": {ofPlan: `-detailed-exitcode -out tfplan -destroy=false`, want: `-destroy=false`},
		"a plan to be saved":           {words: `--out x`, want: "the plan flag -out does not suit"},
		"a plan that destroys":         {ofPlan: `-destroy`, want: "-destroy in TF_CLI_ARGS_plan does not suit"},
		"a quote that is not closed":   {general: `-var 'a`, want: "TF_CLI_ARGS cannot be read"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TF_CLI_ARGS", test.general)
			t.Setenv("TF_CLI_ARGS_plan", test.ofPlan)
			flags, err := ParseFlags(strings.Fields(test.words))
			if err == nil {
				flags, err = flags.WithEnvironment()
			}
			if err != nil {
				fixture.Says(t, err.Error(), test.want)
			} else if got := strings.Join(flags, "|"); got != test.want {
				t.Errorf("got %s", got)
			}
		})
	}
}

var aliased = strings.Replace(fixture.Plan(fixture.Change("delete", "a.b", "x")), `"root_module"`, `"provider_config": {"a.w": {"alias": "w"}}, "root_module"`, 1)

const aliasedState = `{"resources": [{"mode": "managed", "type": "a", "name": "b", "provider": "provider[\"x/y/a\"].w", "instances": [{}]}]}`

func TestWhichCallsGetTheVariables(t *testing.T) {
	for name, test := range map[string]struct {
		engine, config string
		calls          []string
	}{
		"OpenTofu":  {engine: "tofu", calls: []string{"list -no-color -var=a=1\n", "show -json -no-color -var=a=1 /", "pull -no-color -var=a=1\n"}},
		"Terraform": {engine: "terraform", calls: []string{"list -no-color\n", "show -json -no-color /", "pull -no-color\n"}},
		"constants": {engine: "terraform", config: `variable "a" { const = true }`, calls: []string{"list -no-color\n", "show -json -no-color -var=a=1 /", "pull -no-color -var=a=1\n"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TF_WORKSPACE", "dev")
			t.Setenv("TF_CLI_ARGS", "-input=false")
			t.Setenv("TF_LOG", "trace")
			b := newBench(t, test.engine, files{"main.tf": test.config}, files{"before.json": aliased, "state.txt": aliasedState, "workspace.txt": "  default\n* dev\n"})
			if p := b.mustPlan(nil, AsWritten, "-var=a=1", "-target=a.b"); p.Objects[0].OldProvider != "provider.w" || !p.Incomplete {
				t.Errorf("got %+v, %+v", p, p.Objects[0])
			}
			b.says("calls", test.calls...)
			b.says("env", "!TF_CLI_ARGS", "!TF_LOG")
		})
	}
}

func TestOldProvidersComeFromTheStateThatIsNamed(t *testing.T) {
	b := newBench(t, "terraform", files{"other.tfstate": aliasedState}, files{"before.json": aliased})
	if o := b.mustPlan(nil, AsWritten, "-state=other.tfstate").Objects[0]; o.OldProvider != "provider.w" {
		t.Errorf("got %+v", o)
	}
}

func TestNoPlanIsMadeOfAStateThatIsOutOfReach(t *testing.T) {
	for name, test := range map[string]struct{ workspace, config, says string }{
		"a mistyped workspace": {workspace: "prdo", says: `no workspace "prdo", so its plan would start from an empty state. The workspaces are: default, prod.`},
		"remote execution":     {config: "terraform {\ncloud {}\n}", says: "TF_FORCE_LOCAL_BACKEND"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TF_WORKSPACE", test.workspace)
			b := newBench(t, "terraform", files{"main.tf": test.config}, files{"workspace.txt": "  default\n  prod\n\nThe workspace is overridden.\n"})
			_, err := b.plan(nil, AsWritten)
			fixture.Says(t, fmt.Sprint(err), test.says)
			b.says("calls", "! plan ")
		})
	}
}

func TestAVariableFileThatCanBeReadOnceIsKept(t *testing.T) {
	newBench(t, "terraform", files{"plain.tfvars": ""}, nil)
	reader, writer, err := os.Pipe()
	fixture.OK(t, err)
	_, err = writer.WriteString("a = 1")
	fixture.OK(t, errors.Join(err, writer.Close()))
	scratch, err := NewScratch()
	fixture.OK(t, err)
	flags, err := scratch.Keep(Flags{"-var-file=plain.tfvars", fmt.Sprint("-var-file=/dev/fd/", reader.Fd())})
	if err != nil || flags[0] != "-var-file=plain.tfvars" || fixture.Text(strings.TrimPrefix(flags[1], "-var-file=")) != "a = 1" {
		t.Errorf("got %q, %v", flags, err)
	}
	fixture.OK(t, errors.Join(reader.Close(), scratch.Close()))
}

func TestEachPlanSeesOnlyItsOwnFilesAndTheUsersStayAsTheyAre(t *testing.T) {
	const protected = "resource \"stablekeys_host_allocation\" \"b\" {\nlifecycle { prevent_destroy = true }\n}"
	b := newBench(t, "terraform", files{"main.tf": protected, "moved.tf": "# Ours."}, nil)
	planner, err := b.engine.Open(t.Context(), nil)
	fixture.OK(t, err)
	seen := func(added files, mode Mode) (names []string) {
		_, err := planner.Plan(t.Context(), added, mode)
		fixture.OK(t, err)
		entries, _ := os.ReadDir(filepath.Join(b.home, "seen"))
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names
	}
	if got := seen(files{"moved.tf": "# More.", "new.tf": ""}, Probing); len(got) != 4 {
		t.Errorf("a probe sees %q", got)
	}
	b.says("seen/moved.tf", "# More.")
	if got := seen(nil, AsWritten); !slices.Equal(got, []string{"main.tf", "moved.tf"}) {
		t.Errorf("the next plan sees %q", got)
	}
	b.says("seen/moved.tf", "# Ours.")
	b.says("seen/main.tf", "prevent_destroy = false")
	fixture.Says(t, fixture.Text("main.tf")+fixture.Text("moved.tf"), protected+"# Ours.")
	fixture.OK(t, planner.Close())
}

func TestAPlanWritesItsArchivesInTheMirror(t *testing.T) {
	b := newBench(t, "terraform",
		files{"main.tf": `data "archive_file" "a" { output_path = "${path.module}/build/${var.name}.zip" }`, "build/old.zip": "ours"},
		files{"terraform": strings.Replace(fixture.Engine, "plan)", "plan)\necho new | tee build/old.zip > build/new.zip", 1)})
	b.mustPlan(nil, AsWritten)
	if b.says("seen/build/old.zip", "new"); fixture.Text("build/old.zip")+fixture.Text("build/new.zip") != "ours" {
		t.Error("the user's archives have changed")
	}
}

func TestAModuleAtAnAbsolutePathIsReadInTheMirror(t *testing.T) {
	data := fixture.Folder(t, files{"modules/m/main.tf": ""})
	fixture.Write(t, data, files{"modules/modules.json": fmt.Sprintf(`{"Modules": [{"Key": "m", "Dir": "%s/modules/m"}]}`, data)})
	t.Setenv("TF_DATA_DIR", data)
	b := newBench(t, "terraform", files{"main.tf": `module "m" {}`},
		files{"terraform": strings.Replace(fixture.Engine, "plan)", "plan)\n"+`cp "$TF_DATA_DIR/modules/modules.json" "$home"`, 1)})
	b.mustPlan(nil, AsWritten)
	b.says("modules.json", "/tree"+data+"/modules/m")
}

func TestAPlanThatShowsTheScratchFolderIsRefused(t *testing.T) {
	show := `show)` + "\n" + `sed "s|HERE|$(pwd -P)|" "$home/before.json"; exit`
	b := newBench(t, "terraform", nil, files{
		"terraform": strings.Replace(fixture.Engine, "show)", show, 1), "before.json": fixture.Plan(fixture.Change("create", "a.b", "HERE")),
	})
	_, err := b.plan(nil, AsWritten)
	fixture.Says(t, fmt.Sprint(err), "a.b takes the path of the folder in which it is planned as its name")
}

func TestARefusalHasTheCauseAndTheCureAndNoSecret(t *testing.T) {
	diagnostic := func(summary, file string, line int) string {
		return fmt.Sprintf(`{"diagnostic": {"severity": "error", "summary": %q, "detail": "hunter2", "range": {"filename": %q, "start": {"line": %d}}}}`+"\n", summary, file, line)
	}
	secret := strings.Replace(fixture.Plan(fixture.Change("delete", "a.b", "hunter2")), `"before"`, `"before_sensitive": true, "before"`, 1)
	for name, test := range map[string]struct {
		log   string
		added files
		says  []string
	}{
		"an old block beside a new one": {
			log: diagnostic("Ambiguous move statements, with moved.tf:1", "moved.tf", 2), added: files{"moved.tf": "# Ours.\n# More.\n"},
			says: []string{"once the moves were added", "delete the block at moved.tf:1.", "!moved.tf:2"},
		},
		"an import":      {log: diagnostic("Import target does not exist", "a.tf", 3), says: []string{"Delete the block at a.tf:3"}},
		"an unknown key": {log: diagnostic("Not known until apply", "a.tf", 3), says: []string{"-target="}},
		"a variable":     {log: diagnostic("No value for required variable", "a.tf", 3), says: []string{"-- -var-file="}},
		"no init":        {log: diagnostic("Module not installed", "a.tf", 3), says: []string{"Run terraform init"}},
		"many errors":    {log: strings.Repeat(diagnostic("Bad", "a.tf", 3), 7), says: []string{"Bad (a.tf:3): (sensitive value)", "2 more errors"}},
		"credentials": {
			log:  diagnostic("GET https://ann:swordfish@example.com/a, after init -backend-config=secret_key=swordfish", "a.tf", 3),
			says: []string{"https://example.com/a", "secret_key=(hidden)", "!swordfish"},
		},
		"a crash": {log: "panic", says: []string{"exit status 1"}},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, "terraform", files{"moved.tf": "# Ours.\n"}, files{"before.json": secret})
			planner, err := b.engine.Open(t.Context(), nil)
			fixture.OK(t, err)
			_, err = planner.Plan(t.Context(), nil, AsWritten)
			fixture.OK(t, err)
			fixture.Write(t, b.home, files{"errors.json": test.log})
			_, err = planner.Plan(t.Context(), test.added, AsWritten)
			fixture.Says(t, fmt.Sprint(err), append(test.says, "!hunter2")...)
			fixture.OK(t, planner.Close())
		})
	}
}
