package write

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 500) }

// changes are edits to a configuration, as the old and the new address of each object. A state has its own STAGE, and
// its own list of names, each with a NAME and an INDEX. A call of the module has its own list too, and a JOINT for keys.
var changes = [][2]string{
	{`t.list[INDEX]`, `t.list["NAME"]`},
	{`t.numbered["NAME-INDEX"]`, `t.numbered["NAME"]`},
	{`t.joined["hub-NAME"]`, `t.joined["hubJOINTNAME"]`},
	{`t.queue["NAME"]`, `t.work["NAME"]`},
	{`t.disk[INDEX]`, `t.volume[INDEX]`},
	{`s.record["NAME"]`, `t.record["NAME"]`},
	{`t.db`, `t.db["STAGE"]`},
	{`t.cache["STAGE"]`, `t.cache`},
	{`t.host["STAGE-NAME"]`, `t.host["NAME"]`},
	{`t.user["NAME"]`, `t.user["STAGE/NAME"]`},
	{`t.assets`, `module.store["assets"].t.bucket`},
	{`t.role["NAME"]`, `module.roles["STAGE"].t.role["NAME"]`},
	{`module.vm[INDEX].t.nic[0]`, `module.vm["NAME"].t.nic[0]`},
	{`module.net["NAME"].t.vpc`, `module.network["NAME"].t.vpc`},
}

// A state has the true new address of each of its objects, which is empty for one that leaves.
type state map[string]string

func drawState(t *rapid.T, chosen [][2]string) state {
	s, stage := state{}, rapid.SampledFrom([]string{"dev", "prod"}).Draw(t, "stage")
	// Each call has an object: nothing shows what a block does in a call that has none.
	for _, call := range [][2]string{{``, "/"}, {`module.a.`, "/"}, {`module.b["k"].`, "-"}} {
		names := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"ann", "bob", "cy"}), 1, 3, rapid.ID).Draw(t, "names")
		leaver := rapid.IntRange(0, 8).Draw(t, "leaver")
		for _, change := range chosen {
			for i, name := range names {
				fill := strings.NewReplacer("STAGE", stage, "NAME", name, "INDEX", fmt.Sprint(i), "JOINT", call[1]).Replace
				from, to := call[0]+fill(change[0]), call[0]+fill(change[1])
				if i == leaver && strings.Contains(change[1], "NAME") {
					to = ""
				}
				s[from] = to
			}
		}
	}
	return s
}

// planned gives the state's first plan, and the moves that keep its objects.
func (s state) planned() (*plan.Plan, blocks.Set) {
	first, set := &plan.Plan{}, blocks.Set{}
	add := func(name string, action plan.Action) {
		first.Objects = append(first.Objects, &plan.Object{Address: fixture.Address(name), Name: name, Action: action})
	}
	for _, from := range slices.Sorted(maps.Keys(s)) {
		switch to := s[from]; to {
		case from:
			add(from, plan.Keep)
		case "":
			add(from, plan.Delete)
		default:
			add(from, plan.Delete)
			add(to, plan.Create)
			move := blocks.Move{From: fixture.Address(from), To: fixture.Address(to), Positional: strings.ContainsAny(from, "012")}
			set.Moves = append(set.Moves, move)
		}
	}
	return first, set
}

func TestASharedBlockMakesNoWrongMoveInAnotherState(t *testing.T) {
	const declared = `resource "t" "list" {}
		resource "t" "numbered" {}
		resource "t" "joined" {}
		resource "t" "db" {}
		resource "t" "cache" {}
		resource "t" "host" {}
		resource "t" "user" {}
		module "vm" { source = "%s/inner" }
	`
	config, err := source.Read(fixture.Folder(t, fixture.Files{
		"main.tf":       fmt.Sprintf(declared, ".") + `module "a" { source = "./m" }` + "\n" + `module "b" { source = "./m" }`,
		"m/main.tf":     fmt.Sprintf(declared, ".."),
		"inner/main.tf": `resource "t" "nic" {}`,
	}), false)
	fixture.OK(t, err)
	served := 0
	rapid.Check(t, func(t *rapid.T) {
		chosen := rapid.SliceOfNDistinct(rapid.SampledFrom(changes), 1, 4, rapid.ID).Draw(t, "changes")
		own, other := drawState(t, chosen), drawState(t, chosen)
		first, set := own.planned()
		files, err := New(config, first, Options{}).Trial(set)
		if err != nil {
			t.Fatal(err)
		}
		history := config.With(files).History
		for _, move := range set.Moves {
			if got, _ := history.Follow(move.From); !slices.Equal(got, move.To) {
				t.Fatalf("%s goes to %s in its own state\n%s", move.From, got, files)
			}
		}

		delete(files, StateFile)
		history = config.With(files).History
		for from, to := range other {
			// An object that leaves is destroyed wherever it goes.
			if got, _ := history.Follow(fixture.Address(from)); got.String() == to && to != from {
				served++
			} else if got.String() != from && to != "" {
				t.Fatalf("%s goes to %s, and belongs at %s\n%s", from, got, to, files)
			}
		}
	})
	if served == 0 {
		t.Error("no shared block has served another state")
	}
}
