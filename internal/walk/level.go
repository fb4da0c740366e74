package walk

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

// A Level stands for every element of a collection, and knows what a query reads from each.
type Level struct {
	pattern.Level
	// Added names the attributes that the operation works out for each element.
	Added []string
	// Aliases are other Steps under which an operation that binds the level itself may find the collection.
	Aliases []pattern.Attrs
	// Apart says that the collection is not inside the element of the level above.
	Apart bool
	// Unnamed is the remedy for an element that needs a name and has none.
	Unnamed string

	index  int
	parent *Level
	branch int // its index in parent.below
	below  []*Level

	ifAbsent cty.Value
	omitted  bool
	where    []part
	keyReads []pattern.Attrs // an empty one reads the name
	fields   []part
}

// ways gives the steps from the element above that lead to the level's collection.
func (l *Level) ways() []pattern.Attrs {
	if l.Apart {
		return nil
	}
	return append([]pattern.Attrs{l.Steps}, l.Aliases...)
}

// Walk binds the levels below this one, starting from one of its bindings.
func (l *Level) Walk(r *Report, b *Binding) {
	b.Below = make([][]*Binding, len(l.below))
	for i, level := range l.below {
		n, f := b.Read(level.Steps, true)
		if b.Fail(r, f) {
			return
		}
		b.Below[i] = level.Bind(r, b, n)
		for _, child := range b.Below[i] {
			if len(level.below) > 0 && child.Readable() && !r.Faults.Full() {
				level.Walk(r, child)
			}
		}
	}
}

// Bind gives the elements that the level stands for in a collection, named and filtered.
func (l *Level) Bind(r *Report, parent *Binding, n Node) []*Binding {
	if n.Value.IsNull() && l.ifAbsent != cty.NilVal {
		b := &Binding{Node: Node{cty.NullVal(cty.DynamicPseudoType), n.Place}, Name: l.ifAbsent, namePlace: n.Place}
		return l.Filter(r, parent, []*Binding{b})
	}
	if ty := n.Value.Type(); l.ByIndex && !n.Value.IsNull() && (IsMapping(ty) || ty.IsSetType()) {
		b := &Binding{Node: n, uncertain: parent.uncertain}
		b.Fail(r, fault.At(n.Place, "is %s, so its elements have no positions for {%s:#}. Write {%[2]s}, or pass a list.", Describe(n.Value), l.Name))
		return []*Binding{b}
	}

	seen := map[string]bool{}
	return keep(Members(parent, n), func(b *Binding) bool {
		// An element is named only after where has seen it, since nothing more is read of one that is left out.
		return l.present(b) && l.admit(r, b) && l.name(r, b) && !l.repeats(b, seen)
	})
}

// Filter gives those of some named elements that the option where lets through.
func (l *Level) Filter(r *Report, parent *Binding, bindings []*Binding) []*Binding {
	return keep(bindings, func(b *Binding) bool {
		b.uncertain = b.uncertain || parent.uncertain
		return l.admit(r, b)
	})
}

// keep drops the elements that fail a test. A blind one stays, for the sake of its doubts.
func keep(bindings []*Binding, test func(*Binding) bool) []*Binding {
	return slices.DeleteFunc(bindings, func(b *Binding) bool {
		passed := b.Readable() && test(b)
		return !passed && !b.blind
	})
}

// present applies the rule for null elements. One in a map keeps its name, and one under "#" its index.
// If they did not, an unknown element, which may turn out null, would make the keys unknown.
func (l *Level) present(b *Binding) bool {
	if l.ByIndex || !b.Listed() && l.NamedBy == nil {
		return true
	}
	if MayBeNull(b.Value) {
		b.HangsOn(b.Place)
	}
	return !b.Value.IsNull()
}

// admit applies the option where.
func (l *Level) admit(r *Report, b *Binding) bool {
	for _, condition := range l.where {
		if condition.kind == namePart && !l.name(r, b) {
			return false
		}
		n, f := condition.read(b, b.Node)
		if b.Fail(r, f) {
			return false
		}
		switch v := n.Value; {
		case !v.IsKnown():
			if MayBeNull(v) || v.Type() == cty.Bool {
				b.HangsOn(n.Place)
			}
		case v.IsNull(), v.Type() == cty.Bool && v.False():
			return false
		case v.Type() == cty.String && strings.EqualFold(strings.TrimSpace(v.AsString()), "false"):
			b.Fail(r, fault.At(n.Place, `is the text "false", not the bool, so where would let it through. Convert it first: tobool(lower(trimspace(text))).`))
			return false
		}
	}
	return true
}

// name names an element, and reports whether that was possible.
func (l *Level) name(r *Report, b *Binding) bool {
	switch {
	case b.from == nil: // It comes from if_absent, with its name.
	case l.NamedBy != nil:
		n, f := b.Read(l.NamedBy, false)
		return !b.Fail(r, f) && b.NameFrom(r, n)
	case l.ByIndex:
		b.Name = cty.StringVal(strconv.Itoa(b.Position))
	case !b.Listed():
	case mayBeScalar(b.Value):
		return b.NameFrom(r, b.Node)
	default:
		b.Name = cty.NullVal(cty.String)
	}
	return true
}

// repeats reports whether an element of a list is its own name, and one that has been seen.
func (l *Level) repeats(b *Binding, seen map[string]bool) bool {
	if l.ByIndex || !b.Listed() || !mayBeScalar(b.Value) {
		return false
	}
	if !b.Name.IsKnown() {
		b.from.loose = true
		return false
	}
	repeated := seen[b.Name.AsString()]
	seen[b.Name.AsString()] = true
	return repeated
}
