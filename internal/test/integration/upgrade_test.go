//go:build real

package integration

import (
	"slices"
	"testing"
)

// Three modules get a major version, in the shapes that public ones have: a zone and its records become one module
// with other keys, a list of policies becomes a map while a password's block is renamed, and a cluster's call is renamed
// while its nodes count from 1.
func TestModulesAreUpgradedWithNothingDestroyed(t *testing.T) {
	t.Parallel()
	w := copyOf(t, "testdata/upgrade", onMoto(t))
	w.run("apply", "-auto-approve")
	w.write("main.tf", read(t, "testdata/upgraded.tf"))
	w.run("init")

	first := w.tryMoves()
	var asked []string
	for _, question := range first.Doubts {
		asked = append(asked, question.Address)
	}
	slices.Sort(asked)
	if want := []string{
		`module.access.aws_iam_user_login_profile.plain[0]`,
		`module.records.aws_route53_record.this[" A"]`,
		`module.records.aws_route53_record.this[" MX"]`,
	}; !slices.Equal(asked, want) || len(first.Moves) != 8 {
		t.Fatalf("want 8 moves, and questions about %q:\n%s", want, first.text)
	}
	w.plan()
	if verdict, err := w.exec(commandPath, "check", "--engine", enginePath, "--plan", "plan"); err == nil {
		t.Errorf("check passes the plan that deletes the apex:\n%s", verdict)
	}

	w.moves("--keep", "module.records", "--keep", "module.access")
	p := w.plan()
	// moto does not give back all of a cluster's settings, so that is updated in every plan.
	for _, instance := range p.Instances {
		if actions := instance.Change.Actions; slices.Contains(actions, "delete") || slices.Contains(actions, "create") {
			t.Errorf("the plan would %v %s", actions, instance.Address)
		}
	}
	w.shows(p, `module.cluster.aws_db_parameter_group.node["1"]`, "name", `"shop-1"`)
	w.shows(p, `module.dns.aws_route53_record.this["mail"]`, "type", `"MX"`)
}
