package judge

func people(names string) string {
	return keyed("random_password.p", names, "") + keyed("login", names, `triggers_replace = "${each.key}@example.com"`)
}

// everyday are changes in which the judge finds nothing.
var everyday = changes{
	"no change":               {before: "a:", after: "a:\nb:"},
	"a plain replacement":     {before: `a: triggers_replace = "x"`, after: `a: triggers_replace = "y"`},
	"the end of a list":       {before: listed(`["x", "y"]`, "input = IT"), after: listed(`["x"]`, "input = IT")},
	"an element is exchanged": {before: listed(`["x", "y"]`, "triggers_replace = IT"), after: listed(`["z", "y"]`, "triggers_replace = IT")},
	"a named key joins positions": {
		before: keyed("a", `["web-0", "web-1"]`, "input = each.key"), after: keyed("a", `["web-0", "admin"]`, `input = "${each.key}!"`),
	},
	"one switch off and one on": {
		before: "a: count = 1; input = \"gateway\"\nb: count = 0; triggers_replace = \"vm\"",
		after:  "a: count = 0; input = \"gateway\"\nb: count = 1; triggers_replace = \"vm\"",
	},
	"a block is deleted, and another written": {before: `a: count = 2; input = "q${count.index}"`, after: keyed("b", `["x"]`, "input = each.key")},
	"another block with the same keys and another name": {
		before: keyed("example_vm.old", `["dev"]`, `zone = "a"; name = "ftp"`), after: keyed("example_vm.new", `["dev"]`, `zone = "a"; name = "db"`),
	},
	"another block with only its keys in common": {
		before: keyed("old", `["dev"]`, `input = { env = each.key, purpose = "queue" }`), after: keyed("new", `["dev"]`, `triggers_replace = each.key; input = "topic"`),
	},
	"a longer name for another port of one service": {
		before: keyed("a", `["api", "k"]`, `input = { service = "api", port = 80 }`), after: keyed("a", `["api-admin", "k"]`, `input = { service = "api", port = each.key == "k" ? 80 : 81 }`),
	},
	"what a removed block covers": {before: "random_password.old: count = 1", after: "random_password.new: count = 1\nremoved: from = random_password.old"},

	"one host grows like its neighbour": {
		before: listed(`["s", "l"]`, `input = { name = "web-${count.index}", size = IT }`), after: listed(`["l", "l"]`, `input = { name = "web-${count.index}", size = IT }`),
	},
	"blue and green trade their weights": {
		before: listed(`[100, 0]`, `input = { set = ["blue", "green"][count.index], weight = IT }`),
		after:  listed(`[0, 100]`, `input = { set = ["blue", "green"][count.index], weight = IT }`),
	},
	"a new image for fewer hosts": {
		before: `a: count = 4; triggers_replace = { image = "old", zone = element(["a", "b"], count.index) }`,
		after:  `a: count = 3; triggers_replace = { image = "new", zone = element(["a", "b"], count.index) }`,
	},
	"each steps to its next version": {
		before: `a: for_each = { prod = 7, staging = 8 }; triggers_replace = each.value`,
		after:  `a: for_each = { prod = 8, staging = 9, dev = 10 }; triggers_replace = each.value`,
	},
	"one takes a number that another keeps": {
		before: `a: for_each = { x = 1, y = 2 }; triggers_replace = each.value`, after: `a: for_each = { x = 2, y = 2 }; triggers_replace = each.value`,
	},

	"a leaver and a joiner": {before: people(`["ines", "omar"]`), after: people(`["yuki", "omar"]`)},
	"many leavers and joiners": {
		before: people(`[for n in split(" ", "b c d e f g h i j k l m") : "old${n}x"]`), after: people(`[for n in split(" ", "n o p q r s t u v w y z") : "${n}new"]`),
	},
	"a referrer gives up the name": {
		before: keyed("random_password.p", `["ines"]`, "") + `duty: input = { who = "ines", p = random_password.p["ines"].result }`,
		after:  keyed("random_password.p", `["yuki"]`, "") + `duty: input = { who = "yuki", p = random_password.p["yuki"].result }`,
	},
	"a module for each person": {
		before: "module.ines: source = \"./m\"; name = \"ines\"\n./m\nlogin: input = var.name\nrandom_password.p:",
		after:  `module.yuki: source = "./m"; name = "yuki"`,
	},
	"someone changes teams": {
		before: keyed("a", `["dev/ines", "dev/omar"]`, `input = split("/", each.key)`) + keyed("b", `["dev/ines", "dev/omar"]`, ""),
		after:  keyed("a", `["ops/ines", "dev/omar"]`, `input = split("/", each.key)`) + keyed("b", `["ops/ines", "dev/omar"]`, ""),
	},
	"a leaver's password, and another block's joiner": {
		before: keyed("random_password.p", `["ines", "omar"]`, "") + keyed("random_password.q", `["db"]`, ""),
		after:  keyed("random_password.p", `["omar"]`, "") + keyed("random_password.q", `["db", "cache"]`, ""),
	},
	"a leaver from a list whose other moves are written": {
		before: withPasswords(`["ann", "cy"]`),
		after: keyed("random_password.p", `["bob", "cy"]`, "") + keyed("a", `["bob", "cy"]`, "input = { name = each.key, p = random_password.p[each.key].result }") +
			moved("a[1]", `a["cy"]`) + "\nmoved: from = random_password.p[1]; to = random_password.p[\"cy\"]",
	},
	"a record goes with its health check, and another comes": {
		before: "a: for_each = { api = \"192.0.2.1\" }; input = each.value\nb: for_each = terraform_data.a; triggers_replace = each.value.id",
		after:  "a: for_each = { docs = \"192.0.2.9\" }; input = each.value\nb: for_each = terraform_data.a; triggers_replace = each.value.id",
	},
	"a longer name for another thing": {
		before: `a: for_each = { api = "192.0.2.1" }; triggers_replace = each.key; input = each.value`,
		after:  `a: for_each = { api-docs = "192.0.2.9" }; triggers_replace = each.key; input = each.value`,
	},
	"another zone": {before: keyed("a", `["eu-west-1b"]`, "input = each.key"), after: keyed("a", `["eu-west-1c"]`, "input = each.key")},
	"another region": {
		before: keyed("a", `["eu-west-1", "us-west-2"]`, "triggers_replace = each.key"), after: keyed("a", `["eu-west-1", "us-west-1"]`, "triggers_replace = each.key"),
	},
	"a subnet goes from an allocation, and another comes": {
		before: subnets("{ blue = 24 }") + readers(`["blue"]`), after: subnets("{ green = 24 }") + readers(`["green"]`),
	},
	"an allocation goes with its readers":   {before: subnets("{ x = 24 }") + readers(`["x"]`), after: "b:"},
	"an allocation's keys in another order": {before: subnets(`{ "2026-01-07" = 24 }`), after: subnets(`{ "2026-07-01" = 24 }`)},

	"the next year":     {before: keyed("a", `["2025"]`, `input = "rsa"`), after: keyed("a", `["2026"]`, `input = "rsa"`)},
	"the next two keys": {before: keyed("a", `["key-0", "key-1"]`, ""), after: keyed("a", `["key-1", "key-2"]`, "")},
	"the next version":  {before: "random_password.key:", after: "random_password.key_v2:"},
	"each one's next key": {
		before: keyed("a", `[for n in split(" ", "b c d e f g h i j k l m") : "${n}-2025"]`, ""),
		after:  keyed("a", `[for n in split(" ", "b c d e f g h i j k l m") : "${n}-2026"]`, ""),
	},

	"a pending move that only renames": {
		before: keyed("a", `["shop"]`, "input = each.key"), after: keyed("a", `["store"]`, "input = each.key") + moved(`a["shop"]`, `a["store"]`),
	},
	"a whole block moves, and loses a key":     {before: keyed("a", `["x", "y"]`, ""), after: keyed("b", `["x"]`, "") + moved("a", "b")},
	"a switch that is off, after a move to it": {before: "a:", after: "a: count = 0" + moved("a", "a[0]")},
}
