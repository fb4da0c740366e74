package judge

import (
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// cure shows the lines that suit what the list holds.
func (l *list) cure() string {
	const (
		byName = "Key them by name, and then have stablekeys moves keep the objects:\n" +
			"  for_each = toset(var.names)  # or { for item in var.items : item.name => item }"
		bySlot = "These are ids, which are not known when a key must be. Give them slots, " +
			"and then have stablekeys moves keep the objects:\n" +
			"  resource \"stablekeys_slot_allocation\" \"this\" { values = var.ids }\n" +
			"  for_each = stablekeys_slot_allocation.this.indexes  # and var.ids[each.value]"
		numbers = "Take the numbers that follow the index from an allocation:\n" +
			"  priority = stablekeys_number_allocation.this.numbers[each.key]"
		networks = "Take the blocks or addresses that follow the index from an allocation:\n" +
			"  cidr_block = stablekeys_subnet_allocation.this.cidr_blocks[each.key]"
	)
	lines := []string{byName}
	if l.passesOnly(func(v facts.PriorValue) bool { return len(v.Refs) > 0 }) {
		lines = []string{bySlot}
	}
	if l.followsIndex(isNetwork) {
		lines = append(lines, networks)
	} else if l.followsIndex(isWholeNumber) {
		lines = append(lines, numbers)
	}
	return strings.Join(append(lines, "Until then, add and remove only at the end of the list."), "\n")
}

// passesOnly reports whether every value that differs between the elements, and passes with them, meets a test.
func (l *list) passesOnly(test func(facts.PriorValue) bool) bool {
	for _, place := range l.passing {
		if l.isSteady(place) {
			continue
		}
		for _, e := range l.elements {
			if e.Prior == nil {
				continue
			}
			if values := e.Prior.Values[place]; len(values) > 0 && !slices.ContainsFunc(values, test) {
				return false
			}
		}
	}
	return true
}

// followsIndex reports whether some argument stays at each index, differs for each, and meets a test.
func (l *list) followsIndex(test func(string) bool) bool {
	return slices.ContainsFunc(l.steady, func(place string) bool {
		seen := map[string]bool{}
		for _, e := range l.elements {
			if _, configured := e.Configured[plan.Attribute(place)]; !configured {
				return false
			}
			if e.Prior == nil {
				continue
			}
			values := e.Prior.Values[place]
			if len(values) != 1 || seen[values[0].Text] {
				return false
			}
			seen[values[0].Text] = true
			if !test(values[0].Text) {
				return false
			}
		}
		return len(seen) > 1
	})
}
