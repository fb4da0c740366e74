package command

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/terragrunt"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
)

// The stand-in for Terragrunt starts this program in place of the engine.
func TestMain(m *testing.M) {
	if terragrunt.IsStandIn() {
		os.Exit(Run("test", os.Args[1:]))
	}
	m.Run()
}

type files = fixture.Files

// The plans of a change from count to for_each, without the moves and with them.
var (
	rekeyed = fixture.Plan(fixture.Change("delete", "a.b[0]", "web"), fixture.Change("create", `a.b["web"]`, "web"))
	kept    = fixture.Plan(fixture.Moved("a.b[0]", `a.b["web"]`, "web"))
)

const config = "\n" + `resource "a" "b" {}`

// enter makes a root module the current folder, and puts a stand-in engine on the PATH. It gives the engine's folder.
func enter(t *testing.T, root files) string {
	t.Helper()
	home := fixture.Folder(t, files{"terraform": fixture.Engine, "before.json": rekeyed, "after.json": kept})
	t.Setenv("PATH", home+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("GITHUB_WORKSPACE", "")
	t.Chdir(fixture.Folder(t, files{"main.tf": config}))
	fixture.Write(t, ".", root)
	return home
}

// run requires that a command line ends with a status, and gives all that it prints. Standard input has a plan.
func run(t *testing.T, status int, line string) string {
	t.Helper()
	var printed strings.Builder
	s := &session{args: strings.Fields(line), stdin: strings.NewReader(rekeyed), stdout: &printed, stderr: &printed, save: write.Save}
	if got := s.run(t.Context()); got != status {
		t.Fatalf("%s exits %d, want %d:\n%s", line, got, status, &printed)
	}
	return printed.String()
}

func TestMovesWritesWhatItHasPlannedAndCheckThenPasses(t *testing.T) {
	home := enter(t, nil)
	run(t, needsUser, "check")
	fixture.Says(t, run(t, settled, "moves --dry-run --json"), `"file": "moved_this_state.tf"`, `"written": []`, `"findings": []`, `"complete": true`)
	fixture.Says(t, run(t, settled, "moves -- -var-file=a.tfvars"), "Wrote moved_this_state.tf, with 1 move.", "Next: terraform apply -var-file=a.tfvars. Then delete")
	if planned := fixture.Text(home, "seen", write.StateFile); planned == "" || planned != fixture.Text(write.StateFile) {
		t.Errorf("the last plan has had another file:\n%s", planned)
	}
	run(t, settled, "check")
}

func TestWhatMovesSaysToDoNext(t *testing.T) {
	for flags, test := range map[string]struct{ after, says string }{
		"-- -var=token=hunter2": {kept, "Next: terraform apply, with the same flags."},
		"-- --target a.b":       {kept, "Next: run stablekeys moves again without -target"},
		"":                      {strings.Replace(kept, `"complete": true`, `"complete": false`, 1), "Next: run stablekeys moves again on a whole plan"},
	} {
		fixture.Write(t, enter(t, nil), files{"after.json": test.after})
		fixture.Says(t, run(t, settled, "moves "+flags), test.says, "!hunter2")
	}
}

func TestOutPutsTheStateFileAsideAndALaterRunSeesItInPlace(t *testing.T) {
	home := enter(t, nil)
	const next = "Next: copy moves/prod.tf to moved_this_state.tf, and terraform apply."
	fixture.Says(t, run(t, settled, "moves --out moves/prod.tf"), "Wrote moves/prod.tf", next)
	fixture.Says(t, run(t, settled, "moves --out moves/prod.tf"), "nothing to write", next)
	fixture.Says(t, fixture.Text("moves/prod.tf"), "from = a.b[0]")
	if fixture.Text(write.StateFile) != "" {
		t.Error("it is in place too")
	}
	fixture.Write(t, home, files{"errors.json": `{"diagnostic": {"severity": "error", "summary": "Delete moved_this_state.tf."}}`})
	fixture.Says(t, run(t, failed, "moves --out moves/prod.tf"), "has had moves/prod.tf in place")
}

func TestBadInputIsAMessageAndWritesNothing(t *testing.T) {
	for line, says := range map[string]string{
		"moves here":                        `takes no argument such as "here"`,
		"moves -var=a=1":                    "after two hyphens",
		"moves -- -destroy":                 "Leave it out",
		"moves --engine nowhere":            "found no nowhere",
		"moves --out prod.tf":               "--out prod.tf: the engine loads that folder",
		"moves --out notes/ours.tf":         "--out notes/ours.tf: the command has not written that file",
		"check --format yaml":               `no format "yaml"`,
		"check --json --format github":      "two formats",
		"check --plan - -- -target=a.b":     "no plan flags but -var and -var-file",
		"check --plan - --plan -":           "standard input holds only one plan",
		"check --plan notes/ours.tf":        "--plan notes/ours.tf: it is not the JSON of a plan",
		"check --plan zip --engine nowhere": "found no nowhere",
	} {
		enter(t, files{"notes/ours.tf": "# Ours.", "zip": "PK"})
		fixture.Says(t, run(t, failed, line), says)
		if entries, _ := os.ReadDir("."); len(entries) != 3 || fixture.Text("notes/ours.tf") != "# Ours." {
			t.Errorf("%s leaves %v", line, entries)
		}
	}
}

func TestAnInterruptWritesNothing(t *testing.T) {
	enter(t, nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var printed strings.Builder
	if status := (&session{args: []string{"moves"}, stderr: &printed}).run(ctx); status != failed {
		t.Errorf("it exits %d", status)
	}
	fixture.Says(t, printed.String(), "Interrupted")
}

func TestEverySavedPlanThatCanBeReadIsJudged(t *testing.T) {
	utf16 := "\xff\xfe" + strings.Join(strings.Split(rekeyed, ""), "\x00") + "\x00"
	home := enter(t, files{"good.json": kept, "wide.json": utf16, "binary": "PK", "encrypted": `{"encryption_version": "v0"}`, "bad.json": "hunter2"})
	fixture.Says(t, run(t, needsUser, "check --plan good.json --plan wide.json --plan -"), "2 findings in 3 plans.")
	if fixture.Text(home, "calls") != "" {
		t.Error("JSON needs no engine")
	}
	fixture.Says(t, run(t, failed, "check --plan bad.json --plan gone --plan binary --plan encrypted --format markdown -- -var=a=1"),
		"2 findings in 2 plans. 2 plans cannot be read.", "--plan bad.json: ", "--plan gone: ", "!hunter2")
}

func TestASavedPlanIsShownWhereItWasMade(t *testing.T) {
	home := enter(t, files{"prod/main.tf": config, "prod/.terraform/x": "", "prod/plan": "PK", "plans/plan": "PK"})
	fixture.Write(t, home, files{"tofu": fixture.Engine})
	here, err := os.Getwd()
	fixture.OK(t, err)
	run(t, needsUser, "check --plan prod/plan --plan plans/plan --engine tofu -- -var-file=a.tfvars")
	show := " show -json -no-color -var-file=" + filepath.Join(here, "a.tfvars")
	fixture.Says(t, fixture.Text(home, "calls"), filepath.Join(here, "prod")+show, here+show)
}

func TestAnAnnotationHasAPlaceOnlyWhereThePlansSourceIsAtHand(t *testing.T) {
	enter(t, files{"prod/main.tf": config, "prod/plan.json": rekeyed, "plan.json": rekeyed})
	fixture.Says(t, run(t, needsUser, "check --format github"), "::error file=main.tf,line=2,title=")
	fixture.Write(t, ".", files{"main.tf": `resource "a" "other" {}`})
	fixture.Says(t, run(t, needsUser, "check --plan prod/plan.json --format github"), "::error file=prod/main.tf,line=2,title=")
	fixture.Says(t, run(t, needsUser, "check --plan plan.json --format github"), "::error title=")
}

func TestASavedPlanGetsTheFactsOfItsSourceAndItsState(t *testing.T) {
	aliased := strings.Replace(kept, `"root_module"`, `"provider_config": {"a.w": {"alias": "w"}}, "root_module"`, 1)
	home := enter(t, files{"plan.json": aliased, "moved.tf": "moved {\nfrom = a.b[0]\nto = a.b[\"web\"]\n}"})
	fixture.Write(t, home, files{"state.txt": `{"resources": [
		{"mode": "managed", "type": "a", "name": "b", "provider": "provider[\"x/y/a\"].w", "instances": [{"index_key": 0}]}]}`})
	reader := &savedReader{session: &session{}, roots: map[string]*root{}}
	p, _, err := reader.read(t.Context(), "plan.json")
	fixture.OK(t, err)
	if o := p.Objects[0]; o.MovedBy != "moved.tf:1" || o.OldProvider != "provider.w" {
		t.Errorf("got %+v", o)
	}
	fixture.OK(t, reader.close())
}

// fakeTerragrunt copies a unit to its cache, and calls the engine there as the real one does. A hook fails afterwards.
const fakeTerragrunt = `#!/bin/sh
cache=$PWD/.terragrunt-cache/x
mkdir -p "$cache" && cp ./*.tf terragrunt.hcl "$cache"
case $1 in
render) echo '{"terraform_binary": ""}';;
info) echo "{\"terraform_binary\": \"terraform\", \"working_dir\": \"$cache\"}";;
run)
	engine=$3; shift 5; cd "$cache"
	"$engine" -version && "$engine" plan -out=tfplan -var=added=1 "$@"
	echo "The hook has failed." >&2; exit 7;;
esac
`

func TestBothSubcommandsWorkThroughTerragrunt(t *testing.T) {
	home := enter(t, files{"terragrunt.hcl": "", "binary": "PK"})
	fixture.Write(t, home, files{"terragrunt": fakeTerragrunt})
	fixture.Says(t, run(t, failed, "check"), "terragrunt run failed")

	fixture.Write(t, home, files{"-version.txt": "Terraform v1"})
	run(t, needsUser, "check")
	run(t, needsUser, "check --plan binary --engine terraform")
	fixture.Says(t, run(t, settled, "moves -- -var=own=1"), "Next: terragrunt apply", "!hook")
	fixture.Says(t, fixture.Text(write.StateFile), "from = a.b[0]")
	fixture.Says(t, fixture.Text(home, "calls"), "-var=added=1 -var=own=1", ".terragrunt-cache/x show", "!tfplan")
	run(t, settled, "check")

	t.Chdir(".terragrunt-cache/x")
	fixture.Says(t, run(t, failed, "moves"), "Run the command in the unit's own folder")
}

func TestTheStandInHandsBackItsFilesUnwritten(t *testing.T) {
	home, unit, jobs := enter(t, nil), t.TempDir(), t.TempDir()
	fixture.Write(t, home, files{"terraform": strings.Replace(fixture.Engine, "plan)", "fail) exit 3;;\nplan)", 1)})
	fixture.Write(t, jobs, files{"job.json": fmt.Sprintf(`{"Args": ["moves", "--out", "moves/x.tf"], "Unit": %q, "Engine": {"Path": "%s/terraform"}}`, unit, home)})
	for _, call := range []struct {
		args   string
		status int
	}{{"fail", 3}, {"plan", 0}} {
		t.Setenv("STABLEKEYS_TERRAGRUNT_JOB", jobs)
		if status := Run("test", []string{call.args}); status != call.status {
			t.Errorf("%s exits %d", call.args, status)
		}
	}
	fixture.Says(t, fixture.Text(jobs, "outcome.json"), `"Path":"moves/x.tf"`, "from = a.b[0]")
	if fixture.Text(unit, "moves/x.tf")+fixture.Text("moves/x.tf") != "" {
		t.Error("it has written them")
	}
}

func TestAUnitNeedsTerragrunt(t *testing.T) {
	t.Setenv("PATH", enter(t, files{"terragrunt.hcl": ""}))
	fixture.Says(t, run(t, failed, "moves"), "no terragrunt on the PATH")
}
