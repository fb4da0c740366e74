package walk

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/merge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A Nesting makes a level a tree: each element holds more elements of the same level, and every one is a row.
// The level must be its query's only one.
type Nesting struct {
	// Children leads to the attribute that holds an element's children. Without it, a map's elements are
	// its children, and an entry has null in place of the map.
	Children pattern.Attrs
	// Separator joins the names from the root down, in the default key.
	Separator string
	// Inherit lists the attributes that an element takes from its ancestors, and Lists says how.
	Inherit []pattern.Attrs
	Lists   merge.Lists
}

// A lineage is what the children of a node need of it.
type lineage struct {
	key cty.Value
	// bequests has the inherited attributes of the default and of each node from the root down, as they
	// were given, and inherited is their merge.
	bequests  []value.Node
	inherited value.Node
}

// Parent gives the node of a tree that holds this one, or nil for a root.
func (b *Binding) Parent() *Binding {
	if b.parent.level != b.level {
		return nil
	}
	return b.parent
}

// ParentKey gives the key of the node that holds this one, which is null for a root.
func (b *Binding) ParentKey() cty.Value {
	if parent := b.Parent(); parent != nil {
		return parent.lineage.key
	}
	return cty.NullVal(cty.String)
}

// descend gives a node its key, and binds its children into the same branch.
func (l *Level) descend(br *branch, b *Binding) {
	q := l.query
	if !b.readable() || !b.Certain() || !l.readKey(b) {
		return
	}
	if parent := b.Parent(); parent != nil && !q.templated {
		b.keyTexts[0] = parent.lineage.key.AsString() + l.spec.Nesting.Separator + b.keyTexts[0]
	}
	// Keys grow with depth, so they are counted as they are made.
	b.lineage.key = cty.StringVal(q.keyOf(row{b}))
	if q.treeKeyBytes += float64(q.keyCopies() * len(b.lineage.key.AsString())); b.Refuse(limit.SizeSoFar(q.argument, q.treeKeyBytes)) {
		return
	}
	children, f := b.node, (*fault.Fault)(nil)
	if steps := l.spec.Nesting.Children; steps != nil {
		children, f = b.follow(b.node, steps.AllOptional(), false)
	} else if !mayBranch(children.Value) {
		return
	}
	if !b.Fail(f) {
		l.bind(br, l.members(b, children))
	}
	b.lineage = nil
}

func mayBranch(v cty.Value) bool {
	return value.IsMapping(v.Type()) || v.Type() == cty.DynamicPseudoType
}

// withoutChildren gives a node as its entry shows it.
func (n *Nesting) withoutChildren(v cty.Value) cty.Value {
	switch {
	case n.Children != nil:
		return value.Without(v, n.Children)
	case mayBranch(v):
		return value.Null
	default:
		return v
	}
}

// inherit gives a node the merge of the default's, its ancestors' and its own inherited attributes.
func (l *Level) inherit(b *Binding, own value.Node) (ok bool) {
	nesting, givers := l.spec.Nesting, []value.Node{own}
	b.lineage = &lineage{}
	if parent := b.Parent(); parent != nil {
		b.lineage.bequests, b.lineage.inherited = parent.lineage.bequests, parent.lineage.inherited
	} else if l.fallback != nil {
		givers = []value.Node{*l.fallback, own}
	}
	before := len(b.lineage.bequests)
	for _, giver := range givers {
		for _, steps := range nesting.Inherit {
			if v := nesting.bequest(giver.Value, steps); !v.IsNull() {
				b.lineage.bequests = append(slices.Clip(b.lineage.bequests), value.Layered(v, []value.Node{giver}))
			}
		}
	}
	if len(b.lineage.bequests) == 0 {
		return true
	}
	if len(b.lineage.bequests) > before {
		if b.lineage.inherited, ok = b.merge(nesting.Lists, b.lineage.bequests...); !ok {
			return false
		}
	}

	rest := b.node.Value
	for _, steps := range nesting.Inherit {
		if value.Holds(b.lineage.inherited.Value, steps) {
			rest = value.Without(rest, steps)
		}
	}
	if value.Given(rest) && !value.IsMapping(rest.Type()) {
		return !b.Fail(fault.At(own.Place, "is %s, so it cannot inherit attributes. Make it an object, or null.", value.Describe(rest)))
	}
	filled, ok := b.merge(merge.Replace, b.lineage.inherited, value.Layered(rest, []value.Node{b.node}))
	b.replace(filled)
	return ok
}

// bequest gives a value with nothing but what some steps lead to. It is null from where the value lacks a
// step, and unknown from where that cannot be told: so an unknown never decides which attributes a node has.
func (n *Nesting) bequest(v cty.Value, steps pattern.Attrs) cty.Value {
	switch lone := len(steps) == 0 && n.Lists != merge.Replace && value.MayBeScalar(v) && !v.IsNull(); {
	case lone && !value.MayBeNull(v):
		return cty.TupleVal([]cty.Value{v})
	case lone, len(steps) > 0 && value.ElementsUnknown(v):
		return cty.DynamicVal
	case len(steps) == 0:
		return v
	}
	inner, found := value.Get(v, steps[0].Name)
	if !found {
		return value.Null
	}
	return cty.ObjectVal(map[string]cty.Value{steps[0].Name: n.bequest(inner, steps[1:])})
}
