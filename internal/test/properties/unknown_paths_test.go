package properties

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

// Given the settings of a call that has no fault, unknown_paths has none either, and it blames a place if
// the call's keys are unknown. Beside a group_map whose keys are known, it may still blame one.
func TestUnknownPathsExplainsItsCall(t *testing.T) {
	unknownPaths := operation("unknown_paths")
	takesAPath := func(op *ops.Operation) bool { return op.Name == "flatten_map" || op.Name == "group_map" }
	forOperations(t, takesAPath, func(tr trial) bool {
		data, _ := tr.masked(func(*cell) bool { return true }, pick(tr.gen, 4, 12, 40))
		result, faults := tr.call(data)
		if faults.Any() {
			return false
		}
		options := tr.byName(tr.args(data))
		delete(options, "input")
		switch places, faults := unknownPaths.Call([]cty.Value{data[0], cty.ObjectVal(options)}); {
		case faults.Any():
			tr.Fatalf("unknown_paths failed: %s", faults)
		case !result.IsKnown() && places.LengthInt() == 0:
			tr.Fatal("the keys are unknown, and no place is blamed")
		case result.IsKnown() && places.LengthInt() > 0 && !tr.grouped:
			tr.Fatal("the keys are known, and a place is blamed")
		}
		return !result.IsKnown()
	})
}
