package lookup

import (
	"iter"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// A filled reference has what one request puts in each of its slots.
type filled struct {
	*pattern.Reference
	slots []names
}

// names is what a slot stands for: none where it is absent, several where it is a list.
type names struct {
	known []string
	// unknown says that unknowns may add to them, or change their order.
	unknown bool
}

func fill(request *walk.Binding, reference *pattern.Reference, lists bool) filled {
	f := filled{Reference: reference, slots: make([]names, len(reference.Slots))}
	for i, slot := range reference.Slots {
		var wrong *fault.Fault
		f.slots[i], wrong = readSlot(request, slot, lists)
		request.Fail(wrong)
	}
	return f
}

func readSlot(request *walk.Binding, slot pattern.Slot, lists bool) (names, *fault.Fault) {
	if slot.Key && request.Name().Value.IsNull() {
		return names{}, request.Nameless()
	}
	if slot.Key {
		return names{}.with(request.Name(), slot)
	}
	n, f := request.Read(slot.Attrs)
	switch {
	case f != nil:
		return names{}, f
	case !n.Value.IsKnown():
		return names{unknown: true}, nil
	case n.Value.IsNull():
		if slot.Optional || request.Forgiven(slot.Attrs) {
			return names{}, nil
		}
		return names{}, fault.At(n.Place, "is null, and a reference needs a name from it. Give it one, or write {%s?} if it may be absent.", spell(slot))
	case !value.IsSequence(n.Value.Type()):
		return names{}.with(n, slot)
	case !lists:
		return names{}, fault.At(n.Place, "is a list, and a reference that is a string gives one value. Put the reference in a list, [\"...\"], to get a tuple.")
	}

	var found names
	for element := range n.ItemsAsNames() {
		if found, f = found.with(element, slot); f != nil {
			return names{}, f
		}
	}
	seen := map[string]bool{}
	found.known = slices.DeleteFunc(found.known, func(name string) bool {
		repeated := seen[name]
		seen[name] = true
		return repeated
	})
	return found, nil
}

// with adds the name in a node. A null, as a blank item of a YAML list gives, adds none.
func (found names) with(n value.Node, slot pattern.Slot) (names, *fault.Fault) {
	switch name, f := n.Name(); {
	case f != nil:
		return names{}, f
	case !name.IsKnown():
		found.unknown = true
	case name.IsNull(), slot.Optional && name.AsString() == "":
	default:
		found.known = append(found.known, name.AsString())
	}
	return found, nil
}

func spell(slot pattern.Slot) string {
	if len(slot.Attrs) == 0 {
		return "_value"
	}
	return slot.Attrs.String()
}

// unknown reports whether unknowns may add to the reference's values. An absent slot settles it: there are none.
func (f filled) unknown() bool {
	return slices.ContainsFunc(f.slots, func(n names) bool { return n.unknown }) &&
		!slices.ContainsFunc(f.slots, func(n names) bool { return !n.unknown && len(n.known) == 0 })
}

func (f filled) count() float64 {
	count := 1.0
	for _, slot := range f.slots {
		count *= float64(len(slot.known))
	}
	return count
}

// choices gives every way to put one known name in each slot, the leftmost varying slowest. It reuses the slice.
func (f filled) choices() iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		choice := make([]string, len(f.slots))
		for n := range int(f.count()) {
			for i, slot := range slices.Backward(f.slots) {
				choice[i], n = slot.known[n%len(slot.known)], n/len(slot.known)
			}
			if !yield(choice) {
				return
			}
		}
	}
}
