//go:build slow

package acceptance

import (
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

func TestANewKeyDoesNotReorderTheOthers(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "guides/keys-by-number")
	w.change(actions{})
	w.set(`disks = ["archive", "logs", "data"]`)
	plannedOutput(t, w.plan(), "by_number", hcltest.Value(t, `["data", "logs", "archive", "scratch"]`))
}

func TestAMemberChangesOnlyItsOwnGroup(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "guides/groups-of-ten")
	w.change(actions{`group["0"]`: "create", `group["1"]`: "create"})
	w.set(`members = ["b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"]`)
	w.change(actions{`group["0"]`: "update"})
	// The number that "a" gave up is the last to be used again.
	w.set(`members = ["aa", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"]`)
	w.change(actions{`group["1"]`: "update"})
}

// The pin is checked in the plan and not in validation, which nothing gets past.
func TestAMisspeltPinDoesNotBlockADestroy(t *testing.T) {
	t.Parallel()
	start := args{"keys": `["deny-rest"]`, "min": "100", "max": "4096"}
	w := newWorkspace(t, numbers.allocation("this", start))
	w.change(actions{})
	w.write("main.tf", numbers.allocation("this", start.with(args{"pinned": "{ deny_rest = 4000 }"})))
	w.refuses("Correct the one that is misspelt")
	w.ok(w.Destroy(t.Context(), tfexec.Refresh(false)))
}
