package lookup

import (
	"iter"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// A filled reference has what one request puts in each of its placeholders.
type filled struct {
	*pattern.Reference
	placeholders []names
}

// names is what a placeholder stands for: none where it is absent, several where it is a list.
type names struct {
	known []string
	// unknown says that unknowns may add to them, or change their order.
	unknown bool
}

func fill(request *walk.Binding, reference *pattern.Reference, lists bool) filled {
	f := filled{Reference: reference, placeholders: make([]names, len(reference.Placeholders))}
	for i, placeholder := range reference.Placeholders {
		var wrong *fault.Fault
		f.placeholders[i], wrong = readPlaceholder(request, placeholder, lists)
		request.Fail(wrong)
	}
	return f
}

// readPlaceholder gives the names that a placeholder stands for in one request. If lists are allowed, {roles} gives "a"
// and "b" for roles = ["a", "b", "a"].
func readPlaceholder(request *walk.Binding, placeholder pattern.Placeholder, lists bool) (names, *fault.Fault) {
	if placeholder.Key && request.Name().Value.IsNull() {
		return names{}, request.NoNameFault()
	}
	if placeholder.Key {
		return names{}.with(request.Name(), placeholder)
	}
	n, f := request.Read(placeholder.Attrs)
	switch {
	case f != nil:
		return names{}, f
	case !n.Value.IsKnown():
		return names{unknown: true}, nil
	case n.Value.IsNull():
		if placeholder.Optional || request.NullAtOptionalStep(placeholder.Attrs) {
			return names{}, nil
		}
		return names{}, fault.At(n.Place, "is null, and a reference needs a name from it. Give it one, or write {%s?} if it may be absent.", spell(placeholder))
	case !value.IsSequence(n.Value.Type()):
		return names{}.with(n, placeholder)
	case !lists:
		return names{}, fault.At(n.Place, "is a list, and a reference that is a string gives one value. Put the reference in a list, [\"...\"], to get a tuple.")
	}

	var found names
	for element := range n.ItemsAsNames() {
		if found, f = found.with(element, placeholder); f != nil {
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
func (found names) with(n value.Node, placeholder pattern.Placeholder) (names, *fault.Fault) {
	switch name, f := n.Name(); {
	case f != nil:
		return names{}, f
	case !name.IsKnown():
		found.unknown = true
	case name.IsNull(), placeholder.Optional && name.AsString() == "":
	default:
		found.known = append(found.known, name.AsString())
	}
	return found, nil
}

func spell(placeholder pattern.Placeholder) string {
	if len(placeholder.Attrs) == 0 {
		return "_value"
	}
	return placeholder.Attrs.String()
}

// unknown reports whether unknowns may add to the reference's values. An absent placeholder settles it: there are none.
func (f filled) unknown() bool {
	return slices.ContainsFunc(f.placeholders, func(n names) bool { return n.unknown }) &&
		!slices.ContainsFunc(f.placeholders, func(n names) bool { return !n.unknown && len(n.known) == 0 })
}

func (f filled) count() float64 {
	count := 1.0
	for _, placeholder := range f.placeholders {
		count *= float64(len(placeholder.known))
	}
	return count
}

// choices gives every way to put one known name in each placeholder, the leftmost varying slowest. It reuses the slice.
func (f filled) choices() iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		choice := make([]string, len(f.placeholders))
		for n := range int(f.count()) {
			for i, placeholder := range slices.Backward(f.placeholders) {
				choice[i], n = placeholder.known[n%len(placeholder.known)], n/len(placeholder.known)
			}
			if !yield(choice) {
				return
			}
		}
	}
}
