package walk

import (
	"iter"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

// A Node is a value and its place in an argument.
//
// A place always exists in the input. A step that leaves what exists, because it starts at a null or an
// unknown or finds an optional attribute missing, keeps the place that it started from.
type Node struct {
	Value cty.Value
	Place *fault.Place
}

// Step goes into one attribute. Only a known value can be at fault.
func (n Node) Step(attr pattern.Attr) (Node, *fault.Fault) {
	inner, found := Get(n.Value, attr.Name)
	switch {
	case found && n.Value.IsKnown():
		return Node{inner, n.Place.Attr(attr.Name)}, nil
	case !found && attr.Optional:
		return Node{cty.NullVal(inner.Type()), n.Place}, nil
	case !n.Value.IsKnown() || n.Value.IsNull():
		return Node{inner, n.Place}, nil
	case IsMapping(n.Value.Type()):
		return n, fault.At(n.Place, "has no attribute %q. %s", attr.Name, fault.Choices{Given: attr.Name, Valid: Names(n.Value)})
	default:
		return n, fault.At(n.Place, "is %s, so it has no attribute %q. Make it an object that has one.", Describe(n.Value), attr.Name)
	}
}

// Name reads the node as a name: see AsName.
func (n Node) Name() (cty.Value, *fault.Fault) {
	name, ok := AsName(n.Value)
	if !ok {
		return name, fault.At(n.Place, "is %s, which cannot be a name. Use a string, number or bool.", Describe(n.Value))
	}
	return name, nil
}

// Entries gives the elements of an object or a known map, in bytewise order of their names.
func (n Node) Entries() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		for _, name := range slices.Sorted(Names(n.Value)) {
			element := Node{Place: n.Place}
			element.Value, _ = Get(n.Value, name)
			if n.Value.IsKnown() {
				element.Place = n.Place.Key(name)
			}
			if !yield(name, element) {
				return
			}
		}
	}
}

// Items gives the elements of a tuple, or of a known list or set.
func (n Node) Items() []Node {
	var items []Node
	if !n.Value.IsKnown() {
		for _, ty := range n.Value.Type().TupleElementTypes() {
			items = append(items, Node{cty.UnknownVal(ty), n.Place})
		}
		return items
	}
	// A set has no positions that its author would know, but a string in one is its own key.
	named := n.Value.Type().Equals(cty.Set(cty.String))
	for i, v := range n.Value.AsValueSlice() {
		if named && v.IsKnown() && !v.IsNull() {
			items = append(items, Node{v, n.Place.Key(v.AsString())})
		} else {
			items = append(items, Node{v, n.Place.Index(i)})
		}
	}
	return items
}

// Unknowns gives the places of all the unknown values in the node.
func (n Node) Unknowns() []*fault.Place { return n.appendUnknowns(nil) }

func (n Node) appendUnknowns(places []*fault.Place) []*fault.Place {
	switch ty := n.Value.Type(); {
	case !n.Value.IsKnown():
		places = append(places, n.Place)
	case n.Value.IsNull():
	case IsMapping(ty):
		for _, element := range n.Entries() {
			places = element.appendUnknowns(places)
		}
	case IsSequence(ty):
		for _, element := range n.Items() {
			places = element.appendUnknowns(places)
		}
	}
	return places
}

// Without returns a value less the attribute that the steps lead to. If it has none, it is returned as it is.
func Without(v cty.Value, steps pattern.Attrs) cty.Value {
	end := v
	for _, step := range steps {
		inner, found := Get(end, step.Name)
		if !found || !end.IsKnown() {
			return v
		}
		end = inner
	}
	attrs, name := v.AsValueMap(), cty.NormalizeString(steps[0].Name)
	if len(steps) == 1 {
		delete(attrs, name)
	} else {
		attrs[name] = Without(attrs[name], steps[1:])
	}
	return cty.ObjectVal(attrs)
}
