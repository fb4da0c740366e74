package walk

import (
	"cmp"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// Wanted is the values of a condition, any of which meets it. They are compared as names, so 80 equals "80".
type Wanted struct {
	names map[string]bool
	// truths has the bools that are wanted, written as bools or as text.
	truths map[bool]bool
	// bools: one is a bool, so that text is read as a bool. others: one is neither a bool nor null.
	null, bools, others bool
	unknowns            []*fault.Place
}

// Want reads a value, or a list of values.
func Want(n value.Node) (*Wanted, *fault.Fault) {
	w := &Wanted{names: map[string]bool{}, truths: map[bool]bool{}}
	for _, item := range n.OneOrMany() {
		switch name, ok := value.AsName(item.Value); {
		case !ok:
			return nil, fault.At(item.Place, "is %s. Write a string, number, bool or null, or a list of those. "+
				"To compare an attribute, put it in the part: { \"subnet.tags.team\" = \"net\" }.", value.Describe(item.Value))
		case !name.IsKnown():
			w.unknowns = append(w.unknowns, item.Place)
		case name.IsNull():
			w.null = true
		default:
			w.names[name.AsString()] = true
			if truth, isBool := value.Truth(name.AsString()); isBool {
				w.truths[truth] = true
			}
			w.bools, w.others = w.bools || item.Value.Type() == cty.Bool, w.others || item.Value.Type() != cty.Bool
		}
	}
	return w, nil
}

// test compares a part. A match that is known settles it; an unknown comes next, since it may yet match.
func (w *Wanted) test(n value.Node) verdict {
	if !value.Given(n.Value) || !value.IsSequence(n.Value.Type()) {
		v := w.testOne(n)
		if !v.met {
			v.unknowns = append(v.unknowns, w.unknowns...)
		}
		return v
	}
	var all verdict
	for item := range n.Items() {
		v := w.test(item)
		if v.met {
			return v
		}
		all.unknowns, all.fault = append(all.unknowns, v.unknowns...), cmp.Or(all.fault, v.fault)
	}
	return all
}

func (w *Wanted) testOne(n value.Node) verdict {
	name, ok := value.AsName(n.Value)
	switch ty := n.Value.Type(); {
	case !ok:
		return verdict{fault: fault.At(n.Place, "is %s, which cannot be compared with a value. Name one of its attributes in the condition.", value.Describe(n.Value))}
	case !name.IsKnown() && w.rulesOut(n.Value):
		return verdict{}
	case !name.IsKnown():
		return verdict{unknowns: []*fault.Place{n.Place}}
	case name.IsNull():
		return verdict{met: w.null}
	case w.names[name.AsString()]:
		return verdict{met: true}
	case !w.bools && ty != cty.Bool, ty == cty.Number && w.others:
		return verdict{}
	case value.Blank(name):
		return verdict{met: w.null}
	}
	if truth, isBool := value.Truth(name.AsString()); isBool {
		return verdict{met: w.truths[truth]}
	}
	return verdict{fault: fault.At(n.Place, "is %s that is neither true nor false, and the condition compares it with a bool. Write true or false, or leave it blank.",
		value.Describe(n.Value))}
}

// rulesOut reports whether what is known of an unknown shows that it is none of the values.
func (w *Wanted) rulesOut(v cty.Value) bool {
	switch {
	case w.null && (value.MayBeNull(v) || !v.Type().IsPrimitiveType()), w.unknowns != nil:
		return false
	case v.Type() != cty.String || w.bools:
		return len(w.names) == 0
	}
	for name := range w.names {
		if strings.HasPrefix(name, v.Range().StringPrefix()) {
			return false
		}
	}
	return true
}
