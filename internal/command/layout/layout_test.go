package layout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
)

// modules has a folder that is called once, one that is called twice, and one that is downloaded.
var modules = fixture.Files{
	"modules.tf": `
		module "once" { source = "./once" }
		module "a" { source = "./twice" }
		module "b" { source = "./twice" }
		module "far" { source = "example.com/a/b/c" }
		resource "t" "declared" {}`,
	"once/main.tf":                    `module "far" { source = "example.com/a/b/c" }`,
	"twice/main.tf":                   ``,
	".terraform/modules/far/main.tf":  ``,
	".terraform/modules/modules.json": `{"Modules": [{"Key": "far", "Dir": ".terraform/modules/far"}, {"Key": "once.far", "Dir": ".terraform/modules/far"}]}`,
}

func moved(from, to string) string { return fmt.Sprintf("moved {\nfrom = %s\nto = %s\n}\n", from, to) }

// situation reads lines such as `FROM TO`, which may end in "positional" or "renamed", `stays ADDRESS` and
// `leaves ADDRESS`, which may end in the address from which the engine moves it by itself.
func situation(lines []string) (*plan.Plan, []blocks.Move) {
	p := &plan.Plan{}
	add := func(action plan.Action, name string) *plan.Object {
		p.Objects = append(p.Objects, &plan.Object{Address: fixture.Address(name), Name: name, Action: action})
		return p.Objects[len(p.Objects)-1]
	}
	var all []blocks.Move
	for _, line := range lines {
		switch words := append(strings.Fields(line), ""); words[0] {
		case "stays":
			add(plan.Keep, words[1])
		case "leaves":
			if o := add(plan.Delete, words[1]); words[2] != "" {
				o.Previous = fixture.Address(words[2])
			}
		default:
			from, to := add(plan.Delete, words[0]), add(plan.Create, words[1])
			all = append(all, blocks.Move{From: from.Address, To: to.Address, Positional: words[2] == "positional", Renamed: words[2] == "renamed"})
		}
	}
	return p, all
}

// Each block is given as its folder, or "state", and its two ends.
func TestTheFormAndTheFileOfEachBlock(t *testing.T) {
	type lines = []string
	for name, test := range map[string]struct {
		files       fixture.Files
		given, want lines
	}{
		"a respelt key":                   {given: lines{`t.x["a-b"] t.x["a/b"]`}, want: lines{`. t.x["a-b"] t.x["a/b"]`}},
		"a respelt address":               {given: lines{`t.x["10.0.0.1"] t.x["10-0-0-1"]`}, want: lines{`. t.x["10.0.0.1"] t.x["10-0-0-1"]`}},
		"a name that becomes a key":       {given: lines{`t.web t.x["web"]`}, want: lines{`. t.web t.x["web"]`}},
		"a key that becomes a name":       {given: lines{`t.x["web"] t.web`}, want: lines{`. t.x["web"] t.web`}},
		"a key from a value":              {given: lines{`t.x t.x["dev"]`}, want: lines{`state t.x t.x["dev"]`}},
		"a key without tokens":            {given: lines{`t.x t.x["-"]`}, want: lines{`state t.x t.x["-"]`}},
		"a key that is dropped":           {given: lines{`t.x["dev"] t.x`}, want: lines{`state t.x["dev"] t.x`}},
		"a position":                      {given: lines{`t.x["web-0"] t.x["web"] positional`}, want: lines{`state t.x["web-0"] t.x["web"]`}},
		"a rename that the user has told": {given: lines{`t.x["shop"] t.x["store"] renamed`}, want: lines{`. t.x["shop"] t.x["store"]`}},

		"a whole resource":                {given: lines{`t.x["a"] t.y["a"]`, `t.x["b"] t.y["b"]`}, want: lines{`. t.x t.y`}},
		"one under count":                 {given: lines{`t.x[0] t.y[0] positional`, `t.x[1] t.y[1] positional`}, want: lines{`. t.x t.y`}},
		"a whole call":                    {given: lines{`module.old[0].t.x module.once[0].t.x positional`, `module.old[0].t.y module.once[0].t.y`}, want: lines{`. module.old module.once`}},
		"a part of a call":                {given: lines{`module.old.t.x[0] module.once.t.x[0]`, `leaves module.old.t.y`}, want: lines{`. module.old.t.x module.once.t.x`}},
		"an instance leaves":              {given: lines{`t.x["a"] t.y["a"]`, `leaves t.x["b"]`}, want: lines{`. t.x["a"] t.y["a"]`}},
		"the old block is still declared": {given: lines{`t.declared["a"] t.y["a"]`}, want: lines{`. t.declared["a"] t.y["a"]`}},
		"the new block has instances":     {given: lines{`t.x["a"] t.y["a"]`, `stays t.y["b"]`}, want: lines{`. t.x["a"] t.y["a"]`}},
		"two blocks merge":                {given: lines{`t.x["a"] t.z["a"]`, `t.y["b"] t.z["b"]`}, want: lines{`. t.x["a"] t.z["a"]`, `. t.y["b"] t.z["b"]`}},
		"an older block lies between the two": {
			files: fixture.Files{"moved.tf": moved(`t.x[0]`, `t.y["p"]`)}, given: lines{`t.x["a"] t.y["a"]`}, want: lines{`. t.x["a"] t.y["a"]`},
		},
		"an older block within the old one": {
			files: fixture.Files{"moved.tf": moved(`t.x[0]`, `t.x["a"]`)}, given: lines{`t.x["a"] t.y["a"]`}, want: lines{`. t.x t.y`},
		},
		"into a module under a key from a value": {
			given: lines{`t.x["a"] module.once["dev"].t.x["a"]`}, want: lines{`state t.x["a"] module.once["dev"].t.x["a"]`},
		},
		"out of a module at a position": {given: lines{`module.old[0].t.x[0] module.once["0"].t.x[0] positional`}, want: lines{`state module.old[0].t.x[0] module.once["0"].t.x[0]`}},

		"another type":               {given: lines{`s.x["a"] t.x["a"]`, `s.x["b"] t.x["b"]`, `leaves s.x["c"]`}, want: lines{`. s.x t.x`}},
		"another type, and then key": {given: lines{`s.x[0] t.x["a"] positional`}, want: lines{`. s.x t.x`, `state t.x[0] t.x["a"]`}},

		"inside a module":             {given: lines{`module.once.t.web module.once.t.x["web"]`}, want: lines{`once t.web t.x["web"]`}},
		"a key from the caller":       {given: lines{`module.once["dev"].t.x module.once["dev"].t.x["dev"]`}, want: lines{`state module.once["dev"].t.x module.once["dev"].t.x["dev"]`}},
		"inside a downloaded module":  {given: lines{`module.far.t.x module.far.t.y`}, want: lines{`. module.far.t.x module.far.t.y`}},
		"one that a local module has": {given: lines{`module.once.module.far.t.x module.once.module.far.t.y`}, want: lines{`once module.far.t.x module.far.t.y`}},
		"every call of a folder":      {given: lines{`module.a.t.x["p"] module.a.t.y["p"]`, `module.b[0].t.x["q"] module.b[0].t.y["q"]`}, want: lines{`twice t.x t.y`}},
		"calls with their own keys":   {given: lines{`module.a.t.x["p-q"] module.a.t.x["p/q"]`, `module.b.t.x["r-s"] module.b.t.x["r/s"]`}, want: lines{`twice t.x["p-q"] t.x["p/q"]`, `twice t.x["r-s"] t.x["r/s"]`}},
		"a call that changes no key": {
			given: lines{`module.a.t.x["p-q"] module.a.t.x["p/q"]`, `stays module.b.t.x["r-s"]`}, want: lines{`. module.a.t.x["p-q"] module.a.t.x["p/q"]`},
		},
		"a call that keeps the key": {
			given: lines{`module.a.t.x["p-q"] module.a.t.x["p/q"]`, `stays module.b.t.x["p-q"]`, `module.b.t.x["r-s"] module.b.t.x["r/s"]`},
			want:  lines{`. module.a.t.x["p-q"] module.a.t.x["p/q"]`, `twice t.x["r-s"] t.x["r/s"]`},
		},
		"calls that move to one key from two": {
			given: lines{`module.a.t.x["p-q"] module.a.t.x["p/q"]`, `module.b.t.x["p_q"] module.b.t.x["p/q"]`},
			want:  lines{`. module.a.t.x["p-q"] module.a.t.x["p/q"]`, `. module.b.t.x["p_q"] module.b.t.x["p/q"]`},
		},
		"a call for which the root has the block": {
			files: fixture.Files{"moved.tf": moved(`module.b.t.x["p-q"]`, `module.b.t.x["p/q"]`)},
			given: lines{`module.a.t.x["p-q"] module.a.t.x["p/q"]`}, want: lines{`. module.a.t.x["p-q"] module.a.t.x["p/q"]`},
		},

		"into a module with a history": {
			files: fixture.Files{"once/moved.tf": moved(`t.first`, `t.main`) + moved(`t.main`, `t.this[0]`)},
			given: lines{`t.db module.once.t.this[0] positional`}, want: lines{`. t.db module.once.t.first`},
		},
		"a whole resource into one": {
			files: fixture.Files{"once/moved.tf": moved(`t.main`, `t.this`)},
			given: lines{`t.db["a"] module.once.t.this["a"]`}, want: lines{`. t.db module.once.t.main`},
		},
		"one instance beside a module's whole block": {
			files: fixture.Files{"once/moved.tf": moved(`t.main`, `t.this`)},
			given: lines{`t.db["a"] module.once.t.this["a"]`, `stays module.once.t.this["b"]`}, want: lines{`. t.db["a"] module.once.t.this["a"]`},
		},
		"a whole call whose module has a history": {
			files: fixture.Files{"once/moved.tf": moved(`t.main`, `t.this[0]`)},
			given: lines{`module.old.t.main module.once.t.this[0]`}, want: lines{`. module.old module.once`},
		},
		"a destination that another state's block has": {
			files: fixture.Files{"moved.tf": moved(`t.x["dev-web"]`, `t.x["web"]`)},
			given: lines{`t.x["prod-web"] t.x["web"]`}, want: lines{`state t.x["prod-web"] t.x["dev-web"]`},
		},

		"a move that the engine would imply": {
			given: lines{`leaves t.declared[0] t.declared`, `t.declared[0] t.y["a"] positional`},
			want:  lines{`state t.declared t.declared[0]`, `state t.declared[0] t.y["a"]`},
		},
		"the one instance of a block that gains keys": {
			given: lines{`t.declared t.y`, `t.z["a"] t.declared["a"]`},
			want:  lines{`state t.declared t.y[0]`, `state t.y[0] t.y`, `. t.z["a"] t.declared["a"]`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			files := maps.Clone(modules)
			maps.Copy(files, test.files)
			config, err := source.Read(fixture.Folder(t, files), false)
			fixture.OK(t, err)
			first, all := situation(test.given)
			var got []string
			made := map[int]bool{}
			for _, block := range New(config, first).Arrange(all, true) {
				got = append(got, fmt.Sprintf("%s %s %s", cmp.Or(block.Folder, "state"), block.From, block.To))
				for _, move := range block.Moves {
					made[move] = true
				}
			}
			if !slices.Equal(got, test.want) || len(made) != len(all) {
				t.Errorf("got %q, for %d moves", got, len(made))
			}
		})
	}
}
