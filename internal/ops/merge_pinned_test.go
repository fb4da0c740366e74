package ops

import "testing"

// An unknown must have the type that its value will have, or the engine rejects the apply.
func TestWhetherAMergeGivesAMapOrAnObject(t *testing.T) {
	const mayBeNull = `unknown_like({ a = "" })`
	cases{
		"a map that one layer has stays a map": {
			args: `[{ m = tomap({ a = "x" }) }, { m = null }]`,
			want: `{ m = tomap({ a = "x" }) }`,
		},
		"two maps give an object": {
			args: `[{ m = tomap({ a = "x" }) }, { m = tomap({ a = "y" }) }]`,
			want: `{ m = { a = "y" } }`,
		},
		"so a map beside what may be null could be either": {
			args: `[{ m = tomap({ a = "x" }) }, { m = ` + mayBeNull + ` }]`,
			want: `{ m = unknown }`,
		},
		"an object beside it is an object both ways": {
			args: `[{ m = { a = "x" } }, { m = ` + mayBeNull + ` }]`,
			want: `{ m = { a = id } }`,
		},
		"and so are two maps beside it": {
			args: `[{ m = tomap({ a = "x" }) }, { m = tomap({ a = "y" }) }, { m = ` + mayBeNull + ` }]`,
			want: `{ m = { a = id } }`,
		},
		"two unknown maps that may be null could be either": {
			args: `[{ m = unknown_like(tomap({ a = "" })) }, { m = unknown_like(tomap({ a = "" })) }]`,
			want: `{ m = unknown }`,
		},
	}.run(t, deepMerge)
}

func TestAPartlyUnknownSetInAListMerge(t *testing.T) {
	cases{
		"has neither a length nor an order to append": {
			args: `[{ l = ["a"] }, { l = toset(["m", id]) }], { lists = "append" }`,
			want: `{ l = unknown }`,
		},
		"even where the unknown lies deep in an element": {
			args: `[{ l = toset([{ a = id }, { a = "m" }]) }, { l = [] }], { lists = "append" }`,
			want: `{ l = unknown }`,
		},
		"a list has both": {
			args: `[{ l = ["a"] }, { l = tolist(["m", id]) }], { lists = "append" }`,
			want: `{ l = ["a", "m", id] }`,
		},
		"and so has a known set": {
			args: `[{ l = [id] }, { l = toset(["z", "m"]) }], { lists = "append" }`,
			want: `{ l = [id, "m", "z"] }`,
		},
	}.run(t, deepMerge)
}
