package ops

import (
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// An element that a condition leaves out cancels the fault of a condition above it, and one that has no rows does not.
func TestAFaultyConditionAboveAnElementWithNoRows(t *testing.T) {
	above := func(elements string) string {
		return `{ p = { ON = true, xs = { ` + elements + ` } } }, "{a}.xs.{b}.ys.{c}", { where = ["a.on?", "b.on"] }`
	}
	const undecided = `k = { on = unknown_like(true), ys = {} }`
	cases{
		"counts if the element is let through":      {args: above(`k = { on = true, ys = {} }`), says: says(`input["p"]`, `"ON"`)},
		"does not if it is left out":                {args: above(`k = { on = false, ys = {} }`), want: `{}`},
		"so is unknown while that is undecided":     {args: above(undecided), want: `not_null(unknown)`},
		"unless another element is surely left out": {args: above(undecided + `, l = { on = false, ys = {} }`), want: `{}`},
		"and with no fault the keys are known": {
			args: `{ p = { on = true, xs = { ` + undecided + ` } } }, "{a}.xs.{b}.ys.{c}", { where = ["a.on?", "b.on"] }`,
			want: `{}`,
		},
	}.run(t, flattenMap)
}

// A join with many is tried only for an element that has rows so far.
func TestAFaultyConditionBesideAJoinWithNoMatches(t *testing.T) {
	beside := func(on string) string {
		return `{ p = { ON = true, xs = { k = { on = ` + on + ` } } } }, "{a}.xs.{b}", { where = ["a.on?", "b.on"], key = "{b}{j}",
			join = { j = { from = [], on = "{a}", many = true, optional = true } } }`
	}
	cases{
		"counts if the element is let through":  {args: beside(`true`), says: says(`input["p"]`, `"ON"`)},
		"does not if it is left out":            {args: beside(`false`), want: `{}`},
		"so is unknown while that is undecided": {args: beside(`unknown_like(true)`), want: `not_null(unknown)`},
	}.run(t, flattenMap)
}

// These faults lie between two elements, and count though neither gives an entry.
func TestAFaultBetweenElementsOfWhichOneIsUndecided(t *testing.T) {
	const undecided, unknown = `unknown_like(true)`, `not_null(unknown)`
	kinds := func(lone, mapped string) string {
		return `{ a = { on = ` + lone + `, xs = "k" }, b = { on = ` + mapped + `, xs = { k = 1 } } }, "{p}.xs.{x}",
			{ where = "p.on", unless = { x_key = "k" } }`
	}
	cases{
		"a lone value beside a map":          {args: kinds("true", "true"), says: says(`input["a"].xs is a string`)},
		"the lone value is undecided":        {args: kinds(undecided, "true"), want: unknown},
		"the map is undecided":               {args: kinds("true", undecided), want: unknown},
		"both are":                           {args: kinds(undecided, undecided), want: unknown},
		"one is, and the other is not there": {args: kinds(undecided, "false"), want: `{}`},
	}.run(t, flattenMap)

	siblings := func(first, second string) string {
		return `[{ name = "a", on = ` + first + ` }, { name = "a", on = ` + second + ` }],
			{ children = "kids?", name = "name", where = "node.on", unless = { depth = 1 } }`
	}
	cases{
		"two siblings of one name": {args: siblings("true", "true"), says: says(`two elements have the name "a"`)},
		"the first is undecided":   {args: siblings(undecided, "true"), want: unknown},
		"the second is undecided":  {args: siblings("true", undecided), want: unknown},
		"one has no rival":         {args: siblings("false", undecided), want: `{}`},
	}.run(t, flattenTree)
}

func TestABlankElementUnderADefaultThatMayBeNull(t *testing.T) {
	under := func(given string) string {
		return `{ a = null }, "{x}", { value = "x", defaults = { x = ` + given + ` } }`
	}
	cases{
		"has no type if the default is null":  {args: under(`null_like({ on = true })`), want: `{ a = null }`},
		"so it has none while that is open":   {args: under(`unknown_like({ on = true })`), want: `{ a = unknown }`},
		"and has the type of one that is not": {args: under(`not_null(unknown_like({ on = true }))`), want: `{ a = not_null(unknown_like({ on = true })) }`},
	}.run(t, flattenMap)
}

// The elements of an unknown tuple or object have its place, and it is not left out as a whole.
func TestExplainListsNothingInsideAnUnknown(t *testing.T) {
	for name, args := range map[string]string{
		"an element of a tuple":   `unknown_like([{}, { xs = ["a"] }]), "{a:#}.xs?.{b}"`,
		"an element of an object": `{ p = not_null(unknown_like({ a = 1, b = 2 })) }, "{p}.{x}", { unless = { x_key = "a" } }`,
		"an attribute of a union": `{ p = not_null(unknown_like({ a = 1, b = 2 })) }, "{p}.{x=a|b}", { unless = { x_key = "a" } }`,
	} {
		t.Run(name, func(t *testing.T) {
			if leftOut := explained(t, `"flatten_map", `+args).GetAttr("left_out"); leftOut.LengthInt() > 0 {
				t.Errorf("got %s", hcltest.Show(leftOut))
			}
		})
	}
}
