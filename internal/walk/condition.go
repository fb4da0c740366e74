package walk

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A Condition is one test of the option where or unless.
type Condition struct {
	Part pattern.Part
	// Wanted has the values that the part is compared with. Without them, it must be neither null nor false.
	Wanted *Wanted
	// Unless says that an entry which meets the condition is left out, and not one that fails it.
	Unless bool
}

type condition struct {
	Condition
	part part
}

// A stage is a point in the pipeline at which conditions are tried: the first at which their parts can be read.
type stage uint8

const (
	onElement stage = iota
	onName
	onDerived
	stages
)

// Filter adds a condition.
func (q *Query) Filter(c Condition) *fault.Fault {
	p, f := q.resolve(c.Part)
	if f == nil {
		at := map[partKind]stage{namePart: onName, addedPart: onDerived}[p.kind]
		p.level.conditions[at] = append(p.level.conditions[at], condition{c, p})
	}
	return f
}

func (l *Level) filtered() bool { return l.filteredFrom(onElement) }

// filteredFrom reports whether the level has conditions at a stage, or at a later one.
func (l *Level) filteredFrom(first stage) bool {
	return slices.ContainsFunc(l.conditions[first:], func(all []condition) bool { return len(all) > 0 })
}

// A verdict is what is known of whether a part meets a condition. The zero value is that it does not.
type verdict struct {
	met      bool
	unknowns []*fault.Place
	fault    *fault.Fault
}

// An outcome is what a level's conditions make of one element.
type outcome struct {
	leftOut  bool
	unknowns []*fault.Place
	fault    *fault.Fault
}

// try tries the conditions of some stages. One that leaves the element out settles it, whatever the others say.
func (l *Level) try(b *Binding, at ...stage) (o outcome) {
	for _, one := range at {
		for _, c := range l.conditions[one] {
			switch v := c.test(b); {
			case v.unknowns != nil:
				o.unknowns = append(o.unknowns, v.unknowns...)
			case v.fault != nil:
				o.fault = cmp.Or(o.fault, v.fault)
			case v.met == c.Unless:
				return outcome{leftOut: true}
			}
		}
	}
	return o
}

// accept records an outcome, and reports whether the element stays.
func (b *Binding) accept(o outcome) bool {
	if o.unknowns != nil {
		b.PresenceUnknown(o.unknowns...)
	}
	if o.fault != nil && b.waiting == nil {
		b.waiting = []*fault.Fault{o.fault}
	}
	return !o.leftOut
}

func (c condition) test(b *Binding) verdict {
	n, f := c.part.read(b, b.node)
	switch v := n.Value; {
	case f != nil:
		return verdict{fault: f}
	case c.Wanted != nil:
		return c.Wanted.test(n)
	case !v.IsKnown() && (value.MayBeNull(v) || v.Type() == cty.Bool):
		return verdict{unknowns: []*fault.Place{n.Place}}
	case !value.Given(v):
		return verdict{met: !v.IsKnown()}
	case v.Type() == cty.Bool:
		return verdict{met: v.True()}
	case v.Type() == cty.String:
		return c.testText(n)
	default:
		return verdict{met: true}
	}
}

// testText refuses the CSV cells that a bare part would take for the opposite of what they mean.
func (c condition) testText(n value.Node) verdict {
	option, effect := "where", "let it through"
	if c.Unless {
		option, effect = "unless", "leave its entry out"
	}
	var problem string
	if truth, isBool := value.Truth(n.Value.AsString()); isBool && !truth {
		problem = `the text "false", not the bool`
	} else if c.Unless && value.Blank(n.Value) {
		problem = "blank text, not null"
	} else {
		return verdict{met: true}
	}
	return verdict{fault: fault.At(n.Place, "is %s, so %s would %s. Write %[2]s = { %[4]q = true }, which reads such text, or convert it with tobool.",
		problem, option, effect, c.Part.Text)}
}
