package match_test

var vetoes = changes{
	"a value that is known to force a replacement": {
		before:  "a: for_each = { \"p-x\" = \"old\" }; triggers_replace = each.value\nb: triggers_replace = 1",
		after:   "a: for_each = { \"p/x\" = \"new\" }; triggers_replace = each.value\nb: triggers_replace = 2",
		onePlan: true,
	},

	"another name":        {before: `a: for_each = toset(["ann"]); input = "admin"`, after: `a: for_each = toset(["bob"]); input = "admin"`},
	"a name inside":       {before: `a: for_each = toset(["mary.ann.lee"]); input = "admin"`, after: `a: for_each = toset(["ann.lee"]); input = "admin"`},
	"a name around":       {before: `a: for_each = toset(["ann.lee"]); input = "mary"`, after: `a: for_each = toset(["mary.ann.lee"]); input = "mary"`},
	"another date":        {before: `a: for_each = toset(["2026-01-07"]); input = "rsa"`, after: `a: for_each = toset(["2026-07-01"]); input = "rsa"`},
	"an index that rises": {before: `a: for_each = toset(["0"]); input = "rsa"`, after: `a: for_each = toset(["1"]); input = "rsa"`},
	"words in another order": {
		before: `a: for_each = toset(["x to y"]); input = each.key`, after: `a: for_each = toset(["y to x"]); input = each.key`,
	},
	"a key that only occurs in a value": {
		before: `a: for_each = toset(["ann"]); input = { approver = "bob" }`, after: `a: for_each = toset(["bob"]); input = { approver = "bob" }`,
	},
	"a name that goes, with nothing in its place": {
		before: `a: for_each = toset(["main"]); input = "db"`, after: `a: input = "db"`, moves: "a[main]>a",
	},
	"a name that goes from the key, and stays in a value": {
		before: `zones: for_each = toset(["shop.example"]); input = each.key`, after: `dns: input = "shop.example"`, moves: "zones[shop.example]>dns",
	},
	"a name that gives way to a block's": {before: `users: for_each = toset(["ann"]); input = "admin"`, after: `bob: input = "admin"`},
	"a key that grows as another object's does": {
		before: "a: for_each = toset([\"web\"]); triggers_replace = \"hub-web\"\nb: for_each = terraform_data.a; triggers_replace = each.value.id",
		after:  "a: for_each = toset([\"hub/web\"]); triggers_replace = \"hub-web\"\nb: for_each = terraform_data.a; triggers_replace = each.value.id",
		moves:  "a[web]>a[hub/web] b[web]>b[hub/web]",
	},

	"a joiner takes a leaver's role": {
		before: `a: count = 2; input = ["ann", "cy"][count.index]; triggers_replace = ["admin", "reader"][count.index]`,
		after:  `a: for_each = { bob = "admin", cy = "reader" }; input = each.key; triggers_replace = each.value`,
		moves:  "a[1]>a[cy]",
	},
	"a joiner has approved the leaver": {
		before: `a: count = 1; input = { name = "ann", approver = "bob" }`,
		after:  `a: for_each = toset(["bob"]); input = { name = each.key, approver = "bob" }`,
	},
	"a joiner is the leaver's namesake": {
		before: `a: count = 1; input = "mary.ann.lee"; triggers_replace = "admin"`,
		after:  `a: for_each = toset(["ann.lee"]); input = each.key; triggers_replace = "admin"`,
	},
	"a label catches up with a name": {
		before: `a: count = 2; triggers_replace = ["x", "y"][count.index]; input = "first"`,
		after:  `a: for_each = toset(["x", "y"]); triggers_replace = each.key; input = "net-${each.key}"`,
		moves:  "a[0]>a[x] a[1]>a[y]",
	},

	"a block's next number": {before: `key_v1: input = "rsa"`, after: `key_v2: input = "rsa"`},
	"numbered blocks that become keys": {
		before: "a_1: triggers_replace = \"x\"\na_2: triggers_replace = \"y\"", after: "a: " + xyByName, moves: "a_1>a[x] a_2>a[y]",
	},
	"a renamed secret": {
		before: "random_password.old: length = 9\nb: input = random_password.old.result",
		after:  "random_password.new: length = 9\nb: input = random_password.new.result",
	},
	"a renamed disk": {
		before: "old: triggers_replace = 100\nb: input = terraform_data.old.id", after: "new: triggers_replace = 100\nb: input = terraform_data.new.id",
		moves: "old>new",
	},

	"a closer pair that a veto has stopped": {
		before: "user: for_each = toset([\"ben\"]); triggers_replace = each.key\n" +
			"admin: for_each = { slot = \"ben\" }; triggers_replace = each.value; input = \"root\"",
		after: "staff: for_each = { \"it/ben\" = \"ben\" }; triggers_replace = each.value\n" +
			"admin: for_each = toset([\"ben\"]); triggers_replace = each.key; input = \"root\"",
	},
	"two blocks that agree, and trade the format of their keys": {
		before: "user: for_each = toset([\"it-ben\"]); input = \"ben\"\nadmin: for_each = toset([\"ben\"]); input = \"ben\"",
		after:  "user: for_each = toset([\"ben\"]); input = \"ben\"\nadmin: for_each = toset([\"it/ben\"]); input = \"ben\"",
	},
	"a key that would lead into a block whose own object fits as well": {
		before: "user: for_each = toset([\"it-ben\"]); triggers_replace = \"ben\"; input = \"old\"\n" +
			"admin: for_each = toset([\"ben\"]); triggers_replace = \"ben\"; input = \"old\"",
		after: "staff: for_each = toset([\"u7\"]); triggers_replace = \"ben\"; input = \"new\"\n" +
			"admin: for_each = toset([\"it/ben\"]); triggers_replace = \"ben\"; input = \"new\"",
	},
	"two renamed blocks that agree, of which one takes the other's keys": {
		before: "logs: count = 1; input = \"ssd\"\ndata: for_each = toset([\"ben\"]); input = \"ssd\"",
		after:  "logs_disk: for_each = toset([\"ben\"]); input = \"ssd\"\ndata_disk: for_each = toset([\"it/ben\"]); input = \"ssd\"",
	},
	"two renamed blocks that agree, and keep their keys": {
		before: "logs: for_each = toset([\"ann\"]); input = \"ssd\"\ndata: for_each = toset([\"ben\"]); input = \"ssd\"",
		after:  "journal: for_each = toset([\"ann\"]); input = \"ssd\"\ndata_disk: for_each = toset([\"ben\"]); input = \"ssd\"",
		moves:  "data[ben]>data_disk[ben] logs[ann]>journal[ann]",
	},
	"a renamed block that gains a value, with no closer pair": {
		before: `user: for_each = toset(["ben"]); triggers_replace = each.key`,
		after:  `admin: for_each = toset(["ben"]); triggers_replace = each.key; input = "root"`,
		moves:  "user[ben]>admin[ben]",
	},

	"only numbers":    {before: `a: count = 2; input = 70 + count.index`, after: `a: for_each = { x = 70, y = 71 }; input = each.value`},
	"a lone password": {before: `random_password.p: count = 1; keepers = "db"`, after: `random_password.p: for_each = toset(["x"]); keepers = "db"`},

	"a retired service's password": {
		before: "random_password.this: length = 9\nftp: triggers_replace = \"ftp\"; input = random_password.this.result",
		after:  "module.m: source = \"./m\"\n./m\nrandom_password.this: length = 9\ndb: triggers_replace = \"db\"; input = random_password.this.result",
	},
	"a referrer that only waits for it": {
		before: "random_password.p: count = 2\nlogin: count = 2; input = { name = [\"x\", \"y\"][count.index], p = random_password.p[count.index].result }\n" +
			"version: count = 2; triggers_replace = { p = random_password.p[count.index].result }",
		after: "random_password.p: for_each = toset([\"x\", \"y\"])\nlogin: for_each = random_password.p; input = { name = each.key, p = each.value.result }\n" +
			"version: for_each = random_password.p; triggers_replace = { p = each.value.result }",
		moves: "login[0]>login[x] login[1]>login[y] p[0]>p[x] p[1]>p[y] version[0]>version[x] version[1]>version[y]",
	},

	"a sibling shows a leaver and a joiner": {
		before: "login: count = 2; input = [\"ann\", \"cy\"][count.index]\nrole: count = 2; triggers_replace = [\"admin\", \"reader\"][count.index]",
		after:  "login: for_each = toset([\"bob\", \"cy\"]); input = each.key\nrole: for_each = { bob = \"admin\", cy = \"reader\" }; triggers_replace = each.value",
		moves:  "login[1]>login[cy] role[1]>role[cy]",
	},
	"a module for each person": {
		before: "module.ines: source = \"./m\"; name = \"ines\"\n./m\nlogin: input = var.name\nrole: triggers_replace = \"admin\"",
		after:  `module.omar: source = "./m"; name = "omar"`,
	},
	"a sibling tells a lone pair apart": {
		before: "login: count = 1; triggers_replace = \"ines\"\nrole: count = 1; input = \"admin\"",
		after:  "login: for_each = { u7 = \"omar\" }; triggers_replace = each.value\nrole: for_each = toset([\"u7\"]); input = \"admin\"",
	},

	"keys that count from 1":     {before: `a: count = 3`, after: `a: for_each = toset(["1", "2", "3"])`},
	"a list that loses an index": {before: `a: count = 3`, after: `a: for_each = toset(["0", "1"])`},
	"a sibling goes to another index": {
		before: "a: count = 2\nb: " + xyByCount,
		after:  "a: for_each = toset([\"0\", \"1\"])\nb: for_each = { 0 = \"y\", 1 = \"x\" }; triggers_replace = each.value",
		moves:  "b[0]>b[1] b[1]>b[0]",
	},
	"a sibling that is proved later goes to another index": {
		before: "a: count = 2\nb: count = 2; input = { name = [\"x\", \"y\"][count.index], stage = \"old\" }",
		after:  "a: for_each = toset([\"0\", \"1\"])\nb: for_each = { 0 = \"y\", 1 = \"x\" }; input = { name = each.value, stage = \"new\" }",
		moves:  "b[0]>b[1] b[1]>b[0]",
	},
	"a sibling has another element at the same index": {
		before: "a: count = 2\nb: " + xyByCount,
		after:  "a: for_each = toset([\"0\", \"1\"])\nb: for_each = { 0 = \"w\", 1 = \"y\" }; triggers_replace = each.value",
		moves:  "b[1]>b[1]",
	},
	"another element at the same index": {
		before: `a: count = 2; input = ["ann", "cy"][count.index]`, after: `a: for_each = { 0 = "bob", 1 = "cy" }; input = each.value`,
		moves: "a[1]>a[1]",
	},
	"numbers that pass between the indexes": {
		before: `a: count = 2; input = 70 + count.index`, after: `a: for_each = { 0 = 71, 1 = 70 }; input = each.value`,
	},

	"what a removed block covers": {
		before: `db: input = "db"`, after: "module.m: source = \"./m\"\nremoved: from = terraform_data.db\n./m\ndb: input = \"db\"",
	},
}
