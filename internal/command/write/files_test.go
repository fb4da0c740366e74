package write

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/guard"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
)

func configOf(t *testing.T, files fixture.Files) *source.Config {
	t.Helper()
	config, err := source.Read(fixture.Folder(t, files), true)
	fixture.OK(t, err)
	return config
}

var (
	shared     = blocks.Move{From: fixture.Address(`a.b["p-q"]`), To: fixture.Address(`a.b["p/q"]`)}
	positional = blocks.Move{From: fixture.Address(`a.b[0]`), To: fixture.Address(`a.b["x"]`), Positional: true}
)

func TestWhichFileTakesWhat(t *testing.T) {
	set := blocks.Set{Moves: []blocks.Move{positional, shared}, Imports: []blocks.Import{{To: "n.n", ID: `{"${k}":1}`}}}
	for name, test := range map[string]struct {
		files   fixture.Files
		options Options
		want    map[string][]string
	}{
		"new files": {
			files: fixture.Files{"main.tf": ""},
			want:  map[string][]string{"moved.tf": {`"p/q"`, "![0]"}, StateFile: {signature, guard.Name, "[0]", `id = "{\"$${k}\":1}"`, `!"p/q"`}},
		},
		"after the user's text, in the file that is not hidden": {
			files: fixture.Files{"moved.tofu": "# Ours."},
			want:  map[string][]string{"moved.tofu": {"# Ours.\n\nmoved {"}, StateFile: nil},
		},
		"a file of 0.3.0 gains the guard": {
			files: fixture.Files{StateFile: `output "stablekeys_workspace_guard" { value = null }`},
			want:  map[string][]string{"moved.tf": nil, StateFile: {"stablekeys_workspace_guard", guard.Name}},
		},
		"a file keeps the guard that it has": {
			files: fixture.Files{StateFile: `output "` + guard.Name + `" { value = null }`},
			want:  map[string][]string{"moved.tf": nil, StateFile: {"!precondition"}},
		},
		"one file for all": {
			files: fixture.Files{"main.tf": ""}, options: Options{OneFile: true},
			want: map[string][]string{StateFile: {`"p/q"`, "[0]"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			change, err := New(configOf(t, test.files), &plan.Plan{}, test.options).Change(set)
			fixture.OK(t, err)
			for _, file := range change.Files {
				parts, isWanted := test.want[file.Path]
				if fixture.Says(t, file.Text, parts...); !isWanted {
					t.Errorf("it writes %s", file.Path)
				}
			}
			if len(change.Files) != len(test.want) || !slices.Equal(change.Homes, []int{len(change.Files) - 1, 0}) {
				t.Errorf("got %+v", change)
			}
		})
	}
}

func TestRenamesGoToTheAllocationsOwnProvider(t *testing.T) {
	const old, added, override = `{ from = "o", to = "p", holding = "1" },`, `{ from = "q", to = "r", holding = "2" },`, "zz_stablekeys_trial_override.tf"
	for name, test := range map[string]struct {
		files    fixture.Files
		provider plan.ProviderConfig
		// file has the entries in a trial, and holds some more texts.
		file  string
		holds []string
	}{
		"no requirements":        {files: fixture.Files{"a.tf": ""}, file: StateFile, holds: []string{"required_providers"}},
		"no block":               {files: fixture.Files{"a.tf": requirement}, file: StateFile, holds: []string{"!required_providers"}},
		"an earlier run's block": {files: fixture.Files{StateFile: requirement + `provider "stablekeys" { earlier = 1 }`}, file: StateFile, holds: []string{"!earlier"}},
		"the user's block":       {files: fixture.Files{"a.tf": requirement + `provider "stablekeys" {}`}, file: override},
		"other requirements":     {files: fixture.Files{"a.tf": "terraform {\nrequired_providers {}\n}"}, file: "stablekeys_trial.tf"},
		"an alias": {
			files:    fixture.Files{"a.tf": requirement + `provider "stablekeys" { alias = "west" }`},
			provider: plan.ProviderConfig{Alias: "west"}, file: override, holds: []string{`alias = "west"`},
		},
		"a module's block": {
			files:    fixture.Files{"a.tf": `module "m" { source = "./m" }`, "m/a.tf": requirement + `provider "stablekeys" {}`},
			provider: plan.ProviderConfig{Module: "module.m"}, file: "m/" + override,
		},
	} {
		t.Run(name, func(t *testing.T) {
			allocation := &plan.Allocation{Provider: test.provider, ProviderRenames: []plan.KeyRename{{From: "o", To: "p", Holding: "1"}}}
			w := New(configOf(t, test.files), &plan.Plan{Objects: []*plan.Object{{Address: fixture.Address("n.n"), Name: "n.n", Allocation: allocation}}}, Options{})
			set := blocks.Set{Renames: []blocks.KeyRename{{Allocation: "n.n", KeyRename: plan.KeyRename{From: "q", To: "r", Holding: "2"}}}}
			files, err := w.Trial(set)
			fixture.OK(t, err)
			fixture.Says(t, files[test.file], append(test.holds, old, added)...)
			if isWritable := !w.Writable(set).IsEmpty(); isWritable != (test.file == StateFile) || isWritable == (files[StateFile] == "") {
				t.Errorf("got %q", files)
			}
		})
	}
}

func TestSaveWritesEveryFileOrNone(t *testing.T) {
	for name, test := range map[string]struct {
		last File
		says string
	}{
		"a file in a folder's place": {File{Path: "plain/x.tf"}, "not a directory"},
		"a read-only file":           {File{Path: "locked.tf", Was: "locked"}, "locked.tf: it is read-only"},
		"a file that has changed":    {File{Path: "plain", Was: "before"}, "has changed while"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(fixture.Folder(t, fixture.Files{"moved.tf": "ours", "plain": "plain", "locked.tf": "locked"}))
			fixture.OK(t, os.Chmod("locked.tf", 0o400))
			err := Save([]File{{Path: "moved.tf", Was: "ours", Text: "more"}, {Path: "new/deep/x.tf"}, test.last})
			if left, _ := os.ReadDir("."); err == nil || !strings.Contains(err.Error(), test.says) || len(left) != 3 || fixture.Text("moved.tf") != "ours" {
				t.Errorf("got %v, and it leaves %v", err, left)
			}
		})
	}
}

func TestSaveKeepsALinkAndItsPermissions(t *testing.T) {
	t.Chdir(fixture.Folder(t, fixture.Files{"common/moved.tf": "ours"}))
	fixture.OK(t, os.Symlink("common/moved.tf", "moved.tf"))
	fixture.OK(t, Save([]File{{Path: "moved.tf", Was: "ours", Text: "more"}}))
	if info, err := os.Stat("common/moved.tf"); err != nil || info.Mode().Perm() != 0o600 || fixture.Text("common/moved.tf") != "more" {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestWhatOutMayName(t *testing.T) {
	files := fixture.Files{"a.tf": `module "m" { source = "./m" }`, "m/a.tf": "", "moves/ours.tf": header, "moves/theirs.tf": "# Theirs."}
	for path, says := range map[string]string{
		"moves/new.tf": "", "moves/ours.tf": "", "x.tf": "loads that folder", "moves/../m/x.tf": "loads that folder",
		"moves/theirs.tf": "has not written that file", "moves/ours.tf/x.tf": "not a directory",
	} {
		config := configOf(t, files)
		text, err := ReadOut(filepath.Join(config.Dir, path), config.Dir, config)
		if err != nil && says != "" {
			fixture.Says(t, err.Error(), says)
		} else if err != nil || says != "" || text != files[path] {
			t.Errorf("%s gives %q, %v", path, text, err)
		}
	}
	config := configOf(t, fixture.Files{StateFile: header})
	if _, err := ReadOut(filepath.Join(config.Dir, "moves/new.tf"), config.Dir, config); err == nil {
		t.Error("the copy would overwrite the state file")
	}
}
