package facts

import (
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// An Object is one instance in the first plan.
type Object struct {
	*plan.Object
	// ID is its index in Facts.Objects.
	ID int
	// Prior is nil unless the object is in the state, and Planned unless it is in the configuration.
	Prior   *Prior
	Planned *Planned
}

// Deleted reports whether the plan deletes or forgets an object that a move could keep. What a removed block covers
// is not among those: the user has said that it goes.
func Deleted(o *Object) bool { return o.Action == plan.Delete && !o.Removed }

// Created reports whether the plan creates an object at an address that has none.
func Created(o *Object) bool { return o.Action == plan.Create }

// IsMoving reports whether a moved block that is already written keeps the object.
func (o *Object) IsMoving() bool { return o.Previous != nil && o.Stays() }

// Prior is an object as the state has it.
type Prior struct {
	*identity.Identity
	// Values are by place. They leave out blanks.
	Values map[string][]PriorValue
	// Referrers are the objects that hold its id, or another value that its provider made for it.
	Referrers []*Object
	// HoldsSecret says that its provider has made a secret for it, as for a password.
	HoldsSecret bool
	// Nameless says that its arguments cannot show whose it is. It holds such a secret, or they are only numbers and
	// flags, as a blank disk's are.
	Nameless bool
}

// A PriorValue is a leaf of an object in the state, with the objects that it refers to.
type PriorValue struct {
	plan.Leaf
	Refs []*Object
	// Whole is the attribute of the object that it refers to, if the text is that and nothing more.
	Whole string
}

// Planned is an object as the configuration has it.
type Planned struct {
	*identity.Identity
	// Values are by place. They leave out blanks.
	Values map[string][]PlannedValue
}

// A PlannedValue is a leaf of an object in the configuration, as far as the plans have shown it.
type PlannedValue struct {
	plan.Leaf
	Kind Kind
	// Refs are the objects whose new addresses a Reference reads.
	Refs []*Object
	// SeenIn is the round that it comes from.
	SeenIn *Round
	// Follows is set for an Allocated value.
	Follows *Following
}

// A Kind says how far a planned value can be trusted.
type Kind int

const (
	// A Literal has its text whatever is moved.
	Literal Kind = iota
	// A Reference reads what providers generate for other objects.
	Reference
	// An Unknown is configured, and no plan has shown it yet.
	Unknown
	// An Allocated value is worked out from one that an allocation has only just given.
	Allocated
	// An Opaque value could be anything: it is generated, or ignored, or may come from a guess.
	Opaque
)

// IsResolved reports whether a value can be compared with a prior one.
func (v PlannedValue) IsResolved() bool { return v.Kind == Literal || v.Kind == Reference }

// MayBeUnset reports whether an unknown may turn out to be nothing. A module often passes on a variable that is null,
// and the plan then leaves the whole attribute to the provider.
func (v PlannedValue) MayBeUnset() bool { return v.Kind == Unknown && plan.Parent(v.Place) == "" }

// HasKind reports whether any of some values is of a kind.
func HasKind(values []PlannedValue, kind Kind) bool {
	return slices.ContainsFunc(values, func(v PlannedValue) bool { return v.Kind == kind })
}

// Allocated gives the values that follow an allocation, in the order of their paths.
func (p *Planned) Allocated() []PlannedValue {
	var all []PlannedValue
	for _, values := range p.Values {
		for _, v := range values {
			if v.Kind == Allocated {
				all = append(all, v)
			}
		}
	}
	slices.SortFunc(all, func(a, b PlannedValue) int { return strings.Compare(a.Path, b.Path) })
	return all
}

// TokensAt gives the tokens that the values at a place offer as names.
func (p *Prior) TokensAt(place string) []string {
	var all []string
	for _, v := range p.Values[place] {
		all = append(all, identity.InValue(v.Text)...)
	}
	return all
}

// TokensAt gives the tokens that the literals at a place offer as names.
func (p *Planned) TokensAt(place string) []string {
	var all []string
	for _, v := range p.Values[place] {
		if v.Kind == Literal {
			all = append(all, identity.InValue(v.Text)...)
		}
	}
	return all
}

// Had reports whether the state has anything at a place, or inside it.
func (o *Object) Had(place string) bool {
	return o.Prior.Values[place] != nil || slices.ContainsFunc(o.Before, func(leaf plan.Leaf) bool {
		inner := leaf.Place
		for len(inner) > len(place) {
			inner = plan.Parent(inner)
		}
		return inner == place
	})
}

// CrossesProviders reports whether a move would hand an object to another configuration of its provider.
func CrossesProviders(from, to *Object) bool {
	if from.OldProvider == "" || to.Provider == "" {
		return false
	}
	return from.OldProvider != to.Provider
}
