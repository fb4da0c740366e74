//go:build slow

package acceptance

import (
	"encoding/json"
	"testing"
)

func TestCheck(t *testing.T) {
	t.Parallel()
	list := func(names string) string {
		return res("a", "count = length("+names+"); triggers_replace = "+names+"[count.index]")
	}
	byIndex := func(names, value string) string {
		return res("a", "for_each = { for i, name in "+names+" : name => i }; triggers_replace = { name = each.key, value = "+value+" }")
	}
	const cidr = `cidrsubnet("10.0.0.0/16", 8, each.value)`
	fixed := res("a", `for_each = { x = "10.0.5.0/24" }; triggers_replace = each.value`)
	allocated := subnetsOf("{ x = 24 }") + readerOf(`toset(["x"])`)
	pending := func(from, to string) string {
		return res("a", `for_each = toset(["`+to+`"])`) + block("moved", `from = terraform_data.a["`+from+`"]; to = terraform_data.a["`+to+`"]`)
	}
	for name, r := range (refactorings{
		"a list that grows at its front":  {before: list(`["x", "y"]`), after: list(`["w", "x", "y"]`), status: 2, says: []string{"a[0] is replaced", "a[1] is replaced", "has shifted"}},
		"a block from a position":         {before: byIndex(`["x", "y", "z"]`, cidr), after: byIndex(`["x", "z"]`, cidr), status: 2, says: []string{`a["z"] is replaced`, "subnet_allocation"}},
		"an allocation that is added":     {before: fixed, after: allocated, status: 2, says: []string{"the new stablekeys_subnet_allocation.net", "stablekeys moves"}},
		"an allocation that is destroyed": {before: allocated, after: fixed, status: 2, says: []string{"destroyed with its memory"}},
		"a move that only renames":        {before: res("a", `for_each = toset(["x"])`), after: pending("x", "y")},
		"moves that swap two objects": {
			before: res("a", "count = 2; input = 70 + count.index"),
			after: res("a", "for_each = { x = 71, y = 70 }; input = each.value") +
				block("moved", `from = terraform_data.a[0]; to = terraform_data.a["x"]`) + block("moved", `from = terraform_data.a[1]; to = terraform_data.a["y"]`),
			status: 2, says: []string{"takes over terraform_data.a[0], while its values are those of terraform_data.a[1]", "the moved block at main.tf:"},
		},
		"findings that are allowed":  {before: list(`["x", "y"]`), after: list(`["y", "x"]`), args: []string{"--allow", "terraform_data.a[*]"}, says: []string{"2 findings allowed"}},
		"one of two that is allowed": {before: list(`["x", "y"]`), after: list(`["y", "x"]`), args: []string{"--json", "--allow", "terraform_data.a[0]"}, status: 2, says: []string{`"kind": "shifted"`}},
	}) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			says(t, r.open(t).command(r.status, append([]string{"check"}, r.args...)...), r.says...)
		})
	}
}

func TestCheckReadsASavedPlan(t *testing.T) {
	t.Parallel()
	w := changed(t, res("a", twoByCount), res("a", twoByName))
	const byteOrderMark = "\ufeff"
	w.write("plan.json", byteOrderMark+string(must(json.Marshal(w.plan()))))
	says(t, w.command(2, "check", "--plan", "plan"), `made again as terraform_data.a["x"]`)
	says(t, w.command(2, "check", "--plan", "plan.json", "--engine", "none-is-needed"), `made again as terraform_data.a["x"]`)
	says(t, w.command(1, "check", "--plan", "terraform.tfstate"), "not the JSON of a plan")
}
