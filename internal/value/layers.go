package value

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// Layered makes the node of a value that was merged from at least one layer, the later winning. Its place
// is that of the layer that decided it, and so are the places of all that it holds: an error about a value
// that came from a default points to the default.
func Layered(v cty.Value, layers []Node) Node {
	return Node{Value: v, Place: deciding(v, layers).Place, layers: &layers}
}

// Sources gives the values that the node was merged from, through any number of merges, the earliest first.
func (n Node) Sources() []Node { return n.appendSources(nil) }

func (n Node) appendSources(sources []Node) []Node {
	if n.layers == nil {
		return append(sources, n)
	}
	for _, layer := range *n.layers {
		sources = layer.appendSources(sources)
	}
	return sources
}

// deciding gives the last layer that is not null or, for an unknown value, the last that made it so.
func deciding(v cty.Value, layers []Node) Node {
	for _, decides := range []func(cty.Value) bool{
		func(layer cty.Value) bool { return !v.IsKnown() && !layer.IsKnown() },
		func(layer cty.Value) bool { return !layer.IsNull() },
	} {
		for _, layer := range slices.Backward(layers) {
			if decides(layer.Value) {
				return layer
			}
		}
	}
	return layers[len(layers)-1]
}

// A placer gives the place of what a value holds under a name.
type placer func(*fault.Place, string) *fault.Place

// inner makes the node of what this one holds under a name.
func (n Node) inner(name string, v cty.Value, at placer) Node {
	if n.layers == nil {
		return At(v, at(n.Place, name))
	}
	var layers []Node
	for _, layer := range *n.layers {
		switch attr, found := Get(layer.Value, name); {
		case !found:
		case layer.Value.IsKnown():
			layers = append(layers, layer.inner(name, attr, at))
		default:
			layers = append(layers, At(attr, layer.Place))
		}
	}
	if layers == nil {
		return At(v, n.Place)
	}
	return Layered(v, layers)
}

// concatenated reports whether a list was put together from several. Its indexes then point nowhere in the arguments:
// ["a"] and ["b"] give a list whose [1] neither of them has.
func (n Node) concatenated() bool {
	if n.layers == nil {
		return false
	}
	last := deciding(n.Value, *n.layers)
	if !last.Value.IsKnown() || !IsSequence(last.Value.Type()) {
		return true
	}
	return last.Value.LengthInt() != n.Value.LengthInt() || last.concatenated()
}
