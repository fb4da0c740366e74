package match_test

import "github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"

const (
	xyByCount = `count = 2; triggers_replace = ["x", "y"][count.index]`
	xyByName  = `for_each = toset(["x", "y"]); triggers_replace = each.key`
)

var rules = changes{
	"a respelt key": {
		before: `random_password.p: for_each = toset(["hub-web", "hub-db"])`,
		after:  `random_password.p: for_each = toset(["Hub/Web", "hub/db"])`,
		moves:  "p[hub-db]>p[hub/db] p[hub-web]>p[Hub/Web]",
	},
	"a module is put around a block": {
		before: `random_password.p: length = 9`,
		after:  "module.m: source = \"./m\"\n./m\nrandom_password.p: length = 9",
		moves:  "p>m.p",
	},
	"a key is divided among modules": {
		before: `a: for_each = toset(["hub/web"])`,
		after:  "module.m: source = \"./m\"; for_each = toset([\"hub\"])\n./m\na: for_each = toset([\"web\"])",
		moves:  "a[hub/web]>m[hub].a[web]",
	},
	"two keys that are respelt alike": {
		before: `a: for_each = toset(["x-y", "x_y"])`, after: `a: for_each = toset(["x/y"])`,
	},
	"a position goes from a key": {
		before: `a: for_each = toset(["0-0-small", "0-1-small", "1-0-disk"])`,
		after:  `a: for_each = toset(["small-0", "small-1", "disk-0"])`,
		moves:  "a[0-0-small]>a[small-0] a[0-1-small]>a[small-1] a[1-0-disk]>a[disk-0]",
	},
	"a position changes in a key": {
		before: `a: for_each = toset(["ann-0", "bob-1", "cy-2"])`, after: `a: for_each = toset(["ann-0", "cy-1"])`,
		moves: "a[cy-2]>a[cy-1]",
	},
	"a counter of one name's rotations is no position": {
		before: `a: for_each = toset(["ann-0", "bob-0"])`, after: `a: for_each = toset(["ann-1", "bob-0"])`,
	},

	"what refers to it": {
		before: "a: count = 2\nb: for_each = { x = 1, y = 0 }; input = terraform_data.a[each.value].id",
		after:  "a: for_each = toset([\"x\", \"y\"])\nb: for_each = terraform_data.a; input = each.value.id",
		moves:  "a[0]>a[y] a[1]>a[x]",
	},
	"a password that is read whole": {
		before: "random_password.p: count = 2\nb: for_each = { x = 1, y = 0 }; input = random_password.p[each.value].result",
		after:  "random_password.p: for_each = toset([\"x\", \"y\"])\nb: for_each = toset([\"x\", \"y\"]); input = random_password.p[each.key].result",
		moves:  "p[0]>p[y] p[1]>p[x]",
	},
	"an id inside a text": {
		before: "a: count = 2\nb: for_each = { x = 0, y = 1 }; input = \"arn:${terraform_data.a[each.value].id}/*\"",
		after:  "a: for_each = toset([\"x\", \"y\"])\nb: for_each = terraform_data.a; input = \"arn:${each.value.id}/*\"",
		moves:  "a[0]>a[x] a[1]>a[y]",
	},
	"more new addresses than objects to probe with": {
		before: "a: count = 1\ntwin:\nb: input = terraform_data.a[0].id",
		after:  "a: for_each = toset([\"x\", \"y\", \"z\"])\ntwin:\nb: input = terraform_data.a[\"z\"].id",
		moves:  "a[0]>a[z]",
	},
	"a first guess that is replaced, and shows a better one": {
		before: "a: " + xyByCount + "\nold: count = 2; triggers_replace = terraform_data.a[1 - count.index].id\n" +
			"b: input = terraform_data.old[0].id",
		after: "a: for_each = toset([\"y\"]); triggers_replace = each.key\nnew: for_each = terraform_data.a; triggers_replace = each.value.id\n" +
			"b: input = terraform_data.new[\"y\"].id",
		moves: "a[1]>a[y] old[0]>new[y]",
	},
	"a probe that proves some of its guesses, and leaves out an address": {
		before: "a: count = 2\nb: for_each = { w = 0, y = 1 }; input = terraform_data.a[each.value].id",
		after:  "a: for_each = toset([\"w\", \"x\", \"y\"])\nb: for_each = toset([\"w\", \"y\"]); input = terraform_data.a[each.key].id",
		moves:  "a[0]>a[w] a[1]>a[y]",
	},
	"referrers that disagree": {
		before: "a: count = 2\nb: for_each = toset([\"x\", \"y\"]); input = terraform_data.a[0].id",
		after:  "a: for_each = toset([\"x\", \"y\"])\nb: for_each = terraform_data.a; input = each.value.id",
	},
	"the order of a list of ids": {
		before: "a: count = 2\nb: input = terraform_data.a[*].id",
		after:  "a: for_each = toset([\"x\", \"y\"])\nb: input = values(terraform_data.a)[*].id",
	},
	"a referrer that stands for another element now": {
		before: "a: count = 2\nb: count = 2; input = { name = [\"x\", \"y\"][count.index], a = terraform_data.a[count.index].id }",
		after: "a: for_each = toset([\"x\", \"y\"])\n" +
			"b: count = 2; input = { name = [\"y\", \"x\"][count.index], a = terraform_data.a[[\"y\", \"x\"][count.index]].id }",
	},

	"the same values": {before: "a: " + xyByCount, after: "a: " + xyByName, moves: "a[0]>a[x] a[1]>a[y]"},
	"the same references": {
		before: "a: " + xyByCount + "\nb: count = 2; triggers_replace = terraform_data.a[1 - count.index].id",
		after:  "a: " + xyByName + "\nb: for_each = terraform_data.a; triggers_replace = each.value.id",
		moves:  "a[0]>a[x] a[1]>a[y] b[0]>b[y] b[1]>b[x]",
	},
	"the same values in two blocks that live on": {
		before: "a: for_each = toset([\"x\", \"k\"]); input = \"to ${each.key}\"\nb: for_each = toset([\"j\"]); input = \"to ${each.key}\"\nc: input = \"on\"",
		after:  "a: for_each = toset([\"k\"]); input = \"to ${each.key}\"\nb: for_each = toset([\"j\", \"x\"]); input = \"to ${each.key}\"\nc: input = \"on\"",
		moves:  "a[x]>b[x]",
	},
	"twins":                 {before: `a: count = 2; input = "ssd"`, after: `a: for_each = toset(["x", "y"]); input = "ssd"`},
	"the last of two twins": {before: `a: for_each = toset(["0", "k"]); input = "ssd"`, after: `a: for_each = toset(["x", "k"]); input = "ssd"`},
	"a key that it bears grows": {
		before: `a: for_each = toset(["web", "db"]); triggers_replace = { vpc = "hub", name = each.key }`,
		after:  `a: for_each = { "hub/web" = "web", "hub/db" = "db" }; triggers_replace = { vpc = "hub", name = each.value }`,
		moves:  "a[db]>a[hub/db] a[web]>a[hub/web]",
	},
	"what only a guess makes equal": {
		before: "a: count = 2\nb: count = 2; triggers_replace = sha256(terraform_data.a[count.index].id)",
		after:  "a: for_each = toset([\"x\", \"y\"])\nb: for_each = terraform_data.a; triggers_replace = sha256(each.value.id)",
	},
	"one tag changes for all, while another tells them apart": {
		before: `a: count = 2; input = { serial = ["sa", "sb"][count.index], stage = "old" }`,
		after:  `a: for_each = { x = "sa", y = "sb" }; input = { serial = each.value, stage = "new" }`,
		moves:  "a[0]>a[x] a[1]>a[y]",
	},
	"one tag changes for all, but stays in a block that has been matched": {
		before: "a: count = 2; input = { serial = [\"sa\", \"sb\"][count.index], stage = \"old\" }\nb: input = { stage = \"old\" }",
		after:  "a: for_each = { x = \"sa\", y = \"sb\" }; input = { serial = each.value, stage = \"new\" }\nc: input = { stage = \"old\" }",
		moves:  "a[0]>a[x] a[1]>a[y] b>c",
	},
	"one instance's tag changes": {
		before: `a: count = 2; triggers_replace = ["sa", "sb"][count.index]; input = "small"`,
		after:  `a: for_each = { x = "sa", y = "sb" }; triggers_replace = each.value; input = each.key == "x" ? "small" : "large"`,
		moves:  "a[0]>a[x] a[1]>a[y]",
	},
	"a label gives up its index": {
		before: `a: count = 2; triggers_replace = ["sa", "sb"][count.index]; input = "net-${count.index}"`,
		after:  `a: for_each = { x = "sa", y = "sb" }; triggers_replace = each.value; input = "net-${each.key}"`,
		moves:  "a[0]>a[x] a[1]>a[y]",
	},
	"two resources that only could be updated into each other": {
		before: `old: for_each = toset(["dev", "prod"]); input = "queue"`, after: `new: for_each = toset(["dev", "prod"]); input = "topic"`,
	},

	"the rest of its module": {
		before: "module.m: source = \"./m\"; count = 2; name = [\"y\", \"x\"][count.index]\n./m\na: triggers_replace = var.name\nb:",
		after:  `module.m: source = "./m"; for_each = toset(["x", "y"]); name = each.key`,
		moves:  "m[0].a>m[y].a m[0].b>m[y].b m[1].a>m[x].a m[1].b>m[x].b",
	},
	"a secret goes with a named object of its module": {
		before: "module.aurora: source = \"./m\"\n./m\nrandom_password.p: length = 9\ndb: triggers_replace = \"db\"; input = random_password.p.result",
		after:  `module.cluster: source = "./m"`,
		moves:  "aurora.db>cluster.db aurora.p>cluster.p",
	},
	"a secret does not go with a nameless one": {
		before:  "module.a: source = \"./m\"\n./m\nrandom_password.p: length = 9\ndisk:",
		after:   `module.b: source = "./m"`,
		renames: []string{"module.a.terraform_data.disk=module.b.terraform_data.disk"},
		moves:   "a.disk>b.disk",
	},

	"a new type": {
		before: `null_resource.r: for_each = toset(["x"]); triggers = { name = each.key }`,
		after:  `r: for_each = toset(["x"]); triggers_replace = { name = each.key }`,
		moves:  "null_resource.r[x]>r[x]",
	},
	"a new type with other values": {
		before: `null_resource.r: triggers = { name = "x" }`, after: `r: triggers_replace = { name = "y" }`, onePlan: true,
	},
	"a new type that the provider refuses, beside other moves": {
		before: "example_queue.r: name = \"x\"\na: " + xyByCount, after: "example_topic.r: name = \"x\"\na: " + xyByName,
		moves: "a[0]>a[x] a[1]>a[y]",
	},

	"the same index": {
		before: `random_password.p: count = 2`, after: `random_password.p: for_each = toset(["0", "1", "2"])`,
		moves: "p[0]>p[0] p[1]>p[1]",
	},
	"the same index, with values that no plan shows": {
		before: "seed: triggers_replace = 1\na: count = 2; description = \"was\"",
		after:  "seed: triggers_replace = 1\nmodule.m: source = \"./m\"\n./m\na: count = 2; description = \"is\"",
		moves:  "a[0]>m.a[0] a[1]>m.a[1]", onePlan: true,
	},
	"the same index and values in a renamed block": {
		before: "disk: count = 2; input = 100", after: "volume: count = 2; input = 100", moves: "disk[0]>volume[0] disk[1]>volume[1]",
	},
	"a rename and a position at once": {
		before:  "module.m: source = \"./m\"; for_each = toset([\"shop\"])\n./m\na: " + xyByCount,
		after:   "module.m: source = \"./m\"; for_each = toset([\"store\"])\n./m\na: " + xyByName,
		renames: []string{"shop=store"},
		moves:   "m[shop].a[0]>m[store].a[x] m[shop].a[1]>m[store].a[y]",
	},
}

var tieBreaks = changes{
	"none is needed, though a set has another order and the state's provider was not read": {
		before: `a: count = 1; triggers_replace = ["p", "q"]`, after: `a: for_each = toset(["x"]); triggers_replace = ["q", "p"]`,
		annotate: func(p *plan.Plan) {
			for _, o := range p.Objects {
				o.Provider = "the default provider"
			}
		},
		moves: "a[0]>a[x]", onePlan: true,
	},
	"the provider": {
		before: "one: input = \"logs\"\ntwo: input = \"logs\"", after: "east: input = \"logs\"\nwest: input = \"logs\"",
		annotate: func(p *plan.Plan) {
			for _, o := range p.Objects {
				name := o.Address.Resource().Name
				o.OldProvider, o.Provider = map[string]string{"one": "west", "two": "east"}[name], name
			}
		},
		moves: "one>west two>east", onePlan: true,
	},
	"the order of a list": {
		before: `a: count = 2; triggers_replace = [["p", "q"], ["q", "p"]][count.index]`,
		after:  `a: for_each = { x = ["q", "p"], y = ["p", "q"] }; triggers_replace = each.value`,
		moves:  "a[0]>a[y] a[1]>a[x]",
	},
	"the key, in a renamed block": {
		before: `disk: for_each = toset(["x", "y"])`, after: `volume: for_each = toset(["x", "y"])`,
		moves: "disk[x]>volume[x] disk[y]>volume[y]",
	},
	"not the key of a nameless object whose block lives on": {
		before: `disk: for_each = toset(["x"])`, after: "disk: for_each = toset([\"y\"])\ncache: for_each = toset([\"x\"])",
	},
	"a name and a key fold into a key": {
		before: "public: for_each = toset([\"x\", \"y\"]); input = \"net\"\nprivate: for_each = toset([\"x\"]); input = \"net\"",
		after:  `this: for_each = toset(["public/x", "public/y", "private/x"]); input = "net"`,
		moves:  "private[x]>this[private/x] public[x]>this[public/x] public[y]>this[public/y]",
	},
	"a key becomes a name": {
		before: `this: for_each = toset(["public", "private"]); input = "net"`, after: "public: input = \"net\"\nprivate: input = \"net\"",
		moves: "this[private]>private this[public]>public",
	},
	"a name is part of a key": {
		before: "public: " + xyByCount + "\nprivate: " + xyByCount,
		after:  `this: for_each = toset(["public/x", "public/y", "private/x", "private/y"]); triggers_replace = split("/", each.key)[1]`,
		moves:  "private[0]>this[private/x] private[1]>this[private/y] public[0]>this[public/x] public[1]>this[public/y]",
	},
	"a value is the key": {
		before: `a: count = 2; input = { name = ["x", "y"][count.index], size = "small" }`,
		after:  `a: for_each = { x = "small", y = "large" }; input = { name = each.key, size = each.value }`,
		moves:  "a[0]>a[x] a[1]>a[y]",
	},
	"the block": {
		before: "a: count = 2; input = [\"p\", \"q\"][count.index]\nb: count = 2; input = [\"p\", \"q\"][count.index]",
		after:  "a: for_each = { x = \"p\", y = \"q\" }; input = each.value\nb: for_each = { x = \"p\", y = \"q\" }; input = each.value",
		moves:  "a[0]>a[x] a[1]>a[y] b[0]>b[x] b[1]>b[y]",
	},
}
