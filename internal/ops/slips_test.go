package ops

import "testing"

func TestAMatchThatSaysNo(t *testing.T) {
	admins := func(from, condition string) string {
		return `["no"], "{u}", { join = { admin = { from = ` + from + `, on = "{u}" } }, ` + condition + ` }`
	}
	cases{
		"false":              {args: admins(`{ no = false }`, `where = "admin"`), says: says(`from["no"] reads as false`, "where = { admin = true }", "unless = { admin_key = null }")},
		"text, under unless": {args: admins(`{ no = "Off" }`, `unless = "admin"`), says: says("unless = { admin = true }", "where = { admin_key = null }")},
		"as a flag":          {args: admins(`{ no = false }`, `where = { admin = true }`), want: `{}`},
		"as a match":         {args: admins(`{ no = false }`, `unless = { admin_key = null }`), keys: "no"},
		"a name in a list":   {args: admins(`["no"]`, `where = "admin"`), keys: "no"},
		"its own key":        {args: admins(`{ no = "no" }`, `where = "admin"`), keys: "no"},
		"an unknown":         {args: admins(`{ no = unknown_like(true) }`, `where = "admin"`), keys: "no"},
		"nobody seeks it":    {args: admins(`{ no = true, bo = false }`, `where = "admin"`), keys: "no"},
	}.run(t, flattenMap)
}

func TestAWantedListThatIsEmpty(t *testing.T) {
	const users = `{ ada = { groups = ["ops"] }, bo = { groups = [] } }, "{u}", `
	cases{
		"a list matches nothing":  {args: users + `{ where = { "u.groups" = empty_like(list(string)) } }`, want: `{}`},
		"so does a set":           {args: users + `{ unless = { "u.groups" = empty_like(set(any)) } }`, keys: "ada bo"},
		"a tuple could mean both": {args: users + `{ where = { "u.groups" = [] } }`, says: says(`input["bo"].groups is empty`, "{}", "tolist")},
		"where no part is empty":  {args: `{ ada = ["ops"], bo = null }, "{u}", { where = { u = [] } }`, want: `{}`},
		"inside a list it tests":  {args: users + `{ where = { "u.groups" = [null, []] } }`, keys: "bo"},
	}.run(t, flattenMap)
}

func TestABareListOfFlags(t *testing.T) {
	bare := func(cell string) string { return `{ a = ` + cell + ` }, "{x}", { where = "x" }` }
	refused := says("is a list of flags")
	cases{
		"false":          {args: bare(`[false]`), says: refused},
		"true":           {args: bare(`[true, null]`), says: refused},
		"text":           {args: bare(`["true", "FALSE"]`), says: refused},
		"countries":      {args: bare(`["no"]`), keys: "a"},
		"ids":            {args: bare(`[id]`), keys: "a"},
		"not all a flag": {args: bare(`[false, "x"]`), keys: "a"},
	}.run(t, flattenMap)
	inherited := func(cell string) string {
		return `{ a = { on = ` + cell + `, sub = {} } }, { children = "sub", inherit = "on", lists = "union", where = "node.on" }`
	}
	cases{
		"an inherited word":  {args: inherited(`"no"`), says: refused},
		"an inherited blank": {args: inherited(`""`), says: refused},
		"a word for true":    {args: inherited(`"yes"`), keys: "a"},
		"inherited names":    {args: inherited(`["no", "de"]`), keys: "a"},
	}.run(t, flattenTree)
}

func TestAValueWithoutAttributesUnderAQuestionMark(t *testing.T) {
	const path, web = `"{r}.ports?.{p}"`, `web = { ports = [443] }`
	beside := says(`input["ssh"] is a string`, `beside input["web"]`)
	cases{
		"a stray dash":            {args: `{ ssh = [{ ports = [22] }] }, ` + path, says: says(`input["ssh"] is a list`, "take out the dash")},
		"beside an object":        {args: `{ ssh = "s3cret", ` + web + ` }, ` + path, says: beside},
		"in a union":              {args: `{ ssh = "s3cret", ` + web + ` }, "{r}.{k=ports?|ranges?}.{p}"`, says: beside},
		"a step further in":       {args: `{ a = { in = 1 }, b = { in = {} } }, "{r}.in?.ports?.{p}"`, says: says(`input["a"].in is a number`, `beside input["b"].in`)},
		"under if_absent":         {args: `{ ssh = "s3cret" }, ` + path + `, { if_absent = { p = "any" } }`, says: says("if_absent would give it an entry")},
		"in what a join seeks":    {args: `{ a = [{ t = "x" }] }, "{r}", { join = { j = { from = ["x"], on = "{r.t?}" } } }`, says: says("take out the dash")},
		"beside no object":        {args: `{ ssh = "text", other = null }, ` + path, want: `{}`},
		"beside an unknown":       {args: `{ ssh = "text", web = unknown }, ` + path, want: `unknown`},
		"null":                    {args: `{ ssh = null, ` + web + ` }, ` + path, keys: "web/443"},
		"left out":                {args: `{ ssh = "text", ` + web + ` }, ` + path + `, { unless = { r_key = "ssh" } }`, keys: "web/443"},
		"in value or a condition": {args: `{ ssh = "text", ` + web + ` }, "{r}", { value = "r.ports?", unless = "r.off?" }`, keys: "ssh web"},
	}.run(t, flattenMap)
	cases{
		"children":         {args: `{ ssh = "s3cret", web = { sub = {} } }, { children = "sub" }`, says: beside},
		"parent":           {args: `{ ssh = "s3cret", web = { boss = null } }, { parent = "boss" }`, says: beside},
		"a list of leaves": {args: `{ web = { sub = ["a", "b"] } }, { children = "sub" }`, keys: "web web/a web/b"},
	}.run(t, flattenTree)
	cases{"via": {args: `{ ssh = "s3cret", web = { next = "ssh" } }, "next?"`, says: says(`nodes["ssh"] is a string`)}}.run(t, reachable)
}

func TestANearMissBesideAMatch(t *testing.T) {
	hubs := func(cedar, more string) string {
		return `["north"], "{s}", { key = "{h}", ` + more + `
			join = { h = { from = { birch = { r = "north", on = true }, cedar = ` + cedar + ` }, on = { r = "{s}" }, many = true } } }`
	}
	cases{
		"letter case":            {args: hubs(`{ r = "North" }`, ``), says: says(`from["cedar"] has r = "North"`, "ignore_case")},
		"ignored":                {args: hubs(`{ r = "North" }`, `ignore_case = true,`), keys: "birch cedar"},
		"left out":               {args: hubs(`{ r = "North", on = false }`, `where = "h.on",`), keys: "birch"},
		"perhaps left out":       {args: hubs(`{ r = "North", on = unknown }`, `where = "h.on",`), want: `unknown`},
		"one match is the match": {args: `["a"], "{s}", { join = { h = { from = ["a", "A"], on = "{s}" } } }`, keys: "a"},
	}.run(t, flattenMap)
	layers := func(first, second string) string {
		return `[{ l = ` + first + ` }, { l = ` + second + ` }], { match = "name", lists = "replace" }`
	}
	const twice = `[{ name = "a", at = 1 }, { name = "a", at = 2 }, { at = 3 }]`
	cases{
		"between layers":        {args: layers(`[{ name = "app" }]`, `[{ name = "App" }]`), says: says(`maps[1].l[0] has name = "App"`, "maps[0].l[0]"), never: "ignore_case"},
		"a number":              {args: layers(`[{ name = 80 }]`, `[{ name = "080" }]`), says: says("same number")},
		"one layer has both":    {args: layers(`[{ name = "a" }]`, `[{ name = "A" }, { name = "a" }]`), want: `{ l = [{ name = "a" }, { name = "A" }] }`},
		"or may have":           {args: layers(`[{ name = "a" }]`, `[{ name = "A" }, { name = id }]`), want: `{ l = unknown }`},
		"a list of one layer":   {args: layers(twice, `null`), want: `{ l = ` + twice + ` }`},
		"beside an empty one":   {args: layers(twice, `[]`), want: `{ l = ` + twice + ` }`},
		"or one that may be":    {args: layers(twice, `unknown`), want: `{ l = unknown }`},
		"objects without names": {args: layers(`[{ key = "a" }]`, `null`), keys: "l"},
	}.run(t, deepMerge)
}

func TestWhatYAMLMakesOfAWantedText(t *testing.T) {
	wanting := func(cell, wanted string) string {
		return `{ a = ` + cell + ` }, "{x}", { unless = { x = ` + wanted + ` } }`
	}
	cases{
		"a lost zero":     {args: wanting(`12345678901`, `"012345678901"`), says: says("same number", "YAML"), never: "12345678901"},
		"hexadecimal":     {args: wanting(`[31]`, `"0x1F"`), says: says("same number")},
		"a bool":          {args: wanting(`false`, `["auto", "off"]`), says: says(`unless["x"][1]`, "same bool")},
		"a date":          {args: wanting(`"2012-10-17T00:00:00Z"`, `"2012-10-17"`), says: says("same date")},
		"the other bool":  {args: wanting(`true`, `"off"`), keys: "a"},
		"another number":  {args: wanting(`13`, `"012"`), keys: "a"},
		"two texts":       {args: wanting(`"no"`, `"off"`), keys: "a"},
		"both are wanted": {args: wanting(`12`, `["012", 12]`), want: `{}`},
		"in a join":       {args: `{ a = { c = false } }, "{x}", { join = { j = { from = ["NO"], on = "{x.c}", optional = true } } }`, says: says("same bool")},
	}.run(t, flattenMap)
}

func TestABlankThatHidesAValue(t *testing.T) {
	blank := func(itsDefault, condition string) string {
		return `{ a = { v = "" } }, "{r}", { defaults = { r = { v = ` + itsDefault + ` } }, ` + condition + ` }`
	}
	refused := says(`input["a"].v is blank, which hides defaults["r"].v`, "? null : cell")
	cases{
		"a flag":             {args: blank(`true`, `where = { "r.v" = true }`), says: refused},
		"text":               {args: blank(`"s3cret"`, `unless = { "r.v" = "s3cret" }`), says: refused},
		"the same answer":    {args: blank(`false`, `unless = { "r.v" = true }`), keys: "a"},
		"the blank is meant": {args: blank(`"main"`, `unless = { "r.v" = "" }`), want: `{}`},
		"an unknown":         {args: blank(`unknown`, `where = { "r.v" = true }`), want: `unknown`},
	}.run(t, flattenMap)
	tree := func(rows string) string {
		return `csvdecode("name,boss,v\n` + rows + `"), { name = "name", parent = "boss", inherit = "v", unless = { "node.v" = true } }`
	}
	cases{"the nearest ancestor counts": {args: tree(`a,,no\nb,a,\nc,b,`), keys: "a a/b a/b/c"}}.run(t, flattenTree)
}

func TestALookAlikeInsideWhatIsFilledIn(t *testing.T) {
	cases{
		"at any depth":             {args: `{ a = { b = { c = { retension = 1 } } } }, "{x}", { defaults = { x = { b = { c = { retention = 7 } } } } }`, says: says(`input["a"].b.c has no attribute "retention"`)},
		"both are meant":           {args: `{ a = { b = { port = 1, ports = null } } }, "{x}", { defaults = { x = { b = { ports = [] } } } }`, keys: "a"},
		"names of the next level":  {args: `{ t = { maria = 1 } }, "{t}.{u}", { defaults = { t = { mario = 2 } } }`, keys: "t/maria t/mario"},
		"of any later one":         {args: `{ t = { m = { g = { maria = 1 } } } }, "{t}.{k=m}.{g}.{u}", { defaults = { t = { m = { g = { mario = 2 } } } } }`, keys: "t/m/g/maria t/m/g/mario"},
		"but not their attributes": {args: `{ t = { mario = { roel = 1 } } }, "{t}.{u}", { defaults = { t = { mario = { role = 2 } } } }`, says: says(`but has "roel"`)},
	}.run(t, flattenMap)
	const tree = `{ a = { b = { retention = 7 }, sub = { c = { b = { retension = 1 } } } } }, { children = "sub", inherit = "b"`
	cases{
		"inherited, and read": {args: tree + `, value = "node.b.retention" }`, says: says(`but has "retension"`)},
		"perhaps a name":      {args: tree + ` }`, keys: "a a/c"},
	}.run(t, flattenTree)
}

func TestChildrenThatNoNodeHas(t *testing.T) {
	cases{
		"misspelt":            {args: `{ a = { teams = { b = {} } } }, { children = "groups" }`, says: says(`no node with the attribute "groups"`, `children = "groups?"`)},
		"a look-alike":        {args: `{ a = { child = { b = {} } } }, { children = "children" }`, says: says(`but has "child"`), never: "faults"},
		"allowed":             {args: `{ a = {} }, { children = "sub?" }`, keys: "a"},
		"null":                {args: `{ a = { sub = null } }, { children = "sub" }`, keys: "a"},
		"in what is left out": {args: `{ a = {}, b = { off = true, sub = {} } }, { children = "sub", unless = "node.off?" }`, keys: "a"},
		"an unknown may":      {args: `{ a = {}, b = unknown }, { children = "sub" }`, want: `unknown`},
		"no nodes":            {args: `{}, { children = "sub" }`, want: `{}`},
	}.run(t, flattenTree)
}

func TestASubnetThatHasLostItsName(t *testing.T) {
	row := func(attrs string) string {
		return `{ n = { base_cidr_block = "10.0.0.0/16", subnets = [{ ` + attrs + ` }] } }`
	}
	cases{
		"a block":          {args: row(`name = "", cidr_block = "10.0.0.0/24"`), says: says("subnets[0].name is null or empty", "cidr_block")},
		"a netnum":         {args: row(`name = null, netnum = 0, new_bits = 8`), says: says("netnum")},
		"a gap":            {args: row(`name = null, cidr_block = null, new_bits = 8`), want: `{}`},
		"a default netnum": {args: row(`name = "", remark = "spare"`) + `, { defaults = { subnet = { netnum = 1 } } }`, want: `{}`},
	}.run(t, subnetPairs)
}
