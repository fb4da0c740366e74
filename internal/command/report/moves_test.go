package report

import (
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
)

func TestMovesSaysToApplyOnlyWhereNothingIsLeft(t *testing.T) {
	renames := []blocks.KeyRename{{Allocation: "n.n", KeyRename: plan.KeyRename{From: "p", To: "q", Holding: "1"}}}
	pasting := func(paste write.Paste) func(*Moves) {
		paste.Renames = renames
		return func(m *Moves) { m.Renames, m.Pastes = renames, []write.Paste{paste} }
	}
	const entry = `{ from = "p", to = "q", holding = "1" },`
	for name, test := range map[string]struct {
		change    func(*Moves)
		needsUser bool
		says      []string
	}{
		"shared files": {change: func(*Moves) {}, says: []string{`a.b -> module.m.a.b`, "Wrote m/moved.tf and moved.tf, with 1 move.", "Next: tofu apply.\n"}},
		"an import": {
			change: func(m *Moves) { m.Imports = []blocks.Import{{To: "n.n", Values: map[string]string{"k": "7"}}} },
			says:   []string{"n.n starts from the live values", `"k" = 7`},
		},
		"a plain removal": {
			change: func(m *Moves) { m.Destroyed = []migrate.Note{{Address: "a.c", Reason: "gone"}} },
			says:   []string{"still destroys 1 object", "Next: tofu apply"},
		},
		"a dry run":          {change: func(m *Moves) { m.DryRun = true }, says: []string{"This was a dry run", "!apply"}},
		"an incomplete plan": {change: func(m *Moves) { m.Verdict.Incomplete = true }, says: []string{incompleteNote, "!apply"}},
		"a finding":          {change: func(m *Moves) { m.Verdict.Findings = make([]judge.Finding, 1) }, needsUser: true, says: []string{"1 finding", "!apply"}},
		"no provider block":  {change: pasting(write.Paste{}), needsUser: true, says: []string{"to required_providers", entry, "!apply", "!destroys nothing"}},
		"the user's block":   {change: pasting(write.Paste{Name: "keys", File: "a.tf"}), needsUser: true, says: []string{`"keys" block in a.tf`, entry}},
		"an alias": {
			change:    pasting(write.Paste{ProviderConfig: plan.ProviderConfig{Alias: "west"}, Name: "keys", File: "a.tf"}),
			needsUser: true, says: []string{`with the alias "west" in a.tf`, entry},
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := Moves{Result: &migrate.Result{}, Program: "tofu", Change: write.Change{Files: []write.File{{Path: "m/moved.tf"}, {Path: "moved.tf"}}}}
			m.Moves = []blocks.Move{{From: fixture.Address("a.b[0]"), To: fixture.Address(`module.m["k"].a.b`)}}
			test.change(&m)
			if fixture.Says(t, m.text(Text), test.says...); m.NeedsUser() != test.needsUser {
				t.Errorf("whether it needs the user is not %v", test.needsUser)
			}
		})
	}
}
