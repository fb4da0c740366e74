//go:build real

package integration

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// An outcome is what the tests read of stablekeys moves --json.
type outcome struct {
	Moves             []struct{ From, To string }
	Destroyed, Doubts []struct{ Address string }
	Plans             int
	text              string
}

// tryMoves runs the command, which may end with a question for the user.
func (w workspace) tryMoves(args ...string) outcome {
	w.t.Helper()
	stdout, err := w.exec(commandPath, append([]string{"moves", "--json", "--engine", enginePath}, args...)...)
	o := outcome{text: stdout}
	if json.Unmarshal([]byte(stdout), &o) != nil {
		w.t.Fatalf("moves %v: %v\n%s", args, err, stdout)
	}
	w.t.Logf("%d moves in %d plans", len(o.Moves), o.Plans)
	if o.Plans > 7 {
		w.t.Errorf("it took %d plans", o.Plans)
	}
	return o
}

// moves requires that the command keeps everything.
func (w workspace) moves(args ...string) outcome {
	w.t.Helper()
	o := w.tryMoves(args...)
	if len(o.Destroyed) > 0 {
		w.t.Fatalf("the command has not kept everything:\n%s", o.text)
	}
	return o
}

func TestACountBasedVPCGoesToNames(t *testing.T) {
	t.Parallel()
	w := copyOf(t, "testdata/vpc", onMoto(t))
	w.run("apply", "-auto-approve")

	w.write("vpc/zones.tf", read(t, "testdata/zones_by_name.tf"))
	w.edit("main.tf", `Team = "network"`, `Team = "platform", Stage = "live"`)
	w.run("init")
	zones := []string{"eu-west-1c", "eu-west-1a", "eu-west-1b"}
	o := w.moves()
	for _, move := range o.Moves {
		if index := move.From[len(move.From)-2] - '0'; !strings.Contains(move.To, zones[index]) {
			t.Errorf("%s moves to %s", move.From, move.To)
		}
	}
	inModule := func(resources string) string {
		return strings.Join(prefixed("module.vpc.", strings.Fields(resources)...), " ")
	}
	subnets := slices.Concat(prefixed("public/", zones...), prefixed("private/", zones...))
	p := w.change(
		update.each(inModule("aws_vpc.this aws_internet_gateway.this aws_route_table.public stablekeys_subnet_allocation.this")),
		update.each(inModule("aws_subnet.this"), subnets...),
		update.each(inModule("aws_eip.nat aws_nat_gateway.this aws_route_table.private"), zones...),
	)
	w.shows(p, `module.vpc.aws_subnet.this["public/eu-west-1a"]`, "cidr_block", `"10.0.101.0/24"`)

	w.remove("moved_this_state.tf")
	w.edit("main.tf", `"eu-west-1a", `, "")
	w.change(
		update.each(inModule("stablekeys_subnet_allocation.this")),
		destroy.each(inModule("aws_subnet.this aws_route_table_association.this"), "public/eu-west-1a", "private/eu-west-1a"),
		destroy.each(inModule("aws_eip.nat aws_nat_gateway.this aws_route_table.private aws_route.nat"), "eu-west-1a"),
	)
}

// One person leaves and another joins as the list becomes a set, and again afterwards. A secret's block is renamed too.
func TestAJoinerNeverGetsALeaversPassword(t *testing.T) {
	t.Parallel()
	w := copyOf(t, "testdata/passwords", nil)
	apply := func() (passwords map[string]string) {
		w.run("apply", "-auto-approve")
		w.run("plan", "-detailed-exitcode")
		ok(t, json.Unmarshal([]byte(w.run("output", "-json", "passwords")), &passwords))
		return passwords
	}
	was := apply()
	turnover := func(joiner string, wantMoves int) {
		t.Helper()
		o := w.tryMoves()
		if len(o.Moves) != wantMoves {
			t.Fatalf("want %d moves:\n%s", wantMoves, o.text)
		}
		now := apply()
		for name, password := range was {
			if kept, stays := now[name]; stays && kept != password || now[joiner] == password {
				t.Errorf("the password of %s has not stayed theirs alone", name)
			}
			if strings.Contains(o.text+read(t, filepath.Join(w.dir, "moved_this_state.tf")), password) {
				t.Errorf("the password of %s is shown", name)
			}
		}
		was = maps.Clone(now)
	}

	w.write("main.tf", strings.NewReplacer(
		`"omar"`, `"wei"`,
		"count  = length(local.people)", "for_each = toset(local.people)",
		"count = length(local.people)", "for_each = toset(local.people)",
		"local.people[count.index]", "each.key",
		"count.index", "each.key",
	).Replace(read(t, "testdata/passwords/main.tf")))
	turnover("wei", 4)

	w.edit("main.tf", `"ines"`, `"yusuf"`)
	w.edit("main.tf", `"signing"`, `"session"`)
	turnover("yusuf", 0)

	w.edit("main.tf", `"session"`, `"cookie"`)
	if o := w.moves("--rename", "session=cookie"); len(o.Moves) != 1 {
		t.Errorf("a secret's block that is told to move does not:\n%s", o.text)
	}
}
