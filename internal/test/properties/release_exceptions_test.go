//go:build compat

package properties

import (
	"regexp"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// A refusal is a safe default that fails a call which the release answers. It is known by the words of its fault.
type refusal struct {
	name  string
	words *regexp.Regexp
}

func refuse(name, words string) refusal { return refusal{name, regexp.MustCompile(words)} }

var refusals = []refusal{
	refuse("a look-alike of a missing attribute", `has no attribute "[^"]+", but has "`),
	refuse("a header with a byte order mark or a space, wherever an attribute may be missing", `has no attribute "[^"]+"\. The name "[^"]+" (starts with a byte order mark|has .*space)`),
	refuse("a bare part that could mean no", `which could mean no, or just that there is a value`),
	refuse("text that is nearly a wanted value", `is not the wanted value "[^"]*", but`),
	refuse("a near miss in a join that allows a miss", `has no match in the join "j\d", but nearly`),
	refuse("white space at an end of a value that goes into a key", `has white space at one end, and goes into a key`),
	refuse("an empty row", `is an empty row, which would become an entry`),
	refuse("a condition on one end of an undirected mesh", `is a condition on one end only`),
	refuse("an entry of inherit that repeats another", `repeats another entry, holds it or lies inside it`),
	refuse("a lone value beside a map", `is a map\. As a list of one it would become a name`),
	refuse("safe names that differ only in letter case", `which differ only in letter case`),
}

// Refusals that no model knows of, each with when it applies.
var (
	saySensitive = refuse("a data source that does not say whether it is sensitive", `needs sensitive = true or sensitive = false`)
	unaskedName  = refuse("a data source's path that makes a name of a value unasked", `would make a name of each value there`)
	loneName     = refuse("a lone value as a name under sensitive = true", `Names are printed, even with sensitive = true`)
	sayFromCount = refuse("old keys that are whole numbers, without from_count", `every old key is a whole number`)
)

// Faults of the release that are none now.
var (
	notABool      = regexp.MustCompile(`the condition compares it with a bool`)
	notWanted     = regexp.MustCompile(`is an object\. Write a string, number, bool or null, or a list of those`)
	cannotInherit = regexp.MustCompile(`so it cannot inherit attributes`)
)

// The safe defaults that change which entries meet a condition.
const (
	testsTheWhole = "a wanted null, [] or {} tests the part as a whole"
	metByAnyMatch = "a bare joined level is met by a match that is null"
)

// exception names the safe default that explains why the two answers differ, or is empty if none does.
// None of them gives an entry another key.
func (c comparison) exception() string {
	switch {
	case c.now.error != "":
		return c.newRefusal()
	case c.was.error != "":
		return c.newAnswer()
	default:
		return c.otherAnswer()
	}
}

// newRefusal requires that a safe default gives one of the faults: the others may lie in an element that the release
// left out by mistake. Where the model knows the rule, it must refuse the call too.
func (c comparison) newRefusal() string {
	fault := c.now.error
	sensitive := c.call.Args["sensitive"]
	switch {
	case c.asDataSource && sensitive.IsNull() && saySensitive.words.MatchString(fault):
		return saySensitive.name
	case c.asDataSource && !sensitive.RawEquals(cty.False) && unaskedName.words.MatchString(fault):
		return unaskedName.name
	case c.asDataSource && sensitive.RawEquals(cty.True) && loneName.words.MatchString(fault):
		return loneName.name
	case c.op.Name == "moved_blocks" && c.call.Args["from_count"].IsNull() && sayFromCount.words.MatchString(fault):
		return sayFromCount.name
	case !c.model.failed && !c.model.collided && !c.model.mayFail:
		return ""
	}
	if i := slices.IndexFunc(refusals, func(r refusal) bool { return r.words.MatchString(fault) }); i >= 0 {
		return refusals[i].name
	}
	// These bring out faults of any kind, which the release did not come to.
	switch {
	case c.model.conditionFailed && c.model.ranOut:
		return "a faulty condition beside a level that has no elements"
	case c.model.wholeTested:
		return testsTheWhole
	case c.model.nullMatched:
		return metByAnyMatch
	}
	return ""
}

// newAnswer is for a call that the release refuses.
func (c comparison) newAnswer() string {
	switch {
	case notABool.MatchString(c.was.error):
		return "yes, no, y, n, on, off, 1 and 0 are read as bools"
	case c.model.wholeTested, notWanted.MatchString(c.was.error):
		return testsTheWhole
	case c.model.nullMatched:
		return metByAnyMatch
	case c.hasUnknownDefault() && cannotInherit.MatchString(c.was.error):
		return "an unknown default is no fault under inherit"
	}
	return ""
}

// otherAnswer is for a call that both answer.
func (c comparison) otherAnswer() string {
	switch {
	case !sameWhereBothHave(c.was.result, c.now.result) && !c.grouped:
		return ""
	case c.model.wholeTested:
		return testsTheWhole
	case c.model.nullMatched:
		return metByAnyMatch
	case c.waitsForMore() && c.wantsAnEmptyCollection():
		return testsTheWhole
	case c.waitsForMore() && c.hidesAFault():
		return "a fault below an undecided condition leaves the keys unknown"
	}
	return ""
}

// sameWhereBothHave reports whether each key that two results share has the same entry.
func sameWhereBothHave(was, now cty.Value) bool {
	if !was.IsKnown() || !now.IsKnown() || !mapLike(was) {
		return true
	}
	entries := was.AsValueMap()
	for key, entry := range now.AsValueMap() {
		if before, had := entries[key]; had && !before.RawEquals(entry) {
			return false
		}
	}
	return true
}

// waitsForMore reports whether the keys have turned unknown, or unknown_paths lists all that it did.
func (c comparison) waitsForMore() bool {
	if c.call.Op != "unknown_paths" {
		return !c.now.result.IsKnown()
	}
	return !slices.ContainsFunc(c.was.result.AsValueSlice(), func(place cty.Value) bool { return c.now.result.HasElement(place).False() })
}

// hidesAFault reports whether the model finds a fault, with the call's conditions or once they are taken away.
func (c comparison) hidesAFault() bool {
	for _, l := range c.levels {
		defer func(conditions []condition) { l.conditions = conditions }(l.conditions)
		l.conditions = nil
	}
	return c.model.failed || c.model.conditionFailed || c.on(c.data).model.failed
}

// wantsAnEmptyCollection reports whether a condition wants [], which in the release no unknown could meet.
func (c comparison) wantsAnEmptyCollection() bool {
	return slices.ContainsFunc(c.levels, func(l *level) bool {
		return slices.ContainsFunc(l.conditions, func(one condition) bool { return slices.ContainsFunc(one.wanted, cty.EmptyTupleVal.RawEquals) })
	})
}

func (c comparison) hasUnknownDefault() bool {
	defaults, given := c.call.Args["defaults"]
	return given && !defaults.IsWhollyKnown()
}
