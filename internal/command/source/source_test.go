package source

import (
	"slices"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
)

type files = fixture.Files

func readAll(t *testing.T, openTofu bool, all files) *Config {
	t.Helper()
	config, err := Read(fixture.Folder(t, all), openTofu)
	fixture.OK(t, err)
	return config
}

// history has a block of each kind that only the source shows.
var history = files{
	"main.tf": `module "m" { source = "./m" }
module "far" { source = "example.com/a/b/c" }
moved {
  from = module.old
  to   = module.m
}
removed { from = module.gone }`,
	"m/main.tf": `resource "a" "b" {
  lifecycle { ignore_changes = [ami, tags["x"], "old"] }
}
resource "a" "all" {}
removed { from = a.dropped }
moved {
  from = a.b[0]
  to   = a.b["x"]
}`,
	"m/override.tf.json":              `{"resource": {"a": {"all": {"lifecycle": {"ignore_changes": "all"}}}}}`,
	".terraform/modules/modules.json": `{"Modules": [{"Key": "far", "Source": "example.com/a/b/c", "Dir": ".terraform/modules/far"}]}`,
	".terraform/modules/far/main.tf":  `module "in" { source = "./in" }`,
	".terraform/modules/far/in/a.tf":  `resource "a" "b" {}`,
}

func TestWhatTheSourceSaysOfAnObject(t *testing.T) {
	config := readAll(t, false, history)
	for name, test := range map[string]struct {
		address, previous, movedBy, ignored string
		removed                             bool
	}{
		"ignored attributes":               {address: `module.m.a.b["x"]`, ignored: "ami tags old"},
		"an override that ignores all":     {address: `module.m.a.all`, ignored: plan.Everything},
		"a removed resource":               {address: `module.m.a.dropped[3]`, removed: true},
		"a removed module":                 {address: `module.gone["k"].module.in.a.b`, removed: true},
		"the same name in another module":  {address: `a.dropped`},
		"a move of a whole module":         {address: `module.m.a.c`, previous: `module.old.a.c`, movedBy: "main.tf:3"},
		"the block that gives the key":     {address: `module.m.a.b["x"]`, previous: `module.old.a.b[0]`, movedBy: "m/main.tf:6", ignored: "ami tags old"},
		"a move that the engine has added": {address: `a.c[0]`, previous: `a.c`},
	} {
		t.Run(name, func(t *testing.T) {
			o := &plan.Object{Address: fixture.Address(test.address), Action: plan.Delete}
			if test.previous != "" {
				o.Previous = fixture.Address(test.previous)
			}
			config.Annotate(&plan.Plan{Objects: []*plan.Object{o}})
			if o.Removed != test.removed || o.MovedBy != test.movedBy || strings.Join(o.Ignored, " ") != test.ignored {
				t.Errorf("got %+v", o)
			}
		})
	}
}

func TestOnlyTheUsersOwnFilesAreLocalOrPointedAt(t *testing.T) {
	config := readAll(t, false, history)
	if !config.Modules["module.m"].IsLocal || config.Modules["module.far"].IsLocal || config.Modules["module.far.module.in"].IsLocal {
		t.Error("a module is taken for the wrong kind")
	}
	for address, want := range map[string]string{
		`module.m.a.b["x"]`: "m/main.tf:1", `module.m.a.gone`: "main.tf:1", `module.far.module.in.a.b`: "main.tf:2", `a.gone`: ":0",
	} {
		if place, _ := config.Place(fixture.Address(address)); !strings.HasPrefix(place.String(), want+",") {
			t.Errorf("%s is at %s", address, place)
		}
	}
}

func TestASourceDescribesOnlyAPlanWithItsResources(t *testing.T) {
	config := readAll(t, false, files{"a.tf": `resource "a" "b" {}` + "\n" + `module "far" { source = "example.com/a/b/c" }`})
	for declared, want := range map[string]bool{"a.b": true, "a.b module.far.a.c": true, "a.b a.c": false, "": false} {
		p := &plan.Plan{Declared: map[string]bool{}}
		for block := range strings.FieldsSeq(declared) {
			p.Declared[block] = true
		}
		if config.Describes(p) != want {
			t.Errorf("%q does not give %v", declared, want)
		}
	}
}

func TestATofuFileHidesItsTwinFromOpenTofuAlone(t *testing.T) {
	twins := files{"a.tf": "terraform {\ncloud {}\n}", "a.tofu": "terraform {\nbackend \"s3\" {}\n}"}
	for openTofu, want := range map[bool][]string{false: {"cloud", "a.tf"}, true: {"s3", "a.tofu"}} {
		config := readAll(t, openTofu, twins)
		if got := []string{config.Backend, config.Visible("a.tf")}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAModuleThatCallsItselfIsReadOnce(t *testing.T) {
	if config := readAll(t, false, files{"a.tf": `module "again" { source = "./" }`}); len(config.Modules) != 1 {
		t.Errorf("got %v", config.Modules)
	}
}

func TestTheProviderIsFoundUnderAnyName(t *testing.T) {
	root := readAll(t, false, files{"a.tf": `
		terraform {
		  required_providers {
		    keys = { source = "example.com/fork/stablekeys", configuration_aliases = [keys.other] }
		  }
		}
		provider "keys" { alias = "other" }`}).Modules[""]
	if got := []string{root.ProviderName(), root.ProviderFile(""), root.ProviderFile("other")}; !slices.Equal(got, []string{"keys", "", "a.tf"}) {
		t.Errorf("got %q", got)
	}
}
