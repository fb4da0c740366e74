package acceptance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// args are the arguments of an allocation in HCL.
type args map[string]string

func (a args) with(changes ...args) args {
	changed := maps.Clone(a)
	for _, change := range changes {
		maps.Copy(changed, change)
	}
	return changed
}

// A kind is one of the two resources.
type kind struct {
	resource, result string
	// keys gives the expression for the listed keys.
	keys  func(args) string
	start args
	edits map[string]edit
}

// An edit changes the arguments that a kind starts with, and so the instances of some keys.
type edit struct {
	args
	does actions
	// moves: it changes an existing assignment.
	moves bool
}

var subnets = kind{
	resource: "stablekeys_subnet_allocation", result: "cidr_blocks",
	keys: func(a args) string { return "keys(" + a["prefix_lengths"] + ")" },
	start: args{
		"base_cidr_block": `"10.0.0.0/20"`, "prefix_lengths": "{ b = 24, c = 24, p = 24 }", "pinned": `{ p = "10.0.15.0/24" }`, "reserved": `["10.0.0.0/24"]`,
	},
	edits: map[string]edit{
		"nothing": {},
		"add":     {args: args{"prefix_lengths": "{ a = 23, b = 24, c = 24, p = 24 }"}, does: actions{"a": "create"}},
		"remove":  {args: args{"prefix_lengths": "{ c = 24, p = 24 }"}, does: actions{"b": "delete"}},
		"grow":    {args: args{"prefix_lengths": "{ b = 22, c = 24, p = 24 }"}, does: actions{"b": "replace"}, moves: true},
		"shrink":  {args: args{"prefix_lengths": "{ b = 25, c = 24, p = 24 }"}, does: actions{"b": "replace"}, moves: true},
		"pin":     {args: args{"pinned": `{ b = "10.0.8.0/24", p = "10.0.15.0/24" }`}, does: actions{"b": "replace"}, moves: true},
		"unpin":   {args: args{"pinned": "{ p = null }"}},
		"reserve": {args: args{"reserved": `["10.0.8.0/22", ""]`}},
		"widen":   {args: args{"base_cidr_block": `"10.0.0.0/16"`}},
	},
}

var numbers = kind{
	resource: "stablekeys_number_allocation", result: "numbers",
	keys:  func(a args) string { return a["keys"] },
	start: args{"keys": `["b", "c", "d", "p"]`, "min": "100", "max": "999", "step": "10", "ordered": "true", "pinned": "{ p = 900 }"},
	edits: map[string]edit{
		"nothing": {},
		"add":     {args: args{"keys": `["b", "a", "c", "d", "p"]`}, does: actions{"a": "create"}},
		"remove":  {args: args{"keys": `["c", "d", "p"]`}, does: actions{"b": "delete"}},
		"reorder": {args: args{"keys": `["d", "b", "c", "p"]`}, does: actions{"d": "replace"}, moves: true},
		"pin":     {args: args{"pinned": "{ b = 105, p = 900 }"}, does: actions{"b": "replace"}, moves: true},
		"unpin":   {args: args{"pinned": "{ p = null }"}},
		"widen":   {args: args{"min": "1", "step": `"7"`}},
	},
}

var kinds = map[string]kind{"subnets": subnets, "numbers": numbers}

// allocation writes the resource alone.
func (k kind) allocation(name string, a args) string {
	var body strings.Builder
	for _, argument := range slices.Sorted(maps.Keys(a)) {
		fmt.Fprintf(&body, "  %s = %s\n", argument, a[argument])
	}
	return fmt.Sprintf("resource %q %q {\n%s}\n", k.resource, name, &body)
}

// instances writes one instance for each listed key, which is replaced if its assignment changes.
func (k kind) instances(name string, a args, more string) string {
	return fmt.Sprintf("resource \"terraform_data\" %q {\n  for_each = toset(%s)\n  triggers_replace = %s.%[1]s.%[4]s[each.key]\n%s\n}\n",
		name, k.keys(a), k.resource, k.result, more)
}

func (k kind) config(name string, a args) string {
	return k.allocation(name, a) + k.instances(name, a, "")
}

// expect adds what an edit does to the instances of one allocation.
func (e edit) expect(all actions, name string) {
	for key, does := range e.does {
		all[fmt.Sprintf("%s[%q]", name, key)] = does
	}
}

func forEachKind(t *testing.T, test func(*testing.T, kind)) {
	t.Parallel()
	for name, k := range kinds {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, k)
		})
	}
}

func TestEditsTouchOnlyTheirOwnKeys(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind) {
		var before, after string
		want := actions{}
		for name, e := range k.edits {
			before, after = before+k.config(name, k.start), after+k.config(name, k.start.with(e.args))
			e.expect(want, name)
		}
		w := newWorkspace(t, before)
		w.plan()
		w.apply()
		w.write("main.tf", after)
		w.change(want)
	})
}

func TestResourceExamplesMoveNothing(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "resources/stablekeys_subnet_allocation")
	w.plan()
	w.apply()
	w.set(`subnets = { "app/0" = 24, "app/a" = 24, "app/b" = 24, "db/0" = 26, "db/a" = 26, "db/b" = 26 }`)
	w.change(actions{`subnet["app/0"]`: "create", `subnet["db/0"]`: "create"})
	w.set(`subnets = { "app/0" = 24, "app/b" = 24, "db/0" = 26, "db/b" = 26 }`)
	w.change(actions{`subnet["app/a"]`: "delete", `subnet["db/a"]`: "delete"})

	w = exampleWorkspace(t, "resources/stablekeys_number_allocation")
	w.plan()
	w.apply()
	w.set(`rules = ["ssh", "ntp", "https", "deny-rest"]`)
	plannedOutput(t, w.plan(), "numbers", hcltest.Value(t, `{ ssh = 110, ntp = 115, https = 120, deny-rest = 4000 }`))
	w.change(actions{`rule["ntp"]`: "create"})
}

func TestPairsFromAnAllocationSurviveANewBase(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "scenarios/pairs-from-allocation")
	w.change(actions{`vpc["hub"]`: "create", `vpc["shop"]`: "create", `subnet["hub/app"]`: "create", `subnet["hub/db"]`: "create", `subnet["shop/app"]`: "create"})
	w.set(`networks = {
	  hub  = { base_cidr_block = "10.0.0.0/20", prefix_lengths = { api = 23, app = 24, db = 26 } }
	  shop = { base_cidr_block = "10.9.0.0/20", prefix_lengths = { app = 23 } }
	}`)
	w.change(actions{`vpc["shop"]`: "replace", `subnet["shop/app"]`: "replace", `subnet["hub/api"]`: "create"})
	says(t, read(w.WorkingDir(), "terraform.tfstate"), "10.9.0.0/23")
}

func TestAFailedApplyGivesAwayNothingLive(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind) {
		// Under create_before_destroy an instance is destroyed after what uses it has changed, and here that fails.
		config := func(a args, exit int) string {
			return k.allocation("this", a) + k.instances("this", a, "lifecycle { create_before_destroy = true }") + fmt.Sprintf(`
				resource "terraform_data" "user" {
				  input = values(terraform_data.this)[*].id
				  lifecycle {
				    postcondition {
				      condition     = self.output == null || %d == 0
				      error_message = "Half-way."
				    }
				  }
				}
				output "all" { value = %s.this.%s }`, exit, k.resource, k.result)
		}
		w := newWorkspace(t, config(k.start, 0))
		live := w.plan().OutputChanges["all"].After.(map[string]any)["b"]
		w.apply()

		removed := k.start.with(k.edits["remove"].args)
		w.write("main.tf", config(removed, 1))
		w.plan()
		if w.tryApply() == nil {
			t.Fatal("the apply did not fail")
		}

		renamed := args{}
		for argument, value := range k.start {
			renamed[argument] = strings.NewReplacer("b = ", "a = ", `"b"`, `"a"`).Replace(value)
		}
		w.write("main.tf", config(renamed, 0))
		plan := w.plan()
		if got := plan.OutputChanges["all"].After.(map[string]any)["a"]; got == nil || got == live || actionsOf(plan)[`this["b"]`] != "delete" {
			t.Errorf("the new key gets %v while b has %v, and the plan does %v", got, live, actionsOf(plan))
		}

		w.write("main.tf", config(k.start, 0))
		w.change(actions{"user": "update"})
	})
}

func TestBadRequestsLeaveTheStateAlone(t *testing.T) {
	refusals := map[string]map[string]args{
		subnets.resource: {
			`has no room for a /20 for "a". What is free`:                         {"prefix_lengths": "{ a = 20, b = 24, c = 24 }"},
			`pinned["x"] is 10.9.0.0/24, which is outside the base`:               {"pinned": `{ x = "10.9.0.0/24" }`},
			`pinned["x"] is 10.0.0.0/21, which overlaps the reserved 10.0.0.0/24`: {"pinned": `{ x = "10.0.0.0/21" }`},
			`overlaps 10.0.1.0/24, the block of "b"`:                              {"pinned": `{ x = "10.0.1.0/25" }`},
			`does not hold 10.0.1.0/24, the block of "b"`:                         {"base_cidr_block": `"10.0.8.0/21"`},
			`reserved[0] is 10.0.0.1/24, which has host bits set`:                 {"reserved": `["10.0.0.1/24"]`},
			`prefix_lengths["a"] is 24.5. Write a whole number`:                   {"prefix_lengths": "{ a = 24.5 }"},
			`prefix_lengths["a"] is null, and the key has no pin`:                 {"prefix_lengths": "{ a = null }"},
			`pinned["x"] is null or empty, and the key is not in prefix_lengths`:  {"pinned": `{ x = "" }`},
		},
		numbers.resource: {
			`no room for "0", "1", "2", "3", "4", "5", "6", "7", "8" and "9" between "b" (110) and "c" (120). These entries in pinned make room`: {
				"keys": `concat(["b"], range(10), ["c", "d", "p"])`,
			},
			`keys[1] is "b", and so is keys[0]`:              {"keys": `["b", "b"]`},
			`keys[0] is null`:                                {"keys": `[null]`},
			`min is 1000, which is above max, 999`:           {"min": "1000"},
			`step is 0`:                                      {"step": "0"},
			`does not hold 110, the number of "b"`:           {"min": "115"},
			`pinned["x"] is 120, which is the number of "c"`: {"pinned": "{ x = 120 }"},
			`"b" comes before "c" in keys`:                   {"pinned": "{ b = 125 }"},
		},
	}
	forEachKind(t, func(t *testing.T, k kind) {
		w := newWorkspace(t, k.allocation("this", k.start))
		w.plan()
		w.apply()
		state := read(w.WorkingDir(), "terraform.tfstate")
		for text, change := range refusals[k.resource] {
			w.write("main.tf", k.allocation("this", k.start.with(change)))
			w.refuses(text)
		}
		if read(w.WorkingDir(), "terraform.tfstate") != state {
			t.Error("the state changed")
		}
	})
}
