package kinds

import "testing"

func TestOf(t *testing.T) {
	for resourceType, want := range map[string]*Kind{
		"stablekeys_subnet_allocation": Subnet,
		"stablekeys_slot_allocation":   Slot,
		"subnet_allocation":            nil,
		"aws_subnet":                   nil,
	} {
		if got := Of(resourceType); got != want {
			t.Errorf("Of(%q) = %v, want %v", resourceType, got, want)
		}
	}
}
