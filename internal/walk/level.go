package walk

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A Spec is what an operation declares of a level: how it finds, names and adds to its elements. With only
// the embedded Level, it behaves as that level does in a path.
//
// The hooks are called depth first: an element's own, then all of those below it, then the next element's.
type Spec struct {
	pattern.Level

	// Find gives the collection in the element above, in place of Steps.
	Find func(parent *Binding) (value.Node, *fault.Fault)
	// FoundAt lists where Find may look. The element above comes without those attributes.
	FoundAt []pattern.Attrs
	// Nesting, if it is set, makes each element hold more elements of the same level.
	Nesting *Nesting
	// Nulls says what becomes of a null element.
	Nulls Nulls
	// Normalize prepares an element for the options attributes and defaults. It is given the default too.
	Normalize func(element, itsDefault value.Node) value.Node

	// NameListed gives the node that names an element of a list, or reports false to skip the element.
	NameListed func(*Binding) (value.Node, bool)
	// NeedsName requires a known name of each element, even if the key does not use it.
	NeedsName bool
	// Distinct refuses two siblings with one name.
	Distinct bool
	// NoNameRemedy is the remedy for an element that needs a name and has none.
	NoNameRemedy string

	// Precount, if it is set, sees all the named elements of a collection before any is derived, so that it can
	// refuse work that multiplies before that has begun. It is for a query's only level.
	Precount func(*Binding)
	// Derive checks an element that has been named, before Adds are worked out.
	Derive func(*Binding) *fault.Fault
	// Adds are the attributes that the operation works out for each element.
	Adds []Added
	// FilterLast tries the conditions after all else, so that what they leave out is still checked.
	FilterLast bool
}

// An Added is an attribute of each entry that the operation works out.
type Added struct {
	Name string
	Of   func(*Binding) value.Node
	// FromData says that it is taken from an argument. It may then be a secret, or an object that a part steps into.
	FromData bool
}

// Nulls is a rule for null elements.
type Nulls uint8

const (
	// NullsAsInPaths skips a null that would have to supply its own name, and keeps any other.
	NullsAsInPaths Nulls = iota
	// NullsSkipped skips them all.
	NullsSkipped
	// NullsKept hands them all to the hooks.
	NullsKept
)

// A Level stands for every element of a collection, and knows what the call's settings read of each.
type Level struct {
	spec  Spec
	query *Query

	index  int // in query.levels
	parent *Level
	branch int // its index in parent.below
	below  []*Level
	// order has the levels below in the order in which they are bound.
	order []*Level
	// independent says that its collection is not inside the element above.
	independent bool
	join        *join
	// forest is the source of a tree's nodes, if they name their parents.
	forest *forest
	// links leads to the attribute that ties an element to others of its level: its children, its parent or via.
	links      pattern.Attrs
	linkSearch *linkSearch // nil unless some node must have that attribute
	// inOrder refuses a collection that has no order of its own.
	inOrder bool

	// knownAttrs has every attribute that the call names in its elements, and addedKnownAttrs those in what Adds gives.
	knownAttrs      *value.KnownAttrs
	addedKnownAttrs []value.KnownAttrs
	reads           []read
	attributes      *attributeList // nil if elements may have any

	ifAbsent cty.Value
	defaults *value.Node // the default
	// inherited has the attributes that pass down a tree, and defaultAttrs those that the default has.
	inherited, defaultAttrs attrTree
	// inheritedReads has the inherited attributes, and those inside them that the call reads.
	inheritedReads attrTree

	conditions [stages][]*condition
	// wanted has the latest condition by value on each part.
	wanted map[string]*Wanted

	collectionKinds map[string]*collectionKinds
	whyEmpty        *reason

	omitted  bool
	keyReads []pattern.Attrs // an empty one reads the name
	fields   []part
}

func newLevel(q *Query, spec Spec) *Level {
	l := &Level{
		spec:            spec,
		query:           q,
		knownAttrs:      &value.KnownAttrs{},
		addedKnownAttrs: make([]value.KnownAttrs, len(spec.Adds)),
		inherited:       attrTree{},
		inheritedReads:  attrTree{},
		defaultAttrs:    attrTree{},
		wanted:          map[string]*Wanted{},
		collectionKinds: map[string]*collectionKinds{},
	}
	switch nesting := spec.Nesting; {
	case nesting == nil:
	case nesting.Parent != nil:
		l.links = nesting.Parent.AllOptional()
		l.linkSearch = searchFor("parent", nesting.Parent)
		l.forest = &forest{level: l}
	default:
		l.links = nesting.Children.AllOptional()
		l.linkSearch = searchFor("children", nesting.Children)
	}
	l.Mentions(l.links)
	l.Mentions(spec.NamedBy)
	return l
}

// stepsToElements gives the steps from the element above that lead to the level's elements.
func (l *Level) stepsToElements() []pattern.Attrs {
	switch {
	case l.independent:
		return nil
	case l.spec.Find != nil:
		return l.spec.FoundAt
	case l.spec.Union == nil:
		return []pattern.Attrs{l.spec.Steps}
	}
	ways := make([]pattern.Attrs, len(l.spec.Union))
	for i, member := range l.spec.Union {
		ways[i] = append(slices.Clip(l.spec.Steps), member)
	}
	return ways
}

// finalize settles what depends on all of the settings.
func (l *Level) finalize() {
	if !l.query.keysOnly {
		l.spec.Union = l.spec.SortedUnion()
	}
	for _, r := range l.reads {
		if l.inherited.overlaps(r.steps) {
			l.inheritedReads.add(r.steps)
		}
	}
	l.exemptWalkedMaps(l.knownAttrs)
}

// exemptWalkedMaps tells the known attributes of an element which of its maps the levels below walk. Their keys are names, so
// under {team}.{user} the user maria is no misspelling of a default user mario.
func (l *Level) exemptWalkedMaps(knownAttrs *value.KnownAttrs) {
	for _, below := range l.below {
		for _, steps := range below.stepsToElements() {
			switch inner := knownAttrs.At(steps); {
			case inner == nil:
			case below.spec.Union != nil:
				below.exemptWalkedMaps(inner)
			default:
				for element := range inner.HoldsNames() {
					below.exemptWalkedMaps(element)
				}
			}
		}
	}
}

// inside reports whether the level is outer itself, or lies below it.
func (l *Level) inside(outer *Level) bool {
	for l != nil && l != outer {
		l = l.parent
	}
	return l != nil
}
