package likeness

import (
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/simulator"
)

// pairOf compares a[0] with a["bob"], each of which has some input. An object "kept" stays, and "new" is created.
func pairOf(t *testing.T, prior, planned string) (c Comparer, from, to *facts.Object) {
	t.Helper()
	f := facts.Of(simulator.Change(t,
		"kept:\na: count = 1; input = "+prior, "kept:\nnew:\na: for_each = toset([\"bob\"]); input = "+planned).First(t))
	return New(pairing.New(f, nil)), f.Named("terraform_data.a[0]"), f.Named(`terraform_data.a["bob"]`)
}

func TestAlike(t *testing.T) {
	for inputs, want := range map[[2]string]bool{
		{`"x"`, `"x"`}:                                 true,
		{`"x"`, `"y"`}:                                 false,
		{`["x", "y"]`, `["y", "x"]`}:                   true,
		{`["x", "y"]`, `["x"]`}:                        false,
		{`{ a = "x", b = "" }`, `{ a = "x" }`}:         true,
		{`{ a = "x", b = "y" }`, `{ a = "x" }`}:        false,
		{`["x", "y"]`, `["x", terraform_data.new.id]`}: true,
		{`{ a = "x" }`, `terraform_data.new.id`}:       true,
		// The plan knows the id of what is kept, so an unknown is not that.
		{`terraform_data.kept.id`, `terraform_data.new.id`}: false,
	} {
		if c, from, to := pairOf(t, inputs[0], inputs[1]); c.Alike(from, to, Nothing) != want {
			t.Errorf("%s and %s give %v", inputs[0], inputs[1], !want)
		}
	}
}

func TestNames(t *testing.T) {
	type answers struct{ isNamed, takesName, takesNamesake bool }
	for inputs, want := range map[[2]string]answers{
		{`"bob@example.com"`, `"bob@example.com"`}: {isNamed: true},
		{`"ann@example.com"`, `"bob@example.com"`}: {takesName: true},
		{`"user-1"`, `"user-bob"`}:                 {},
		{`"jim.bob"`, `"bob"`}:                     {takesNamesake: true},
		{`"old"`, `"new"`}:                         {},
	} {
		c, from, to := pairOf(t, inputs[0], inputs[1])
		was := from.Prior.Identity
		if got := (answers{c.IsNamed(was, from, to), c.NameTakenAt(was, from, to) != "", c.TakesNamesake(was, from, to)}); got != want {
			t.Errorf("%s and %s give %+v", inputs[0], inputs[1], got)
		}
	}
}
