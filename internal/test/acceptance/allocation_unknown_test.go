package acceptance

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
)

// Every argument in turn is unknown, with every edit. Each pair is an allocation of its own in one configuration.
func TestUnknownArgumentsReplaceNothing(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind) {
		var before, accepted, refused string
		want, blamed := actions{}, map[string]bool{}
		for editName, e := range k.edits {
			start := k.start.with(k.more)
			edited := start.with(e.args)
			for argument, value := range edited {
				name := editName + "_" + argument
				late := fmt.Sprintf("resource \"terraform_data\" \"%s_late\" { input = %s }\n", name, value) +
					k.allocation(name, edited.with(args{argument: "terraform_data." + name + "_late.output"})) + k.instances(name, edited, "")
				before += k.config(name, start)
				if e.moves || argument == "keys" || argument == "prefix_lengths" || argument == "pinned" || argument == "renamed" && editName == "remove" {
					accepted, refused, blamed[k.resource+"."+name] = accepted+k.config(name, start), refused+late, true
					continue
				}
				accepted, want[name+"_late"] = accepted+late, "create"
				e.expect(want, name)
			}
		}
		w := newWorkspace(t, before)
		w.plan()
		w.ok(w.tryApply())

		w.write("main.tf", refused)
		var events strings.Builder
		if _, err := w.PlanJSON(t.Context(), &events); err == nil {
			t.Fatal("the plan did not fail")
		}
		for line := range strings.Lines(events.String()) {
			var event struct{ Diagnostic tfjson.Diagnostic }
			w.ok(json.Unmarshal([]byte(line), &event))
			if strings.Contains(event.Diagnostic.Detail, "depends on first, with -target") {
				delete(blamed, event.Diagnostic.Address)
			}
		}
		if len(blamed) > 0 {
			t.Errorf("the plan did not refuse %v:\n%s", blamed, &events)
		}

		w.write("main.tf", accepted)
		w.change(want)
	})
}

func TestUnknownElements(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, subnets.config("s", subnets.start)+numbers.config("n", numbers.start))
	w.plan()
	w.apply()
	const late = `resource "terraform_data" "late" { input = { length = 23, block = "10.0.8.0/24", number = 950, key = "x" } }` + "\n"
	of := func(name string) string { return "terraform_data.late.output." + name }

	w.write("main.tf", late+
		subnets.allocation("s", subnets.start.with(args{"prefix_lengths": "{ b = " + of("length") + " }"}))+
		numbers.allocation("n", numbers.start.with(args{"keys": `["b", ` + of("key") + `]`})))
	w.refuses(`prefix_lengths["b"] is not known until apply`, `keys is not known until apply, so the plan cannot tell what becomes of "b", "c", "d" and "p"`)

	// The size or pin of a new key leaves no existing one in doubt, and nor do the keys of a new allocation.
	w.write("main.tf", late+
		subnets.config("s", subnets.start.with(args{
			"prefix_lengths": "{ a = " + of("length") + ", b = 24, c = 24, p = 24 }", "pinned": "{ x = " + of("block") + " }", "reserved": "[" + of("block") + ` == "" ? "" : "10.0.9.0/24"]`,
		}))+
		numbers.config("n", numbers.start.with(args{"keys": `["b", "c", "d", "p", "x"]`, "pinned": "{ x = " + of("number") + " }"}))+
		numbers.allocation("new", numbers.start.with(args{"keys": "[" + of("key") + "]"})))
	w.change(actions{"late": "create", `s["a"]`: "create", `n["x"]`: "create"})
}

func TestAnUnknownRangeNeedsAChoice(t *testing.T) {
	t.Parallel()
	config := func(version int, choice args) string {
		return fmt.Sprintf("resource \"terraform_data\" \"vpc\" { input = { range = \"10.0.0.0/20\", version = %d } }\n", version) +
			subnets.config("s", subnets.start.with(choice, args{"base_cidr_block": "terraform_data.vpc.output.range"})) +
			hosts.config("h", hosts.start.with(choice, args{"cidr_block": "terraform_data.vpc.output.range"}))
	}
	w := newWorkspace(t, config(1, nil))
	w.plan()
	w.ok(w.tryApply())
	w.write("main.tf", config(2, nil))
	w.refuses(`base_cidr_block is not known until apply, so the plan cannot tell whether a range still holds "b" and "c"`,
		" cidr_block is not known until apply", "allow_readdress = false", "allow_readdress = true")
	w.write("main.tf", config(2, args{"allow_readdress": "false"}))
	w.change(actions{"vpc": "update"})
}
