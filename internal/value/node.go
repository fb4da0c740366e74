package value

import (
	"iter"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

// A Node is a value and its place in an argument.
//
// A place always exists in the argument. A step that leaves what exists, because it starts at a null or an
// unknown or finds an optional attribute missing, keeps the place that it started from.
type Node struct {
	Value cty.Value
	Place *fault.Place
	// layers are what the value was merged from, if it was: see Layered.
	layers *[]Node
}

// At makes the node of a value that stands in one place.
func At(v cty.Value, place *fault.Place) Node { return Node{Value: v, Place: place} }

// Step goes into one attribute, whose name the user wrote. Whether an optional one that it lacks is misspelt
// is for KnownAttrs to say.
func (n Node) Step(attr pattern.Attr) (Node, *fault.Fault) {
	inner, found := Get(n.Value, attr.Name)
	switch {
	case found && n.Value.IsKnown():
		return n.inner(attr.Name, inner, (*fault.Place).Attr), nil
	case !found && attr.Optional:
		return At(cty.NullVal(inner.Type()), n.Place), nil
	case !KnownNotNull(n.Value):
		return At(inner, n.Place), nil
	case IsMapping(n.Value.Type()):
		return n, fault.At(n.Place, "has no attribute %q. %s", attr.Name, fault.Choices{Given: attr.Name, Valid: Names(n.Value)})
	default:
		return n, fault.At(n.Place, "is %s, so it has no attribute %q. Make it an object that has one.", Describe(n.Value), attr.Name)
	}
}

// Require goes into an attribute whose name is fixed, so that a near miss is the data's to correct.
func (n Node) Require(name string) (Node, *fault.Fault) {
	inner, f := n.Step(pattern.Attr{Name: name})
	if f == nil || !IsMapping(n.Value.Type()) {
		return inner, f
	}
	names := slices.Sorted(Names(n.Value))
	remedy := fault.Misspelt(name, names)
	switch {
	case remedy != "":
	case len(names) == 0:
		remedy = "Give it one."
	default:
		remedy = "Give it one: it has only " + fault.Quoted(names) + "."
	}
	return n, fault.At(n.Place, "has no attribute %q. %s", name, remedy)
}

// NotACollection is the fault of a node that has an attribute which each of its elements should have.
func (n Node) NotACollection(name string) *fault.Fault {
	return fault.At(n.Place, "has %q itself, but it should be a collection whose elements have that. "+
		"If it is one object, or the outputs of one module, make it a map of one: { name = module.x }.", name)
}

// Entries gives the elements of an object or a known map, in bytewise order of their names.
func (n Node) Entries() iter.Seq2[string, Node] { return n.named((*fault.Place).Key) }

// Attrs is Entries for a value whose elements read best as attributes: .name, not ["name"].
func (n Node) Attrs() iter.Seq2[string, Node] { return n.named((*fault.Place).Attr) }

func (n Node) named(at placer) iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		if !n.Value.IsKnown() {
			for _, name := range slices.Sorted(Names(n.Value)) {
				if !yield(name, At(cty.UnknownVal(n.Value.Type().AttributeType(name)), n.Place)) {
					return
				}
			}
			return
		}
		for key, v := range n.Value.Elements() {
			if name := key.AsString(); !yield(name, n.inner(name, v, at)) {
				return
			}
		}
	}
}

// Items gives the elements of a tuple, or of a known list or set, one at a time. Their places are indexes, even
// in a set, so that no error quotes one.
func (n Node) Items() iter.Seq[Node] { return n.items(false) }

// ItemsAsNames is Items for elements that are names, and so may be quoted. A set has no positions that its
// author would know, so a string in one is its own place.
func (n Node) ItemsAsNames() iter.Seq[Node] {
	return n.items(n.Value.Type().Equals(cty.Set(cty.String)))
}

func (n Node) items(ownPlaces bool) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !n.Value.IsKnown() {
			for _, ty := range n.Value.Type().TupleElementTypes() {
				if !yield(At(cty.UnknownVal(ty), n.Place)) {
					return
				}
			}
			return
		}
		concatenated, i := n.concatenated(), 0
		for _, v := range n.Value.Elements() {
			item := At(v, n.Place)
			if ownPlaces && KnownNotNull(v) {
				item.Place = n.Place.Key(v.AsString())
			} else if !concatenated {
				item.Place = n.Place.Index(i)
			}
			if !yield(item) {
				return
			}
			i++
		}
	}
}

// Elements gives what Entries or Items gives, without the names.
func (n Node) Elements() iter.Seq[Node] {
	if !IsMapping(n.Value.Type()) {
		return n.Items()
	}
	return func(yield func(Node) bool) {
		for _, element := range n.Entries() {
			if !yield(element) {
				return
			}
		}
	}
}

// OneOrMany gives the names in a known list or set. Anything else stands for a list of one.
func (n Node) OneOrMany() []Node {
	if KnownNotNull(n.Value) && IsSequence(n.Value.Type()) {
		return slices.Collect(n.ItemsAsNames())
	}
	return []Node{n}
}

// Unknowns gives the places of all the unknown values in the node.
func (n Node) Unknowns() []*fault.Place { return n.appendUnknowns(nil) }

func (n Node) appendUnknowns(places []*fault.Place) []*fault.Place {
	switch ty := n.Value.Type(); {
	case !n.Value.IsKnown():
		places = append(places, n.Place)
	case n.Value.IsNull():
	case IsMapping(ty), IsSequence(ty):
		for element := range n.Elements() {
			places = element.appendUnknowns(places)
		}
	}
	return places
}
