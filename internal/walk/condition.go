package walk

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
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
	// doubt stands for the unknowns that leave it open. It outweighs a fault, since they may yet meet the condition.
	doubt *fault.Place
	fault *fault.Fault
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
		whenMet, otherwise = "is "+c.Wanted.String(), "is not "+c.Wanted.String()
	} else if p.isMatch() {
		whenMet, otherwise = "has a match", "has no match"
	}
	fact := otherwise
	if c.Unless {
		fact = whenMet
	}
	return &reason{by: option, excuses: true, text: fmt.Sprintf("The part %q %s, so %s leaves it out.", c.Part.Text, fact, option)}
}

func (c *condition) test(b *Binding) verdict {
	n, f := c.part.read(b, b.node)
	switch v := n.Value; {
	case f != nil:
		return verdict{fault: f}
	case c.Wanted != nil:
		return c.Wanted.test(n)
	case c.part.isMatch() && !b.name.IsKnown():
		return verdict{doubt: n.Place}
	case c.part.isMatch():
		return verdict{met: !b.madeUp()}
	case value.MayBeNull(v), !v.IsKnown() && v.Type() == cty.Bool:
		return verdict{doubt: n.Place}
	case !value.Given(v):
		return verdict{met: !v.IsKnown()}
	case v.Type() == cty.Bool:
		return verdict{met: v.True()}
	default:
		return verdict{met: true, fault: c.ambiguous(n)}
	}
}

// ambiguous refuses a value that is neither null nor false, but that people write to mean "no".
func (c *condition) ambiguous(n value.Node) *fault.Fault {
	own, other := c.options()
	asNone := func(none string) string { return fmt.Sprintf("%s = { %q = [null, %s] }", other, c.Part.Text, none) }
	asBool := fmt.Sprintf("%s = { %q = true }", own, c.Part.Text)
	var what, asNo string
	switch v := n.Value; {
	case value.Empty(v) && value.IsMapping(v.Type()):
		what, asNo = "an empty map", asNone("{}")
	case value.Empty(v):
		what, asNo = "an empty list", asNone("[]")
	case v.Type() == cty.Number && v.AsBigFloat().Sign() == 0:
		what, asNo = "zero", asNone("0")
	case v.Type() != cty.String:
		return nil
	case value.Blank(v):
		what, asNo = "blank text", asNone(`""`)+", or in a column of true and false "+asBool
	case meansNo(v.AsString()):
		what, asNo = "text that reads as false", asBool
	default:
		return nil
	}
	return fault.At(n.Place, "is %s, which could mean no, or just that there is a value. If it means no, write %s. "+
		"If any value but null is to meet the condition, write %s = { %q = null }.", what, asNo, other, c.Part.Text)
}

func meansNo(text string) bool {
	truth, isAnswer := spelling.Answer(text)
	return isAnswer && !truth
}
