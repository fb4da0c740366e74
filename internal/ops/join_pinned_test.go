package ops

import "testing"

func TestWhatAJoinCompares(t *testing.T) {
	const onBoth = `on = { p = "{x.p}", q = "{x.q}" }`
	cases{
		"attributes that are equal only when run together do not match": {
			args: `{ x = { p = "a", q = "bc" } }, "{x}", { value = "j_key", join = { j = { ` + onBoth + `,
				from = { other = { p = "ab", q = "c" }, own = { p = "a", q = "bc" } } } } }`,
			want: `{ x = "own" }`,
		},
		"nor do those that hold what might separate them": {
			args: `{ x = { p = "a:", q = "b" }, y = { p = "a1:", q = "b" } }, "{x}", { value = "j_key", join = { j = { ` + onBoth + `,
				from = [{ p = "a", q = ":b" }, { p = "a", q = "1:b" }], optional = true, many = true } }, key = "{x}" }`,
			want: `{}`,
		},
		"an accent joins the letter of the placeholder before it": {
			args: `{ x = { p = "e", q = "\u0301" } }, "{x}", { value = "j", join = { j = { from = { "\u00e9" = 1 }, on = "{x.p}{x.q}" } } }`,
			want: `{ x = 1 }`,
		},
	}.run(t, flattenMap)
}

func TestAJoinUnderAnUnknownCondition(t *testing.T) {
	const (
		undecided = `join = { j = { from = { a = { on = true }, b = { on = unknown } }, on = "{p}" } }, where = "j.on"`
		unknown   = `not_null(unknown)`
	)
	cases{
		"leaves the keys unknown": {
			args: `{ a = { xs = ["k"] }, b = { xs = ["k"] } }, "{p}.xs.{x}", { ` + undecided + ` }`,
			want: unknown,
		},
		"makes no fault of one below the element that it may leave out": {
			args: `{ a = { xs = ["k"] }, b = { zs = ["k"] } }, "{p}.xs.{x}", { ` + undecided + ` }`,
			want: unknown,
		},
		"nor of a collision with that element": {
			args: `{ a = { xs = ["k"] }, b = { xs = ["k"] } }, "{p}.xs.{x}", { key = "{x}", ` + undecided + ` }`,
			want: unknown,
		},
		"nor of another join's miss": {
			args: `["a", "b"], "{p}", { where = "j.on", join = {
				j = { from = { a = { on = true }, b = { on = unknown } }, on = "{p}" }, k = { from = ["a"], on = "{p}" } } }`,
			want: unknown,
		},
		"a miss is no fault where the element's own condition is unknown": {
			args: `{ a = { on = true }, b = { on = unknown } }, "{p}", { where = "p.on", join = { j = { from = ["a"], on = "{p}" } } }`,
			want: unknown,
		},
		"a fault of an element that is certain still counts": {
			args: `{ a = { zs = ["k"] }, b = { xs = ["k"] } }, "{p}.xs.{x}", { ` + undecided + ` }`,
			says: says(`input["a"]`, `"xs"`),
		},
	}.run(t, flattenMap)
}
