package terragrunt

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
)

func TestAUnitIsToldFromItsCopy(t *testing.T) {
	root := fixture.Folder(t, fixture.Files{
		"unit/terragrunt.hcl":                       "",
		"unit/.terragrunt-cache/a/b/terragrunt.hcl": "",
		"json/terragrunt.hcl.json":                  "",
		"downloads/a/b/terragrunt.hcl":              "",
		"downloads/a/b/.terragrunt-source-version":  "",
		"plain/main.tf":                             "",
	})
	type answers struct{ isUnit, isCache bool }
	for folder, want := range map[string]answers{
		"unit":                       {isUnit: true},
		"json":                       {isUnit: true},
		"unit/.terragrunt-cache/a/b": {isCache: true},
		"downloads/a/b":              {isCache: true},
		"plain":                      {},
	} {
		dir := filepath.Join(root, folder)
		if got := (answers{IsUnit(dir), IsCache(dir)}); got != want {
			t.Errorf("%s: got %+v, want %+v", folder, got, want)
		}
	}
}

// withTerragrunt makes a shell script the only terragrunt, and gives its folder.
func withTerragrunt(t *testing.T, script string) string {
	t.Helper()
	dir := fixture.Folder(t, fixture.Files{Program: "#!/bin/sh\n" + script, "named": "#!/bin/sh\n"})
	t.Setenv("PATH", dir)
	t.Setenv("TG_TF_PATH", "")
	return dir
}

func TestTheFlagOutranksTheEnvironmentAndThatTheFiles(t *testing.T) {
	const script = `case $1 in
		render) echo "{\"terraform_binary\": \"$IN_FILES\"}" ;;
		info) echo "{\"working_dir\": \"/cache\", \"terraform_binary\": \"${TG_TF_PATH:-tofu}\"}" ;;
	esac`
	for _, test := range []struct{ inFiles, inEnvironment, flag, want string }{
		{want: "tofu"},
		{inFiles: "terraform", want: "terraform"},
		{inFiles: "terraform", inEnvironment: "other", want: "other"},
		{inFiles: "terraform", inEnvironment: "other", flag: "named", want: "named"},
	} {
		dir := withTerragrunt(t, script)
		t.Setenv("IN_FILES", test.inFiles)
		t.Setenv("TG_TF_PATH", test.inEnvironment)
		unit, err := Inspect(t.Context(), dir, test.flag)
		fixture.OK(t, err)
		if filepath.Base(unit.Engine) != test.want || unit.WorkingDir != "/cache" {
			t.Errorf("%+v: got %+v", test, unit)
		}
	}
}

func TestAnErrorOfTerragruntShowsNoSecret(t *testing.T) {
	for script, says := range map[string][]string{
		`echo 'inputs = { password = "hunter2" }'`:                               {"has printed no JSON", "!hunter2"},
		`echo 'cannot fetch https://ci:hunter2@example.com/modules' >&2; exit 1`: {"terragrunt render failed", "example.com/modules", "!hunter2"},
	} {
		_, err := Inspect(t.Context(), withTerragrunt(t, script), "")
		fixture.Says(t, fmt.Sprint(err), says...)
	}
}

func TestAJobThatIsNeverRunIsAnError(t *testing.T) {
	_, err := Job{Unit: withTerragrunt(t, "exit 0")}.Run(t.Context(), nil)
	fixture.Says(t, fmt.Sprint(err), "has made no plan of this unit")
}

func TestAnOutcomeStandsThoughAHookFails(t *testing.T) {
	const script = `echo '{"Status": 2, "Stdout": "1 finding."}' >"$` + jobVariable + "/" + outcomeFile + `"; exit 1`
	outcome, err := Job{Unit: withTerragrunt(t, script)}.Run(t.Context(), nil)
	if err != nil || outcome.Status != 2 || outcome.Stdout != "1 finding." {
		t.Errorf("got %+v and %v", outcome, err)
	}
}
