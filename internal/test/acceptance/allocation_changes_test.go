package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// warns requires that the next plan prints a warning with each text, or no warning if there is none.
func (w *workspace) warns(texts ...string) {
	w.t.Helper()
	w.printed.Reset()
	w.ok(w.tryPlan())
	_, warnings, warned := strings.Cut(w.printed.String(), "Warning:")
	if says(w.t, warnings, texts...); warned && len(texts) == 0 {
		w.t.Errorf("the plan warns:%s", warnings)
	}
}

func TestARenameReplacesNothing(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind) {
		w := newWorkspace(t, k.allocation("this", k.start)+k.reader("this", "b"))
		w.change(actions{"this": "create"})

		w.write("main.tf", k.allocation("this", k.start.withKey("q").with(args{"renamed": `{ b = "qq" }`})))
		w.warns(`No rename for "b"`, `"qq" is not one of the keys`)

		w.write("main.tf", k.allocation("this", k.start.withKey("q").with(args{"renamed": `{ b = "q", c = null }`}))+k.reader("this", "q"))
		w.warns()
		w.change(actions{})

		w.write("main.tf", k.allocation("this", k.start.with(args{"renamed": `{ b = "q", q = "b" }`}))+k.reader("this", "b"))
		w.change(actions{})
	})
}

func TestARenameTogetherWithAnotherEdit(t *testing.T) {
	t.Parallel()
	cases := map[string]struct {
		kind
		edit args
		want string
	}{
		"pin":     {hosts, args{"pinned": `{ b = "10.0.0.9", p = "10.0.0.12" }`}, `{ q = "10.0.0.9", c = "10.0.0.6", p = "10.0.0.12" }`},
		"grow":    {subnets, args{"prefix_lengths": "{ b = 23, c = 24 }", "reserved": "[]"}, `{ q = "10.0.0.0/23", c = "10.0.14.0/24", p = "10.0.15.0/24" }`},
		"shrink":  {subnets, args{"prefix_lengths": "{ b = 25, c = 24 }"}, `{ q = "10.0.1.0/25", c = "10.0.14.0/24", p = "10.0.15.0/24" }`},
		"reorder": {numbers, args{"keys": `["d", "b", "c", "p"]`}, "{ d = 104, q = 110, c = 120, p = 900 }"},
		"retire":  {zones, zones.edits["retire"].args, `{ q = "x", c = "z", d = "x", p = "z" }`},
	}
	var before, after string
	for name, c := range cases {
		before += c.allocation(name, c.start)
		after += c.allocation(name, c.start.with(c.edit).withKey("q").with(args{"renamed": `{ b = "q" }`})) + c.output(name)
	}
	w := newWorkspace(t, before)
	w.change(actions{})
	w.write("main.tf", after)
	plan := w.plan()
	for name, c := range cases {
		plannedOutput(t, plan, name, hcltest.Value(t, c.want))
	}
	w.apply()
}

// The apply fails after the allocation has changed, and before what uses it has.
func TestUndoingAFailedApplyChangesNothingLive(t *testing.T) {
	t.Parallel()
	readdress := args{"allow_readdress": "true", "pinned": "{}"}
	cases := map[string]struct {
		kind
		edit, undo args
	}{
		"rename":  {numbers, numbers.start.withKey("q").with(args{"renamed": `{ b = "q" }`}), args{"renamed": `{ q = "b" }`}},
		"revert":  {zones, zones.start.withKey("q").with(args{"renamed": `{ b = "q" }`}), nil},
		"subnets": {subnets, readdress.with(args{"base_cidr_block": `"10.1.0.0/20"`}), readdress},
		"hosts":   {hosts, readdress.with(args{"cidr_block": `"10.1.0.0/28"`}), readdress},
		"zones":   {zones, zones.edits["retire"].args, args{"pinned": `{ c = "y", p = "z" }`}},
	}
	var start, failing, undone string
	want := actions{}
	for name, c := range cases {
		config := func(a args, passes bool) string {
			return c.allocation(name, a) + fmt.Sprintf(`
				resource "terraform_data" "%[1]s_gate" {
				  input = %[2]s.%[1]s.%[3]s
				  lifecycle {
				    postcondition {
				      condition     = self.output == null || %[4]t
				      error_message = "Half-way."
				    }
				  }
				}
				resource "terraform_data" "%[1]s" {
				  input      = %[2]s.%[1]s.%[3]s
				  depends_on = [terraform_data.%[1]s_gate]
				}
			`, name, c.resource, c.result, passes)
		}
		start, failing, undone = start+config(c.start, true), failing+config(c.start.with(c.edit), false), undone+config(c.start.with(c.undo), true)
		want[name+"_gate"] = "update"
	}
	w := newWorkspace(t, start)
	w.plan()
	w.apply()
	w.write("main.tf", failing)
	if w.plan(); w.tryApply() == nil {
		t.Fatal("the apply did not fail")
	}
	w.write("main.tf", undone)
	w.change(want)
}

func TestReaddressingTakesOneApply(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ attribute, warning string }{
		"known":   {"input", `"b" moves from 10.0.0.0/24 to 10.1.0.0/24`},
		"unknown": {"output", `"b" has 10.0.0.0/24 now`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := func(network, lengths string) string {
				return fmt.Sprintf("resource \"terraform_data\" \"vpc\" {\ninput = %q\ntriggers_replace = %[1]q\n}\n", network) +
					subnets.config("s", args{"base_cidr_block": "terraform_data.vpc." + c.attribute, "prefix_lengths": lengths, "allow_readdress": "true"}) +
					hosts.config("h", args{"cidr_block": subnets.resource + ".s.cidr_blocks.b", "keys": `["dns"]`, "allow_readdress": "true"})
			}
			w := newWorkspace(t, config("10.0.0.0/20", "{ b = 24 }"))
			w.warns()
			w.apply()
			w.write("main.tf", config("10.0.0.0/20", "{ b = 24, c = 25 }"))
			w.warns()
			w.change(actions{`s["c"]`: "create"})

			w.write("main.tf", config("10.1.0.0/20", "{ b = 24, c = 24 }"))
			w.warns(c.warning, `for "dns"`)
			w.change(actions{"vpc": "replace", `s["b"]`: "replace", `s["c"]`: "replace", `h["dns"]`: "replace"})
			w.write("outputs.tf", subnets.output("s")+hosts.output("h"))
			plan := w.plan()
			plannedOutput(t, plan, "s", hcltest.Value(t, `{ b = "10.1.0.0/24", c = "10.1.1.0/24" }`))
			plannedOutput(t, plan, "h", hcltest.Value(t, `{ dns = "10.1.0.4" }`))
		})
	}
}

func TestEveryKeyThatMovesIsWarnedOf(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, subnets.config("this", subnets.start))
	w.plan()
	w.apply()
	w.write("main.tf", subnets.config("this", subnets.start.with(args{"prefix_lengths": "{ b = 23, c = 22, p = 24 }", "allow_move": "true"})))
	w.warns(`"b" moves from 10.0.1.0/24 to 10.0.2.0/23: 10.0.0.0/23 would overlap the reserved 10.0.0.0/24`, `"c" moves from 10.0.14.0/24 to 10.0.4.0/22: 10.0.12.0/22 would overlap "p" (10.0.15.0/24)`)
	w.change(actions{`this["b"]`: "replace", `this["c"]`: "replace"})
}
