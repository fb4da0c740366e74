package acceptance

import (
	"fmt"
	"testing"
)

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

func TestPairsFromAnAllocationSurviveANewBase(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "scenarios/pairs-from-allocation")
	w.change(actions{`vpc["hub"]`: "create", `vpc["shop"]`: "create", `subnet["hub/app"]`: "create", `subnet["hub/db"]`: "create", `subnet["shop/app"]`: "create"})
	const edit = `networks = {
	  hub  = { base_cidr_block = "10.0.0.0/20", prefix_lengths = { api = 23, app = 24, db = 26 } }
	  shop = { base_cidr_block = "10.9.0.0/20", prefix_lengths = { app = 23 }, readdress = %s }
	}`
	w.set(fmt.Sprintf(edit, "null"))
	w.refuses("allow_readdress = true")
	w.set(fmt.Sprintf(edit, "true"))
	w.change(actions{`vpc["shop"]`: "replace", `subnet["shop/app"]`: "replace", `subnet["hub/api"]`: "create"})
	says(t, read(w.WorkingDir(), "terraform.tfstate"), "10.9.0.0/23")
}
