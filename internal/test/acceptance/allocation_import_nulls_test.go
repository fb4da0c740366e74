//go:build slow

package acceptance

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// An import leaves the arguments null, and ignore_changes keeps one so for good.
func TestAnIgnoredArgumentIsAnErrorOnceAKeyNeedsIt(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind) {
		w, i := k.adopting(t), imports[k.resource]
		example := read(w.WorkingDir(), "resource.tf")
		w.write("resource.tf", regexp.MustCompile(`resource "stablekeys_.*\n`).ReplaceAllString(example, "${0}lifecycle { ignore_changes = ["+i.bound+"] }\n"))
		w.write("import.tf", read(w.WorkingDir(), "import.hcl"))
		w.change(actions{})
		w.set(i.adding)
		w.refuses(i.bound+` is null, and is needed for "new"`, "take "+i.bound+" out of ignore_changes")
		w.write("resource.tf", example)
		w.change(actions{i.instances + `["new"]`: "create"})
	})
}

// The id has no arguments in it, so the generated block has them all null, for the user to fill in.
func TestAGeneratedConfigurationPlansOnceFilledIn(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind) {
		id := strconv.Quote(imports[k.resource].startID)
		w := newWorkspace(t, "import {\nto = "+k.resource+".this\nid = "+id+"\n}\n")
		if _, err := w.Plan(t.Context(), tfexec.GenerateConfigOut("generated.tf")); err == nil {
			t.Fatal("a block with no arguments planned")
		}
		generated := read(w.WorkingDir(), "generated.tf")
		for argument, value := range k.start {
			generated = regexp.MustCompile(`(?m)^\s*`+argument+` *= null$`).ReplaceAllLiteralString(generated, argument+" = "+value)
		}
		w.write("generated.tf", generated+k.output("this"))
		plannedOutput(t, w.plan(), "this", hcltest.Value(t, imports[k.resource].startID))
		w.apply()
	})
}
