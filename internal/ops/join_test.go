package ops

import "testing"

func TestJoin(t *testing.T) {
	const vpcs = `{ east = { subnets = { app = { zone = "a", table = "main" }, db = { zone = "b", table = "" } } } }, "{vpc}.subnets.{subnet}", `
	const nats = `{ ea = { vpc = "east", zone = "a", ip = "s3cret" }, eb = { vpc = "east", zone = "b" }, wa = { vpc = "west", zone = "a" } }`
	const byZone = `from = ` + nats + `, on = { vpc = "{vpc}", zone = "{subnet.zone}" }`
	const table = `table = { from = { main = { owner = "net" } }, on = "{subnet.table?}" }`
	cases{
		"an entry gains the name and the element": {
			args: `["a"], "{x}", { join = { j = { from = { a = 1 }, on = "{x}" } } }`, want: `{ a = { x_key = "a", x = "a", j_key = "a", j = 1 } }`,
		},
		"on two levels":             {args: vpcs + `{ join = { nat = { ` + byZone + ` } }, value = "nat_key" }`, want: `{ "east/app" = "ea", "east/db" = "eb" }`},
		"a ? allows a blank":        {args: vpcs + `{ join = { ` + table + ` }, value = "table_key" }`, want: `{ "east/app" = "main", "east/db" = null_like("") }`},
		"where and key may use it":  {args: vpcs + `{ join = { ` + table + ` }, where = "table", key = "{table.owner}" }`, keys: "net"},
		"one join reads another":    {args: vpcs + `{ join = { a = { from = ["net"], on = "{table.owner?}" }, ` + table + ` }, value = "a" }`, want: `{ "east/app" = "net", "east/db" = null }`},
		"and one on an outer level": {args: vpcs + `{ join = { o = { from = { east = "e" }, on = "{vpc}" }, i = { from = ["east-a", "east-b"], on = "{o}-{subnet.zone}" } }, value = "i" }`, want: `{ "east/app" = "east-a", "east/db" = "east-b" }`},
		"values are compared as names": {
			args: `[80], "{x}", { join = { j = { from = [null, {}, { a = { "b c" = "80" } }], on = { "a?.'b c'" = "{x}" } } }, value = "j#" }`, want: `{ "80" = 2 }`,
		},
		"optional":            {args: `["a"], "{x}", { join = { j = { from = null, on = "{x}", optional = true } }, value = "j" }`, want: `{ a = null }`},
		"many":                {args: `["east", "north"], "{x}", { join = { j = { from = ` + nats + `, on = { vpc = "{x}" }, many = true, optional = true } }, key = "{x}/{j}" }`, keys: "east/ea east/eb"},
		"a null join is none": {args: `["a"], "{x}", { join = { j = null }, value = "x" }`, want: `{ a = "a" }`},
		"a miss that an inner condition leaves out": {
			args: vpcs + `{ join = { j = { from = {}, on = "{vpc}" } }, where = { "subnet.zone" = "z" } }`, want: `{}`,
		},
		"nothing more is read of what a join's condition leaves out": {
			args: `{ a = "faulty" }, "{p}.xs.{x}", { join = { j = { from = { a = { on = false } }, on = "{p}" } }, where = "j.on" }`, want: `{}`,
		},

		"no match": {
			args: `{ east = { subnets = { app = { zone = "c" } } } }, "{vpc}.subnets.{subnet}", { join = { nat = { ` + byZone + ` } } }`,
			says: says(`input["east"].subnets["app"] has no match in the join "nat": no element of join["nat"].from has vpc = "east", zone = "c"`, `The choices are "a" and "b"`, "optional = true"),
		},
		"a value that is there must be found": {args: `{ a = { table = "mian" } }, "{subnet}", { join = { ` + table + ` }, where = "table" }`, says: says(`the name "mian". Did you mean "main"?`)},
		"null equals nothing":                 {args: `{ a = { z = null } }, "{x}", { join = { j = { from = [{ z = null }], on = { z = "{x.z}" } } } }`, says: says(`input["a"].z gives null`)},
		"two matches":                         {args: `["east"], "{x}", { join = { j = { from = ` + nats + `, on = { vpc = "{x}" } } } }`, says: says(`join["j"].from["ea"]`, `join["j"].from["eb"]`, "many = true")},
		"an element without the attribute":    {args: `["a"], "{x}", { join = { j = { from = [{ region = "a" }], on = { zone = "{x}" } } } }`, says: says(`join["j"].from[0] has no attribute "zone"`, `"zone?"`)},
		"a list on this side":                 {args: `{ a = { z = ["s3cret"] } }, "{x}", { join = { j = { from = {}, on = "{x.z}" } } }`, says: says(`input["a"].z is a list`)},
		"a list on that side":                 {args: `["a"], "{x}", { join = { j = { from = [{ z = ["s3cret"] }], on = { z = "{x}" } } } }`, says: says(`join["j"].from[0].z is a list`)},
		"objects that have no names":          {args: `["a"], "{x}", { join = { j = { from = [{ name = "a" }], on = "{x}" } } }`, says: says("has no name to compare", `on = { name = "{x}" }`)},
		"a lone value to look in":             {args: `["a"], "{x}", { join = { j = { from = "s3cret", on = "{x}" } } }`, says: says(`join["j"].from is a string`)},
		"a miss in the key":                   {args: vpcs + `{ join = { ` + table + ` }, key = "{table}" }`, says: says(`subnets["db"] has no match in the join "table", which the key needs`)},
	}.run(t, flattenMap)
}

func TestJoinBesideUnknowns(t *testing.T) {
	join := func(input, from, more string) string {
		return input + `, "{x}", { value = "j.n", join = { j = { from = ` + from + `, on = { id = "{x.id}" }` + more + ` } }, key = "{x}" }`
	}
	const known = `{ a = { id = "1" } }`
	cases{
		"a known match stays known":      {args: join(`{ a = { id = "1" }, b = { id = id } }`, `[{ id = id, n = 0 }, { id = "1", n = 1 }]`, ""), want: `{ a = 1, b = unknown }`},
		"no match is known yet":          {args: join(known, `[{ id = id, n = 0 }]`, ""), want: `{ a = unknown }`},
		"an unknown collection":          {args: join(known, `unknown`, ""), want: `{ a = unknown }`},
		"two in a set may be one":        {args: join(known, `toset([{ id = "1", n = id }, { id = "1", n = id }])`, ""), want: `{ a = unknown }`},
		"unless they differ":             {args: join(known, `toset([{ id = "1", n = 1, u = id }, { id = "1", n = 2, u = id }])`, ""), says: says("more than one match")},
		"many needs every candidate":     {args: join(known, `[{ id = id, n = 0 }, { id = "1", n = 1 }]`, ", many = true"), want: `unknown`},
		"an unknown setting":             {args: join(known, `[]`, ", optional = unknown"), want: `unknown`},
		"an unknown join may be a level": {args: `["a"], "{x}", { join = unknown, key = "{j}" }`, want: `unknown`},
	}.run(t, flattenMap)
	cases{
		"the unknown candidates are to blame": {
			args: known + `, { path = "{x}", key = "{j}", join = { j = { from = { p = { id = id }, q = { id = id } }, on = { id = "{x.id}" } } } }`,
			want: `tolist(["join[\"j\"].from[\"p\"].id", "join[\"j\"].from[\"q\"].id"])`,
		},
	}.run(t, unknownPaths)
}

func TestJoinSettings(t *testing.T) {
	refused := func(options string, texts ...string) testCase {
		return testCase{args: `unknown, ["{g}.a.{a}", "{g}.b.{b}"], { key = "{a}{b}", ` + options + ` }`, says: texts}
	}
	const j = `join = { j = { from = unknown, on = "{a}" } }`
	cases{
		"a circle":             refused(`join = { j = { from = {}, on = "{k}" }, k = { from = {}, on = "{j}" } }`, "is in a circle: j reads k reads j"),
		"two branches":         refused(`join = { j = { from = {}, on = "{a}{b}" } }`, "different branches"),
		"many is a branch":     refused(`join = { j = { from = {}, on = "{g}", many = true }, k = { from = {}, on = "{j}{a}" } }`, "reads {j} and {a}"),
		"a level's name":       refused(`join = { a = { from = {}, on = "{a}" } }`, "two attributes called"),
		"a misspelt level":     refused(`join = { j = { from = {}, on = "{c}" } }`, `names the level "c"`),
		"a part, no template":  refused(`join = { j = { from = {}, on = { zone = "a.zone" } } }`, `Write "{a.zone}"`),
		"an empty on":          refused(`join = { j = { from = {}, on = {} } }`, "must say what to compare"),
		"a misspelt attribute": refused(`join = { j = { form = {}, on = "{a}" } }`, `Did you mean "from"?`, "has no from"),
		"no name":              refused(`join = { from = {}, on = "{a}" }`, "Put them under the name"),
		"options that refuse it": refused(j+`, defaults = { j = {} }, if_absent = { j = "-" }`,
			`defaults "j" is a join`, `if_absent "j" is a join`),
		"many needs a key": {args: `unknown, "{x}", { join = { j = { from = {}, on = "{x}", many = true } } }`, says: says("needs a key")},
	}.run(t, flattenMap)
}
