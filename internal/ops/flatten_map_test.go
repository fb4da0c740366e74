package ops

import "testing"

func TestFlattenMapWalk(t *testing.T) {
	cases{
		"a parent comes without the collection that is walked into": {
			args: `{ hub = { region = "north", subnets = { web = 1 } } }, "{vpc}.subnets.{subnet}"`,
			want: `{ "hub/web" = { vpc_key = "hub", vpc = { region = "north" }, subnet_key = "web", subnet = 1 } }`,
		},
		"the rest of a nested attribute stays": {
			args: `{ hub = { config = { mtu = 9000, subnets = ["web"] } } }, "{vpc}.config.subnets.{subnet}", { value = "vpc" }`,
			want: `{ "hub/web" = { config = { mtu = 9000 } } }`,
		},
		"a level that is walked at once has only its name": {
			args: `{ dev = { token = 1 } }, "{env}.{secret}"`,
			want: `{ "dev/token" = { env_key = "dev", secret_key = "token", secret = 1 } }`,
		},
		"a path may start with attributes":       {args: `{ all = { "odd.name" = ["a"] } }, "all.'odd.name'.{x}"`, keys: "a"},
		"a list's scalars are their names":       {args: `["b", 1, 2.5, true, null, "b", "1"], "{x}"`, keys: "1 2.5 b true"},
		"a lone scalar is a list of one":         {args: `{ a = "x", b = ["y"] }, "{k}.{v}"`, keys: "a/x b/y"},
		"a null element of a map keeps its name": {args: `{ a = null }, "{x}"`, want: `{ a = { x_key = "a", x = null } }`},
		"but not where an attribute names it":    {args: `{ a = null, b = { name = "n" } }, "{x:name}"`, keys: "n"},
		"a nested attribute names an element":    {args: `[{ tags = { Name = "web" } }], "{vm:tags.Name}"`, keys: "web"},
		"# keeps nulls and repeats":              {args: `["a", null, "a"], "{x:#}"`, keys: "0 1 2"},
		"any step from null gives no entries":    {args: `{ a = null, b = { c = null } }, "{x}.c.d.{y}"`, want: `{}`},
		"? covers what is missing": {
			args: `{ a = {}, b = null, d = { subnets = ["web"] } }, "{vpc}.subnets?.{subnet}"`, keys: "d/web",
		},
		"objects may share a name if their keys differ": {
			args: `[{ name = "a", n = 1 }, { name = "a", n = 2 }], "{x:name}", { key = "{x}{x.n}" }`, keys: "a1 a2",
		},
		"several paths combine inside each parent": {
			args: `{ g = { roles = ["r", "w"], members = ["m"] }, h = { roles = [], members = ["m"] } }, ["{grant}.roles.{role}", "{grant}.members.{member}"], { key = "{grant}:{role}:{member}", value = "grant" }`,
			want: `{ "g:r:m" = {}, "g:w:m" = {} }`,
		},
		"doubled braces are braces": {args: `["a"], "{x}", { key = "{{{x}}}" }`, keys: "{a}"},
	}.run(t, flattenMap)
}

func TestFlattenMapOptions(t *testing.T) {
	cases{
		"value takes an object of parts": {
			args: `{ q = { access = { r = ["m"] } } }, "{queue}.access.{role}", { value = { q = "queue_key", region = "queue.tags?.Region", members = "role" } }`,
			want: `{ "q/r" = { q = "q", region = null, members = ["m"] } }`,
		},
		"omit keeps the name": {args: `{ a = 1 }, "{x}", { omit = ["x"] }`, want: `{ a = { x_key = "a" } }`},
		"where drops null and false only": {
			args: `{ a = { on = false }, b = { on = null }, c = {}, d = { on = 1 }, e = { on = "x" }, f = { on = true } }, "{x}", { where = "x.on?" }`, keys: "d e f",
		},
		"nothing more is read of what where leaves out": {
			args: `[{ on = false, subnets = unknown }, { on = false }, { on = true, name = "a", subnets = ["s"] }], "{vpc:name}.subnets.{subnet}", { where = "vpc.on" }`, keys: "a/s",
		},
		"where and templates see the whole element": {
			args: `{ a = { xs = { main = "m" } } }, "{p}.xs.{x}", { where = "p.xs.main", key = "{p.xs.main}" }`, keys: "m",
		},
		"if_absent is for null and missing, not empty": {
			args: `{ a = {}, b = { ports = null }, c = { ports = [] } }, "{rule}.ports?.{port}", { if_absent = { port = "any" }, value = "port" }`,
			want: `{ "a/any" = null, "b/any" = null }`,
		},
		"deeper levels need their own if_absent": {args: `{ a = null }, "{x}.{y}.{z}", { if_absent = { y = "-" } }`, want: `{}`},
		"and then have an entry":                 {args: `{ a = null }, "{x}.{y}.{z}", { if_absent = { y = "-", z = "+" } }`, keys: "a/-/+"},
		"null options are left out":              {args: `["a"], "{x}", { key = null, where = null, if_absent = { x = null } }`, keys: "a"},
	}.run(t, flattenMap)
}

func TestFlattenMapUnknowns(t *testing.T) {
	cases{
		"an unknown leaf keeps its key and its refinements": {
			args: `{ hub = { web = id, db = unknown } }, "{vpc}.{subnet}", { value = "subnet" }`, want: `{ "hub/web" = id, "hub/db" = unknown }`,
		},
		"a part of an unknown has its type": {
			args: `{ a = unknown_like({ id = "" }) }, "{x}", { value = "x.id" }`, want: `{ a = unknown_like("") }`,
		},
		"and so has a part of a null": {
			args: `{ a = null_like({ id = "" }) }, "{x}", { value = "x.id" }`, want: `{ a = null_like("") }`,
		},
		"an unknown object that is not null has the keys of its type": {args: `{ a = not_null(unknown_like({ b = 1 })) }, "{x}.{y}"`, keys: "a/b"},
		"an unknown collection":               {args: `{ a = unknown }, "{x}.{y}"`, want: `unknown`},
		"an unknown name":                     {args: `[id], "{x}"`, want: `unknown`},
		"unknown ids by position":             {args: `[id, unknown], "{x:#}"`, keys: "0 1"},
		"an unknown path":                     {args: `["a"], id`, want: `unknown`},
		"unknown options":                     {args: `["a"], "{x}", unknown`, want: `unknown`},
		"an unknown option":                   {args: `["a"], "{x}", { omit = [id] }`, want: `unknown`},
		"where passes an id":                  {args: `{ a = id }, "{x}", { where = "x" }`, keys: "a"},
		"where waits for a bool":              {args: `{ a = not_null(unknown_like(true)) }, "{x}", { where = "x" }`, want: `unknown`},
		"a set with unknown ids":              {args: `toset([{ name = "a", id = id }, { name = "b", id = id }]), "{x:name}"`, keys: "a b"},
		"elements that may merge":             {args: `toset([{ name = "a", id = id }, { name = "a", id = id }]), "{x:name}"`, want: `unknown`},
		"elements that cannot merge":          {args: `toset([{ name = "a", id = id, n = 1 }, { name = "a", id = id, n = 2 }]), "{x:name}"`, says: says("two entries")},
		"a fault that may be left out":        {args: `{ a = { on = unknown } }, "{x}.ys.{y}", { where = "x.on" }`, want: `unknown`},
		"a sure fault beside an unknown":      {args: `{ a = { ys = unknown }, b = {} }, "{x}.ys.{y}"`, says: says(`input["b"] has no attribute "ys"`)},
		"a faulty key beside an unknown path": {args: `unknown, id, { key = "{x" }`, says: says(`key "{x" ends where "}" should come`)},
	}.run(t, flattenMap)
}

func TestFlattenMapFaults(t *testing.T) {
	cases{
		"a collision names both places": {
			args: `{ invoices = { grants = { encrypt = "s3cret" } }, orders = { grants = { encrypt = "s3cret" } } }, "{ring}.grants.{grant}", { key = "{grant}" }`,
			says: says(`two entries have the key "encrypt":
  input["invoices"].grants["encrypt"]
  input["orders"].grants["encrypt"]
Add {ring} to the key, or use group_map if they belong together.`),
		},
		"a separator in a name":   {args: `{ "a/b" = ["c"], a = ["b/c"] }, "{x}.{y}"`, says: says(`input["a"][0]`, `input["a/b"][0]`, "Separate them")},
		"keys that join into one": {args: `{ e = ["\u0301"], "é" = [""] }, "{x}.{y}", { key = "{x}{y}" }`, says: says(`two entries have the key "é"`)},
		"a misspelt attribute": {
			args: `{ hub = { subnet = "s3cret", tags = {} } }, "{vpc}.subnets.{subnet}"`,
			says: says(`input["hub"] has no attribute "subnets". Did you mean "subnet"? The choices are "subnet" and "tags".`),
		},
		"a wrong type":          {args: `{ hub = "s3cret" }, "{vpc}.subnets.{subnet}"`, says: says(`input["hub"] is a string, so it has no attribute "subnets"`)},
		"one module, not a map": {args: `{ base = "x", networks = ["a"] }, "{w}.networks.{n}"`, says: says(`input has "networks" itself`, "{ name = module.x }")},
		"objects in a list":     {args: `{ a = [{}] }, "{x}.{y}"`, says: says(`input["a"][0] is an object in a list, so it has no name`, "{y:name}")},
		"a null name":           {args: `[{ name = null }], "{x:name}"`, says: says(`input[0].name is null`)},
		"a list as a name":      {args: `[{ name = ["s3cret"] }], "{x:name}"`, says: says(`input[0].name is a list, which cannot be a name`)},
		"a null in the key":     {args: `{ a = { zone = null } }, "{x}", { key = "{x.zone}" }`, says: says(`input["a"].zone is null`, `where = "x.zone"`)},
		"# on a set":            {args: `toset(["a"]), "{x:#}"`, says: says("input is a set, so its elements have no positions")},
		"# on a map":            {args: `{}, "{x:#}"`, says: says("input is an object, so its elements have no positions")},
		"false as text":         {args: `csvdecode("name,on\na,FALSE"), "{x:name}", { where = "x.on" }`, says: says(`input[0].on is text that reads as false`, `where = { "x.on" = true }`)},
		"a misspelt part":       {args: `{ a = { id = 1 } }, "{x}", { value = "x.idd" }`, says: says(`input["a"] has no attribute "idd"`)},
		"ten faults at most":    {args: `[for i in [0,1,2,3,4,5,6,7,8,9,10,11] : { name = [] }], "{x:name}"`, says: says("the first 10 faults", "10. input[9]")},
		"a null input":          {args: `null, "{x}"`, says: says("input is null")},
	}.run(t, flattenMap)
}

func TestSettingFaults(t *testing.T) {
	const path = `unknown, "{vpc}.config.subnets.{subnet}", `
	cases{
		"a misspelt option":           {args: path + `{ wehre = null }`, says: says(`flatten_map has no option "wehre". Did you mean "where"?`)},
		"options that are text":       {args: path + `"{vpc}"`, says: says("options is a string. Write an object, such as { key = ... }")},
		"two objects of options":      {args: path + `{}, {}`, says: says("Put them all in one object")},
		"a misspelt level":            {args: path + `{ key = "{vcp}", omit = ["subnets"], if_absent = { x = "-" } }`, says: says("3 faults", `key "{vcp}" names the level "vcp"`, `Did you mean "subnet"?`)},
		"_key in a template":          {args: path + `{ key = "{vpc_key}" }`, says: says("is written {vpc}")},
		"a key without its braces":    {args: path + `{ key = "subnet.name" }`, says: says("has no braces")},
		"a part that starts nowhere":  {args: path + `{ where = "subnt.on" }`, says: says(`where "subnt.on" starts at "subnt"`, `Did you mean "subnet"?`)},
		"an attribute of a name":      {args: path + `{ value = "vpc_key.x" }`, says: says(`Write "vpc.x"`)},
		"the walked collection":       {args: path + `{ value = { all = "vpc.config.subnets" } }`, says: says(`value["all"] "vpc.config.subnets" names the collection that the path walks into`)},
		"a list in the list of value": {args: path + `{ value = [["vpc"]] }`, says: says("value[0] is a list")},
		"attributes that clash":       {args: `{}, "{a}.b.{a_key}"`, says: says(`two attributes called "a_key"`)},
		"paths without a key":         {args: `{}, ["{g}.a.{a}", "{g}.b.{b}"]`, says: says("needs a key")},
		"paths that start apart":      {args: `{}, ["{g}.a.{a}", "{h}.b.{b}"], { key = "{a}" }`, says: says(`path[1]`, "use product")},
		"a level reached two ways":    {args: `{}, ["{g}.a.{a}", "{g}.b.{a}"], { key = "{a}" }`, says: says("reaches {a} in another way")},
		"no path":                     {args: `{}, []`, says: says("path is an empty list")},
	}.run(t, flattenMap)
}
