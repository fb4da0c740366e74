package walk

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A bare part is met by all but null and false. This file refuses the other values that people write to mean "no".

// ambiguous gives the fault of such a value, which is known and not null.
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
	case c.holdsFlags(v):
		what, asNo = "a list of flags", asBool+", which asks that any of them be true"
	case isZero(v):
		what, asNo = "zero", asNone("0")
	case value.Blank(v):
		what, asNo = "blank text", asNone(`""`)+", or in a column of true and false "+asBool
	case readsAsFalse(v):
		what, asNo = "text that reads as false", asBool
	default:
		return nil
	}
	return fault.At(n.Place, "is %s, which could mean no, or just that there is a value. If it means no, write %s. "+
		"If any value but null is to meet the condition, write %s = { %q = null }.", what, asNo, other, c.Part.Text)
}

// holdsFlags reports whether a value is a list of bools, or of text that stands for bools of which one is not true.
//
// Words such as "no" may be names, as in a list of countries. They count as flags only where inherit makes a list
// of each lone value.
func (c *condition) holdsFlags(list cty.Value) (flags bool) {
	if !value.IsSequence(list.Type()) {
		return false
	}
	read := spelling.Truth
	if c.part.isListedByInherit() {
		read = func(text string) (truth, ok bool) {
			truth, ok = spelling.Answer(text)
			return truth, ok || spelling.Trim(text) == ""
		}
	}
	for _, item := range list.Elements() {
		if item.IsNull() {
			continue
		}
		if !item.IsKnown() || !item.Type().IsPrimitiveType() {
			return false
		}
		scalar := value.ScalarOf(item)
		truth, isFlag := read(scalar.Text)
		if !isFlag {
			return false
		}
		if scalar.Bool || !truth {
			flags = true
		}
	}
	return flags
}

// falseMatch gives the fault of a bare joined level whose match says no, as in { ada = true, bo = false }.
// A match that is its own name, such as "no" among countries, says nothing.
func (c *condition) falseMatch(match *Binding) *fault.Fault {
	v := match.node.Value
	if !readsAsFalse(v) || match.isOwnName() {
		return nil
	}
	if v.Type() == cty.String && spelling.Loose(v.AsString()) == spelling.Loose(match.name.AsString()) {
		return nil
	}
	own, other := c.options()
	return fault.At(match.node.Place, "reads as false, and %s = %q asks only whether there is a match. If it is a flag, write %[1]s = { %[2]s = true }. "+
		"If any match is to meet the condition, write %[3]s = { %[2]s_key = null }.", own, c.part.level.spec.Name, other)
}

func isZero(v cty.Value) bool { return v.Type() == cty.Number && v.AsBigFloat().Sign() == 0 }

// readsAsFalse reports whether a value is false, or text such as "no".
func readsAsFalse(v cty.Value) bool {
	if !value.KnownNotNull(v) || v.Type() != cty.String {
		return v.RawEquals(cty.False)
	}
	truth, isAnswer := spelling.Answer(v.AsString())
	return isAnswer && !truth
}
