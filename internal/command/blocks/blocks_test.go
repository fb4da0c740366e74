package blocks_test

import (
	"os/exec"
	"slices"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
)

func TestSetsAreEqualIfTheyGiveOnePlan(t *testing.T) {
	move := func(to, reason string) []blocks.Move {
		return []blocks.Move{{From: fixture.Address("a.b[0]"), To: fixture.Address(to), Reason: reason}}
	}
	imports := func(id string) []blocks.Import { return []blocks.Import{{To: "a.c", ID: id}} }
	set := blocks.Set{Moves: move(`a.b["0"]`, "same position"), Imports: imports("{}")}
	for name, test := range map[string]struct {
		other blocks.Set
		equal bool
	}{
		"another reason":    {blocks.Set{Moves: move(`a.b["0"]`, "--keep"), Imports: set.Imports}, true},
		"an index as such":  {blocks.Set{Moves: move(`a.b[0]`, "same position"), Imports: set.Imports}, false},
		"another import id": {blocks.Set{Moves: set.Moves, Imports: imports(`{"web":1}`)}, false},
		"a rename more":     {blocks.Set{Moves: set.Moves, Imports: set.Imports, Renames: []blocks.KeyRename{{}}}, false},
	} {
		if got := set.Equal(test.other); got != test.equal {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestOneEntryServesEveryAllocationThatItFits(t *testing.T) {
	web, db := plan.KeyRename{From: "web", To: "www", Holding: "1"}, plan.KeyRename{From: "db", To: "sql", Holding: "2"}
	elsewhere := plan.KeyRename{From: "web", To: "www", Holding: "3"}
	got := blocks.Entries([]blocks.KeyRename{
		{Allocation: "a.c", KeyRename: elsewhere}, {Allocation: "a.a", KeyRename: web},
		{Allocation: "a.a", KeyRename: db}, {Allocation: "a.b", KeyRename: web},
	})
	if want := []plan.KeyRename{db, web, elsewhere}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAShellReadsAWordAsItWas(t *testing.T) {
	for _, text := range []string{"", `a.b["it's"]`, "*", "$HOME", "`date`", "two words", "a\nb", `back\slash`, "~", "a;b", "#1", "é"} {
		printed, err := exec.CommandContext(t.Context(), "sh", "-c", "printf '<%s>' "+blocks.ShellWord(text)).Output()
		if want := "<" + text + ">"; err != nil || string(printed) != want {
			t.Errorf("got %q and %v, want %q", printed, err, want)
		}
	}
	if plain := "aws_subnet.this:0=hub/web"; blocks.ShellWord(plain) != plain {
		t.Errorf("%s needs no quotes", plain)
	}
}
