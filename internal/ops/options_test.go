package ops

import (
	"fmt"
	"strings"
	"testing"
)

func TestConditionsByValue(t *testing.T) {
	const subnets = `{ a = { tier = "web", port = 80, zones = ["x", "y"] }, b = { tier = "db", port = "80", zones = [] }, c = { tier = null, port = 443, zones = "y" } }, "{s}", `
	const rows = `csvdecode("name,on\na,TRUE\nb, false \nc,\nd,true"), "{row:name}", `
	cases{
		"one value":                      {args: subnets + `{ where = { "s.tier" = "web" } }`, keys: "a"},
		"values are compared as names":   {args: subnets + `{ where = { "s.port" = 80 } }`, keys: "a b"},
		"any of a list, and null":        {args: subnets + `{ where = { "s.tier" = ["db", null] } }`, keys: "b c"},
		"an empty list meets nothing":    {args: subnets + `{ where = { "s.tier" = [] } }`, want: `{}`},
		"a part that holds a list":       {args: subnets + `{ where = { "s.zones" = "y" } }`, keys: "a c"},
		"where needs every condition":    {args: subnets + `{ where = ["s.tier", { "s.port" = 80, s_key = ["b", "c"] }] }`, keys: "b"},
		"unless needs any one":           {args: subnets + `{ unless = { "s.tier" = "web", "s.port" = 443 } }`, keys: "b"},
		"unless with a bare part":        {args: `{ a = { off = true }, b = { off = false }, c = {} }, "{s}", { unless = "s.off?" }`, keys: "b c"},
		"a spreadsheet's true":           {args: rows + `{ where = { "row.on" = true } }`, keys: "a d"},
		"a blank cell is null":           {args: rows + `{ where = { "row.on" = [false, null] } }`, keys: "b c"},
		"a bool against its text":        {args: `{ a = true, b = false }, "{s}", { where = { s = "TRUE" } }`, keys: "a"},
		"an index":                       {args: `["a", "b"], "{s}", { unless = { "s#" = 0 } }`, keys: "b"},
		"other text against a bool":      {args: `{ a = "s3cret" }, "{s}", { where = { s = true } }`, says: says(`input["a"] is a string that is neither true nor false`)},
		"a number against a bool":        {args: `{ a = 1 }, "{s}", { where = { s = true } }`, says: says(`input["a"] is a number that is neither`)},
		"a blank cell in a bare unless":  {args: `{ a = { off = " " } }, "{s}", { unless = "s.off" }`, says: says(`input["a"].off is blank text`, `unless = { "s.off" = true }`)},
		"a part that holds a map":        {args: `{ a = { tags = { k = "s3cret" } } }, "{s}", { where = { "s.tags" = "x" } }`, says: says(`input["a"].tags is an object, which cannot be compared`)},
		"a map as the value":             {args: `unknown, "{s}", { where = { s = { tier = "web" } } }`, says: says(`where["s"] is an object`)},
		"an expression":                  {args: `unknown, "{s}", { where = "s.tier == 'web'" }`, says: says(`has "==", but there are no expressions`, "where = {", "unless", "for")},
		"a filter in a template":         {args: `unknown, "{s}", { key = "{s|lower}" }`, says: says("no expressions")},
		"an unknown":                     {args: `{ a = id }, "{s}", { where = { s = "x" } }`, want: `unknown`},
		"an unknown value":               {args: `{ a = "x" }, "{s}", { where = { s = id } }`, want: `unknown`},
		"a known match settles it":       {args: `{ a = [id, "x"], b = "x" }, "{s}", { where = { s = ["x", id] } }`, keys: "a b"},
		"an id is never null":            {args: `{ a = id, b = null }, "{s}", { unless = { s = null } }`, keys: "a"},
		"another condition settles it":   {args: `{ a = { x = id, on = false } }, "{s}", { where = [{ "s.x" = "y" }, "s.on"] }`, want: `{}`},
		"a fault that another excuses":   {args: `{ a = { on = false } }, "{s}", { where = ["s.missing", "s.on"] }`, want: `{}`},
		"and one that an inner one does": {args: `{ a = { xs = { b = false } } }, "{p}.xs.{x}", { where = ["p.missing", "x"] }`, want: `{}`},
		"a fault that none excuses":      {args: `{ a = { xs = { b = true } } }, "{p}.xs.{x}", { where = ["p.missing", "x"] }`, says: says(`input["a"] has no attribute "missing"`)},
	}.run(t, flattenMap)
}

func TestAttributes(t *testing.T) {
	const path = `, "{rule}.ports?.{port}", { attributes = { rule = ["ports", "tags", "Rule Name", "'a.b'"] }`
	cases{
		"listed attributes, and null": {args: `{ a = { ports = 22, "Rule Name" = 1, "a.b" = 2 }, b = null, c = {} }` + path + ` }`, keys: "a/22"},
		"a typo":                      {args: `{ ssh = { port = "s3cret" } }` + path + ` }`, says: says(`input["ssh"] has the attribute "port"`, `Did you mean "ports"?`)},
		"even where it is left out":   {args: `{ ssh = { port = 1 } }` + path + `, where = "rule.tags?" }`, says: says(`has the attribute "port"`)},
		"an element that is text":     {args: `{ ssh = "s3cret" }` + path + ` }`, says: says(`input["ssh"] is a string`)},
		"? forgives no wrong kind":    {args: `{ a = { ports = 1, tags = "s3cret" } }` + path + `, value = "rule.tags?.Name?" }`, says: says(`input["a"].tags is a string`)},
		"an unknown element":          {args: `{ a = unknown }, "{rule}", { attributes = { rule = [] } }`, keys: "a"},
		"an unknown list":             {args: `{ a = {} }, "{rule}", { attributes = { rule = ["a", id] }, where = "rule.b?" }`, want: `unknown`},
		"settings outside the list": {
			args: `unknown, "{rule:name}.port?.{port}", { attributes = { rule = ["ports"] }, key = "{rule.id}", value = "rule.v", unless = "rule.off?", defaults = { rule = { x = "s3cret" } },
				join = { j = { from = {}, on = "{rule.table}" } } }`,
			says: says("7 faults", `has the attribute "port", which is not in attributes["rule"]. Did you mean "ports"?`, `defaults["rule"] has the attribute "x"`),
		},
	}.run(t, flattenMap)
}

func TestDefaults(t *testing.T) {
	cases{
		"merged at every depth, and a null takes the default": {
			args: `{ a = { public = null, tags = { env = "dev" } }, b = null }, "{s}", { defaults = { s = { public = false, tags = { team = "net" } } }, value = "s" }`,
			want: `{ a = { public = false, tags = { env = "dev", team = "net" } }, b = { public = false, tags = { team = "net" } } }`,
		},
		"they add to the collection that is walked": {args: `{ a = { xs = { c = 1 } }, b = {} }, "{p}.xs.{x}", { defaults = { p = { xs = { d = 1 } } } }`, keys: "a/c a/d b/d"},
		"where and the name see them":               {args: `[{}, { name = "b", on = false }, null], "{s:name}", { defaults = { s = { name = "a", on = true } }, where = "s.on" }`, keys: "a"},
		"what if_absent makes stays null": {
			args: `{ a = null }, "{p}.{x}", { defaults = { x = { n = 1 } }, if_absent = { x = "-" }, value = "x" }`, want: `{ "a/-" = null }`,
		},
		"an unknown in them is like one in the input": {args: `{ a = {} }, "{s}", { defaults = { s = { id = id } }, value = "s.id" }`, want: `{ a = id }`},
		"and so are wholly unknown ones":              {args: `{ a = {} }, "{s}", { defaults = unknown, value = "s" }`, want: `{ a = unknown }`},
		"which may decide the keys":                   {args: `{ a = { xs = { b = 1 } } }, "{p}.xs.{x}", { defaults = { p = { xs = unknown } } }`, want: `unknown`},
		"an error gives the default's place": {
			args: `{ a = { tags = {} } }, "{s}", { defaults = { s = { tags = { Name = ["s3cret"] } } }, key = "{s.tags.Name}" }`, says: says(`defaults["s"].tags.Name is a list`),
		},
		"a collision gives the elements' places": {
			args: `{ a = null, b = null }, "{s}", { defaults = { s = { zone = "z" } }, key = "{s.zone}" }`, says: says("  input[\"a\"]\n  input[\"b\"]"),
		},
		"an error says which element took it": {args: `{ a = null }, "{p}.xs.{x}", { defaults = { p = { x = 1 } } }`, says: says(`input["a"] has no attribute "xs"`)},
		"a map against text":                  {args: `{ a = { tags = "s3cret" } }, "{s}", { defaults = { s = { tags = {} } } }`, says: says(`defaults["s"].tags is an object`, `input["a"].tags is a string`)},
		"a default that is no object":         {args: `unknown, "{s}", { defaults = { s = "s3cret" } }`, says: says(`defaults["s"] is a string`)},
		"defaults without a level":            {args: `unknown, "{s}", { defaults = { public = false } }`, says: says(`names the level "public"`)},
	}.run(t, flattenMap)
}

func TestEnabled(t *testing.T) {
	cases{
		"false reads nothing":       {args: `{ a = "faulty", b = unknown }, "{p}.xs.{x}", { enabled = false, key = id }`, want: `{}`},
		"unknown reports no fault":  {args: `{ a = "faulty" }, "{p}.xs.{x}", { enabled = unknown }`, want: `unknown`},
		"null is left out":          {args: `["a"], "{x}", { enabled = null }`, keys: "a"},
		"settings are still faulty": {args: `{}, "{x", { enabled = false }`, says: says("path")},
		"and so is a null input":    {args: `null, "{x}", { enabled = false }`, says: says("input is null")},
	}.run(t, flattenMap)
	cases{"unknown dimensions": {args: `unknown, "{a}", { enabled = false }`, want: `{}`}}.run(t, product)
	cases{
		"false":   {args: `unknown, { path = "{x}", enabled = false }`, want: `slice(tolist([""]), 0, 0)`},
		"unknown": {args: `[id], { path = "{x}", enabled = unknown }`, want: `tolist(["enabled", "input[0]"])`},
	}.run(t, unknownPaths)
}

func TestUnionsMapsAndIndexes(t *testing.T) {
	const union = `, "{rule}.{kind=groups?|cidrs?}.{source}"`
	cases{
		"a union leaves its parent the other attributes": {
			args: `{ ssh = { port = 22, groups = "lb", cidrs = null } }` + union,
			want: `{ "ssh/groups/lb" = { rule_key = "ssh", rule = { port = 22 }, kind_key = "groups", source_key = "lb", source = "lb" } }`,
		},
		"if_absent where it has none":    {args: `{ a = {}, b = { cidrs = [] } }` + union + `, { if_absent = { kind = "any", source = "any" } }`, keys: "a/any/any"},
		"a member that may be null":      {args: `{ a = { x = unknown } }, "{p}.{kind=x}"`, want: `unknown`},
		"a member that is not":           {args: `{ a = { x = id } }, "{p}.{kind=x}"`, keys: "a/x"},
		"a missing member":               {args: `{ a = { group = 1 } }, "{p}.{kind=groups|cidrs?}"`, says: says(`input["a"] has no attribute "groups"`)},
		"a member is in no entry":        {args: `unknown` + union + `, { value = "rule.cidrs" }`, says: says("names the collection that the path walks into")},
		"@ takes maps and null":          {args: `{ dev = { token = "s3cret" }, old = null }, "{env}.{secret:@}"`, keys: "dev/token"},
		"@ refuses a lone value":         {args: `{ shared = "s3cret" }, "{env}.{secret:@}"`, says: says(`input["shared"] is a string, and {secret:@} takes only a map`)},
		"@ refuses a list":               {args: `{ dev = ["s3cret"] }, "{env}.{secret:@}"`, says: says(`input["dev"] is a list`)},
		"# counts what the level skips":  {args: `[null, "a", "a", "b"], "{x}", { value = "x#" }`, want: `{ a = 1, b = 3 }`},
		"# on a map":                     {args: `{ a = 1 }, "{x}", { value = "x#" }`, says: says("input is an object, so its elements have no indexes")},
		"# on a set":                     {args: `toset(["a"]), "{x}", { value = "x#" }`, says: says("input is a set")},
		"# in a template":                {args: `unknown, "{rule}", { key = "{rule#}" }`, says: says("{rule:#} in the path")},
		"# on a level that has no lists": {args: `unknown, "{x:@}", { value = "x#" }`, says: says("never in a list")},
	}.run(t, flattenMap)
	cases{"a union comes in bytewise order": {args: `{ p = { b = 1, a = 2 } }, "{p}.{kind=b|a}", "{p}", { value = "kind_key" }`, want: `{ p = ["a", "b"] }`}}.run(t, groupMap)
}

func TestCSVAsSpreadsheetsSaveIt(t *testing.T) {
	const marked, semicolons, spaced = `csvdecode("\ufeffname,on\nweb,true")`, `csvdecode("name;on\nweb;true")`, `csvdecode("name, on\nweb, true")`
	cases{
		"a byte order mark":   {args: marked + `, "{row:name}"`, says: says("byte order mark", `trimprefix(file("rows.csv"), "\ufeff")`)},
		"even under a ?":      {args: marked + `, "{row:on}", { where = "row.name?" }`, says: says("byte order mark")},
		"and in attributes":   {args: marked + `, "{row:name}", { attributes = { row = ["name", "on"] } }`, says: says("byte order mark")},
		"and in a join":       {args: `["web"], "{x}", { join = { j = { from = ` + marked + `, on = { name = "{x}" } } } }`, says: says("byte order mark")},
		"semicolons":          {args: semicolons + `, "{row:name}"`, says: says("semicolons", `replace(file("rows.csv"), ";", ",")`)},
		"semicolons, under ?": {args: semicolons + `, "{row:#}", { where = "row.on?" }`, says: says("semicolons")},
		"spaces":              {args: spaced + `, "{row:name}", { where = "row.on?" }`, says: says(`" on" has spaces around it`, "trimspace")},
		"a quoted header":     {args: spaced + `, "{row:name}", { where = { "row.' on'" = true } }`, keys: "web"},
	}.run(t, flattenMap)
	network := func(subnets string) string {
		return `{ n = { base_cidr_block = "10.0.0.0/16", subnets = ` + subnets + ` } }`
	}
	cases{
		"before the name":  {args: network(marked), says: says("byte order mark")},
		"before the block": {args: network(`csvdecode("\ufeffcidr_block,name\n10.0.0.0/24,web")`), says: says("byte order mark")},
		"semicolons":       {args: network(semicolons), says: says("semicolons")},
	}.run(t, subnetPairs)
	cases{"a request": {args: marked + `, {}, { x = "{name}" }, { key = "{request.on}" }`, says: says("byte order mark")}}.run(t, roleLookup)
}

// Each of twenty elements has the same fault, in each operation and under each option.
func TestTwentyFaultsGiveTheFirstTen(t *testing.T) {
	twenty := func(element string) string { return `{ for i in range(20) : "n${i}" => ` + element + ` }` }
	const network = `base_cidr_block = "10.0.0.0/8", subnets = { s = "10.0.0.0/24" }`
	items := twenty(`{ list = [1], ` + network + ` }`)
	walks := []struct {
		op                *Operation
		level, args, more string
	}{
		{flattenMap, "x", items + `, "{x}"`, ""},
		{groupMap, "x", items + `, "{x}", "{x}"`, ""},
		{product, "x", `{ x = ` + items + ` }, "{x}"`, ""},
		{mesh, "from", items, ""},
		{flattenTree, "node", items, `children = "subnets"`},
		{roleLookup, "request", items + `, {}, {}`, ""},
		{subnetPairs, "network", items, ""},
		{unknownPaths, "x", items, `path = "{x}"`},
	}
	options := map[string]string{
		"key": `"{L.missing}"`, "value": `"L.missing"`, "where": `"L.missing"`, "unless": `{ "L.list" = true }`,
		"attributes": `{ L = ["subnets"] }`, "defaults": `{ L = { list = {} } }`, "join": `{ j = { from = {}, on = "{L}" } }`,
		"name": `"missing"`, "disjoint": "true",
	}
	firstTen := says("the first 10 faults", "\n10. ")
	for _, w := range walks {
		all := cases{}
		for _, option := range w.op.Options {
			if written, ok := options[option.Name]; ok {
				all[w.op.Name+" "+option.Name] = testCase{args: fmt.Sprintf("%s, { %s = %s\n%s }", w.args, option.Name, strings.ReplaceAll(written, "L", w.level), w.more), says: firstTen}
			}
		}
		all.run(t, w.op)
	}
	for op, calls := range map[*Operation][]string{
		flattenMap:  {twenty(`1`) + `, "{x}.{y:@}"`, twenty(`{}`) + `, "{x}.{y=a}"`, twenty(`["a"]`) + `, "{x}.{y}", { key = "{y}" }`},
		flattenTree: {`{ r = { tags = {}, kids = ` + twenty(`{ tags = 1 }`) + ` } }, { children = "kids", inherit = "tags" }`},
		roleLookup:  {twenty(`{}`) + `, {}, { x = "{_key}" }, { where = "request" }`},
		subnetPairs: {twenty(`{ subnets = { s = 1 } }`) + `, { where = "subnet" }`, `{ n = { base_cidr_block = "10.0.0.0/8", subnets = ` + twenty(`1`) + ` } }, { value = "cidr_block" }`},
		safeMerge:   {`[` + items + `, ` + items + `]`},
		deepMerge:   {`[` + items + `, ` + twenty(`1`) + `]`},
		safeNames:   {twenty(`"same"`) + `, 8`},
		movedBlocks: {`"a.b", ` + twenty(`"same"`)},
	} {
		for i, args := range calls {
			cases{fmt.Sprint(op.Name, " ", i): {args: args, says: firstTen}}.run(t, op)
		}
	}
}
