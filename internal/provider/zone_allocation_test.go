package provider

import (
	"maps"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
)

// After an import, ignore_changes keeps zones null. The keys must then stay, and a pin must still hold.
func TestNullZonesKeepKeysAndPins(t *testing.T) {
	text := func(s string) tftypes.Value { return tftypes.NewValue(tftypes.String, s) }
	mapOfText := tftypes.Map{ElementType: tftypes.String}
	given := &arguments{values: map[string]tftypes.Value{
		"keys":    tftypes.NewValue(listOfText, []tftypes.Value{text("a")}),
		"zones":   tftypes.NewValue(listOfText, nil),
		"retired": tftypes.NewValue(listOfText, nil),
		"renamed": tftypes.NewValue(mapOfText, nil),
		"pinned":  tftypes.NewValue(mapOfText, map[string]tftypes.Value{"a": text(""), "p": text("y")}),
	}}
	config := newZoneAllocation().(*allocation[string]).configOf(given)
	outcome, faults := allocate.Plan(allocate.Ledger[string]{Assigned: map[string]string{"a": "x"}}, config)
	if want := map[string]string{"a": "x", "p": "y"}; faults.Any() || !maps.Equal(outcome.Assigned, want) {
		t.Errorf("got %v %s, want %v", outcome.Assigned, faults, want)
	}
}
