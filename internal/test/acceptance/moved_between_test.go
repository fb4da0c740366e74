package acceptance

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestInstancesMoveIntoModulesAndOutAgain(t *testing.T) {
	t.Parallel()
	const flat, nested = "terraform_data.this", "module.item[{key}].terraform_data.this[0]"
	moves := func(from, to string) string {
		return fmt.Sprintf(`
			locals { names = toset(["a", "b\n\u0301"]) }
			output "moves" { value = provider::stablekeys::moved_blocks(%q, local.names, { to = %q }) }`, from, to)
	}
	const resource = `
		resource "terraform_data" "this" {
		  for_each         = local.names
		  triggers_replace = each.key
		}`
	const module = `
		module "item" {
		  source   = "./item"
		  for_each = local.names
		  name     = each.key
		}`
	w := newWorkspace(t, moves(flat, nested)+resource)
	w.write("item/main.tf", "variable \"name\" {}\nresource \"terraform_data\" \"this\" {\ncount = 1\ntriggers_replace = var.name\n}")
	w.plan()
	w.apply()
	for _, next := range []string{moves(nested, flat) + module, moves(flat, nested) + resource} {
		var text string
		w.ok(json.Unmarshal(must(w.Output(t.Context()))["moves"].Value, &text))
		w.write("moved.tf", text)
		w.write("main.tf", next)
		w.init()
		w.printed.Reset()
		if w.change(actions{}); strings.Count(w.printed.String(), " has moved to ") != 2 {
			t.Fatalf("want two moves:\n%s", &w.printed)
		}
	}
}
