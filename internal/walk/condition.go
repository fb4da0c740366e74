package walk

import (
	"fmt"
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
	part   part
	reason *reason
}

// A verdict is what is known of whether a part meets a condition. The zero value is that it does not.
type verdict struct {
	met bool
	// unknownAt is the place of the unknowns that leave it open. It outweighs a fault, since they may yet meet the condition.
	unknownAt *fault.Place
	fault     *fault.Fault
}

// Filter adds a condition.
func (q *Query) Filter(c Condition) *fault.Fault {
	p, f := q.resolve(c.Part)
	if f != nil {
		return f
	}
	if c.Wanted != nil {
		c.Wanted.goesWith(p.level.wanted[p.identity()])
		p.level.wanted[p.identity()] = c.Wanted
	}
	at := map[partKind]stage{namePart: onName, addedPart: onDerived}[p.kind]
	p.level.conditions[at] = append(p.level.conditions[at], &condition{Condition: c, part: p, reason: c.why(p)})
	return nil
}

// options gives the name of the condition's option, and of the other one.
func (c Condition) options() (own, other string) {
	if c.Unless {
		return byUnless, byWhere
	}
	return byWhere, byUnless
}

// why words the reason of an element that the condition leaves out.
func (c Condition) why(p part) *reason {
	option, _ := c.options()
	whenMet, otherwise := "is neither null nor false", "is null or false"
	if c.Wanted != nil {
		whenMet, otherwise = "is among the values of "+c.Wanted.place.String(), "is not among the values of "+c.Wanted.place.String()
	} else if p.isMatch() {
		whenMet, otherwise = "has a match", "has no match"
	}
	fact := otherwise
	if c.Unless {
		fact = whenMet
	}
	return &reason{by: option, byCondition: true, text: fmt.Sprintf("The part %q %s, so %s leaves it out.", c.Part.Text, fact, option)}
}

// test tries the condition on one element. A condition that wants no value asks whether a bool is true, whether a join
// has a match, or else whether the part is not null.
func (c *condition) test(b *Binding) verdict {
	n, f := c.part.read(b, b.node)
	switch v := n.Value; {
	case f != nil:
		return verdict{fault: f}
	case c.Wanted != nil:
		return c.testWanted(n)
	case c.part.isMatch() && !b.name.IsKnown():
		return verdict{unknownAt: n.Place}
	case c.part.isMatch():
		return verdict{met: !b.synthetic(), fault: c.falseMatch(b)}
	case value.MayBeNull(v), !v.IsKnown() && v.Type() == cty.Bool:
		return verdict{unknownAt: n.Place}
	case !value.KnownNotNull(v):
		return verdict{met: !v.IsKnown()}
	case v.Type() == cty.Bool:
		return verdict{met: v.True()}
	default:
		return verdict{met: true, fault: c.ambiguous(n)}
	}
}

// testWanted compares a part with the wanted values.
func (c *condition) testWanted(n value.Node) verdict {
	v := c.Wanted.test(n)
	settled := v.unknownAt == nil && v.fault == nil
	isBlankText := !n.Value.IsNull() && value.Blank(n.Value)
	if settled && isBlankText {
		return c.testBlank(n, v)
	}
	return v
}

// testBlank refuses a blank cell that hides a default or an inherited value, if that would give the other verdict.
// A blank overrides them, as any text does, but whoever left the cell empty most likely meant them to apply.
// A condition that names the blank, as { "row.table" = "" } does, shows that it is meant as a value.
func (c *condition) testBlank(blank value.Node, v verdict) verdict {
	if c.Wanted.all.names[blank.Value.AsString()] {
		return v
	}
	for _, hidden := range slices.Backward(blank.Sources()) {
		if value.Blank(hidden.Value) {
			continue
		}
		switch other := c.Wanted.test(hidden); {
		case other.unknownAt != nil:
			return verdict{unknownAt: other.unknownAt}
		case other.met == v.met:
			return v
		}
		return verdict{unknownAt: c.Wanted.all.unknownAt, fault: fault.At(blank.Place, "is blank, which hides %s, and with that the condition on %q would give the other answer. "+
			"Only null takes a default or inherits. Fill the cell in, or turn blanks into nulls: "+
			`[for row in rows : { for name, cell in row : name => trimspace(cell) == "" ? null : cell }].`, hidden.Place, c.Part.Text)}
	}
	return v
}
