package facts

import (
	"slices"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/simulator"
)

func TestWhatIsNameless(t *testing.T) {
	for block, want := range map[string]bool{
		"a:": true,
		"a: input = { size = 100, encrypted = true }": true,
		`random_password.a: keepers = "db"`:           true,
		`a: input = { size = 100, type = "ssd" }`:     false,
		`a: input = sensitive("given")`:               false,
		"a: input = terraform_data.other.id":          false,
	} {
		engine := simulator.Change(t, "other:\n"+block, "other:\n"+block+"; for_each = toset([\"x\"])")
		f := Of(engine.First(t))
		if got := f.Objects[len(f.Objects)-1].Prior.Nameless; got != want {
			t.Errorf("%s gives %v", block, got)
		}
	}
}

func TestReferrers(t *testing.T) {
	const readers = "whole: input = terraform_data.a.id\ninside: input = \"peer-${terraform_data.a.id}-main\"\nnone: input = \"id\""
	f := Of(simulator.Change(t, "a:\n"+readers, "b:").First(t))
	var got []string
	for _, o := range f.Named("terraform_data.a").Prior.Referrers {
		got = append(got, o.Prior.ResourceName())
	}
	if !slices.Equal(got, []string{"inside", "whole"}) {
		t.Errorf("got %v", got)
	}
}

func TestASmallNumberIsNoReference(t *testing.T) {
	engine := simulator.Change(t, "example_db.a: storage = 1\nb: input = 1", "example_db.c:")
	engine.Annotate = func(p *plan.Plan) {
		// The provider fills in the storage of the new one, and so of every one.
		p.Objects[0].After = append(p.Objects[0].After, plan.Leaf{Path: "storage", Place: "storage", Unknown: true})
	}
	f := Of(engine.First(t))
	if a := f.Named("example_db.a"); !f.IsGenerated(a, "storage") || len(a.Prior.Referrers) > 0 {
		t.Errorf("got the referrers %v", a.Prior.Referrers)
	}
}

// A probe shows which address an unknown reads. What it only works out from a guessed id is not to be trusted.
func TestWhatAFurtherPlanShows(t *testing.T) {
	engine := simulator.Change(t,
		"a:\nreader: input = { id = terraform_data.a.id, sum = sha256(terraform_data.a.id) }",
		"b:\nreader: input = { id = terraform_data.b.id, sum = sha256(terraform_data.b.id) }")
	first := NewRound(Trial{}, engine.First(t), nil)
	f := Read([]*Round{first})
	set := blocks.Set{Moves: []blocks.Move{{From: f.Named("terraform_data.a").Address, To: f.Named("terraform_data.b").Address}}}
	planned, err := engine.Plan(set, true)
	if err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		rounds  []*Round
		id, sum Kind
	}{
		"one plan": {[]*Round{first}, Unknown, Unknown},
		"a guess":  {[]*Round{first, NewRound(Trial{Set: set, Guesses: 1}, planned, nil)}, Reference, Opaque},
		"a move":   {[]*Round{first, NewRound(Trial{Set: set}, planned, nil)}, Reference, Literal},
	} {
		values := Read(test.rounds).Named("terraform_data.reader").Planned.Values
		if id, sum := values["input\x00id"][0].Kind, values["input\x00sum"][0].Kind; id != test.id || sum != test.sum {
			t.Errorf("%s gives %v and %v", name, id, sum)
		}
	}
}

func TestWhatCanBeUpdated(t *testing.T) {
	f := Of(simulator.Change(t,
		`example_vm.a: description = "x"; zone = "a"; size = 1`, `example_vm.a: description = "y"; zone = "b"; size = 1`).First(t))
	for place, want := range map[string][2]bool{"description": {true, false}, "zone": {false, true}, "size": {false, false}, "tags": {true, false}} {
		if got := [2]bool{f.IsUpdatable(f.Objects[0], place), f.IsForcing(f.Objects[0], place)}; got != want {
			t.Errorf("%s gives %v", place, got)
		}
	}
}
