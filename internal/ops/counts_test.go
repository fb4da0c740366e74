package ops

import (
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

func TestCountedLevels(t *testing.T) {
	pool := func(count, options string) string {
		return `{ web = { count = ` + count + ` } }, "{pool}.count.{node:1..}", { ` + options + ` }`
	}
	noCount := says(`input["web"].count is`, "{node:1..} needs a whole number")
	cases{
		"the element is the number": {args: pool(`2`, ``), want: `{
			"web/1" = { pool_key = "web", pool = {}, node_key = "1", node = 1 }
			"web/2" = { pool_key = "web", pool = {}, node_key = "2", node = 2 } }`},
		"from 0":                      {args: `2, "{n:0..}", { value = "n" }`, want: `{ "0" = 0, "1" = 1 }`},
		"an index starts at 0":        {args: pool(`1`, `value = "node#"`), want: `{ "web/1" = 0 }`},
		"text":                        {args: pool(`" 2"`, ``), keys: "web/1 web/2"},
		"0":                           {args: pool(`0`, ``), want: `{}`},
		"null":                        {args: pool(`null`, ``), want: `{}`},
		"null is absent":              {args: pool(`null`, `if_absent = { node = "none" }`), keys: "web/none"},
		"a default":                   {args: pool(`null`, `defaults = { pool = { count = 1 } }`), keys: "web/1"},
		"a condition":                 {args: pool(`3`, `unless = { node = 2 }`), keys: "web/1 web/3"},
		"an unknown":                  {args: pool(`not_null(unknown_like(1))`, ``), want: `unknown`},
		"a fraction":                  {args: pool(`1.5`, ``), says: noCount},
		"a negative number":           {args: pool(`-1`, ``), says: noCount},
		"blank text":                  {args: pool(`""`, ``), says: noCount},
		"other text":                  {args: pool(`"s3cret"`, ``), says: noCount},
		"a bool":                      {args: pool(`true`, ``), says: noCount},
		"a list":                      {args: pool(`[3]`, ``), says: says("write {node}")},
		"too many":                    {args: pool(`100001`, ``), says: says("100,001 entries, and the limit is 100,000")},
		"far too many":                {args: pool(`1e18`, ``), says: says("the limit is 100,000")},
		"under a condition too":       {args: pool(`1e18`, `where = { node = 1 }`), says: says("the limit is 1,000,000")},
		"unless they may not exist":   {args: `{ a = { on = unknown, n = 1e18 } }, "{p}.n.{i:1..}", { where = "p.on" }`, want: `unknown`},
		"or are left out":             {args: `{ a = { on = false, n = 1e18 } }, "{p}.n.{i:1..}", { where = "p.on" }`, want: `{}`},
		"a lone number under #":       {args: `{ a = 0 }, "{p}.{n:#}"`, says: says(`input["a"] is a lone number`, "{n:1..}")},
		"as text too":                 {args: `{ a = "3" }, "{p}.{n:#}"`, says: says("{n:1..}")},
		"an unknown one":              {args: `{ a = not_null(unknown_like(1)) }, "{p}.{n:#}"`, want: `unknown`},
		"other text is a list of one": {args: `{ a = "arn", b = [3] }, "{p}.{n:#}"`, keys: "a/0 b/0"},
	}.run(t, flattenMap)
	cases{"numbers are names": {args: pool(`1`, `omit = ["pool"]`), keys: "web/1"}}.run(t, flattenMap.AsDataSource())
	cases{"in the order of numbers": {args: `11, "{n:1..}", { where = { n = [2, 10] } }`, want: `tolist(["2", "10"])`}}.run(t, orderedKeys)
	cases{"a count decides keys": {args: `{ a = { n = unknown, id = id } }, { path = "{p}.n.{i:1..}" }`, want: `tolist(["input[\"a\"].n"])`}}.run(t, unknownPaths)
}

func TestExplainSaysWhichElementsOfACountAreLeftOut(t *testing.T) {
	got := explained(t, `"flatten_map", { a = 0, b = 3 }, "{p}.{n:1..}", { where = { n = 2 } }`).GetAttr("left_out")
	const why = `The part \"n\" is not among the values of where[\"n\"], so where leaves it out.`
	want := hcltest.Value(t, `tolist([
		{ place = "input[\"a\"]", by = "path", reason = "The count of the level {n} is null, missing or 0." },
		{ place = "input[\"b\"]", by = "where", reason = "This is the count's element 1. `+why+`" },
		{ place = "input[\"b\"]", by = "where", reason = "This is the count's element 3. `+why+`" },
	])`)
	if !got.RawEquals(want) {
		t.Errorf("got %s", hcltest.Show(got))
	}
}
