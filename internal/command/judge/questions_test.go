package judge

import (
	"fmt"
	"strings"
)

// keyed has an instance for each of some keys.
func keyed(name, keys, body string) string {
	return name + ": for_each = toset(" + keys + "); " + body + "\n"
}

func repository(key string) string {
	keys := `["` + key + `", "search"]`
	return keyed("repo", keys, `input = { name = each.key, topic = "app" }`) +
		keyed("grant", keys, `triggers_replace = { repository = each.key, team = "admins" }`) +
		keyed("lock", keys, `triggers_replace = terraform_data.repo[each.key].id`)
}

var questions = changes{
	"the same arguments under other keys": {
		before: `a: for_each = { " A" = "A", " MX" = "MX" }; triggers_replace = { zone = "Z1", type = each.value }`,
		after:  `a: for_each = { apex = "A", mail = "MX" }; triggers_replace = { zone = "Z1", type = each.value }`,
		finds:  "undecided a[ A]?a[apex], undecided a[ MX]?a[mail]",
		says:   []string{`triggers_replace.type = "MX"`, `moves --keep 'terraform_data.a[" MX"]'`, `--allow 'terraform_data.a[" MX"]'`},
	},
	"an attribute that only the new block leaves to the provider": {
		before: keyed("example_record.a", `[" A"]`, `type = "A"`),
		after:  "other:\n" + keyed("example_record.a", `["apex"]`, `type = "A"; overwrite = terraform_data.other.id`),
		finds:  "undecided example_record.a[ A]?example_record.a[apex]",
	},
	"other tags": {
		before: keyed("a", `["x"]`, `input = "db"; tags = { stage = "old" }`), after: keyed("a", `["y"]`, `input = "db"; tags = { stage = "new" }`),
		finds: "undecided a[x]?a[y]", says: []string{`tags.stage = "old" -> "new"`},
	},
	"twins": {
		before: "a: count = 2", after: keyed("a", `["x", "y"]`, ""),
		finds: "undecided a[0]?a[x]?a[y], undecided a[1]?a[x]?a[y]", says: []string{"--rename terraform_data.a:1=x"},
	},
	"twins of two resources take one answer": {
		before: "a: count = 2\nb: count = 2; input = 7", after: keyed("a", `["x", "y"]`, "") + keyed("b", `["x", "y"]`, "input = 7"),
		finds: "undecided a[0]?a[x]?a[y], undecided b[0]?b[x]?b[y], undecided a[1]?a[x]?a[y], undecided b[1]?b[x]?b[y]",
		says:  []string{"\n  --rename 0=x\n", "--allow '*[1]'"},
	},
	"an answer does not reach another list": {
		before: "a: count = 1\nb: count = 1; input = 7\nc: count = 1; triggers_replace = \"k\"",
		after:  keyed("a", `["x", "y"]`, "") + keyed("b", `["x", "y"]`, "input = 7") + keyed("c", `["k"]`, "triggers_replace = each.key"),
		finds:  "rekeyed c[0], undecided a[0]?a[x]?a[y], undecided b[0]?b[x]?b[y]",
		says:   []string{"--rename terraform_data.a:0=x --rename terraform_data.b:0=x", "--allow 'terraform_data.a[0]' --allow"},
	},
	"two under one key that could be one": {
		before: "a: count = 1\nb: count = 1", after: keyed("a", `["x"]`, ""), finds: "undecided a[0]?a[x], undecided b[0]?a[x]",
		says: []string{"moves --rename terraform_data.a:0=x\n"},
	},
	"two that could be one": {
		before: "a: count = 2", after: keyed("a", `["x"]`, ""), finds: "undecided a[0]?a[x], undecided a[1]?a[x]",
		says: []string{"moves --rename terraform_data.a:0=x"},
	},
	"more candidates than are shown": {
		before: "a: count = 1", after: keyed("a", `["p", "q", "r", "s", "t"]`, ""), finds: "undecided a[0]?a[p]?a[q]?a[r]?a[s]",
		says: []string{"or another like these"},
	},
	"only the same instance of a module is offered": {
		before: "module.m: source = \"./m\"; for_each = toset([\"p\", \"q\"])\n./m\na: count = 1",
		after:  "module.m: source = \"./m\"; for_each = toset([\"p\", \"q\"])\n./m\n" + keyed("a", `["x"]`, ""),
		finds:  "undecided m[p].a[0]?m[p].a[x], undecided m[q].a[0]?m[q].a[x]",
	},
	"the same words in another order, among many twins": {
		before: keyed("a", `[for n in ["b", "c", "d", "e", "f", "g", "h", "i", "j", "k"] : "hub-${n}"]`, ""),
		after:  keyed("a", `[for n in ["b", "c", "d", "e", "f", "g", "h", "i", "j", "k"] : n == "b" || n == "k" ? "${n}/hub" : "hub-${n}"]`, ""),
		finds:  "undecided a[hub-b]?a[b/hub], undecided a[hub-k]?a[k/hub]",
	},
	"a renamed secret": {
		before: "random_password.old: count = 1", after: "random_password.new: count = 1", finds: "undecided old[0]?new[0]",
	},
	"a renamed module of nameless objects": {
		before: "module.p: source = \"./m\"\n./m\na:\nb: input = 7", after: `module.q: source = "./m"`,
		finds: "undecided p.a?q.a, undecided p.b?q.b", says: []string{"--keep module.p\n"},
	},
	"a password whose referrer is a question itself": {
		before: "random_password.p: count = 2\nlogin: count = 2; input = { name = [\"ann\", \"cy\"][count.index], " +
			"p = random_password.p[count.index].result }",
		after: "random_password.p: for_each = toset([\"ann\", \"bob\", \"cy\"])\n" +
			"login: for_each = random_password.p; input = { name = each.key, p = each.value.result }; " +
			"triggers_replace = each.key == \"ann\" ? 2 : null",
		finds: "rekeyed login[1], undecided p[0]?p[ann]?p[bob]?p[cy], undecided p[1]?p[ann]?p[bob]?p[cy], undecided login[0]?login[ann]",
	},
	"a new format of key, behind many new blocks that have that key": {
		before: keyed("z", `["ann", "bob"]`, `input = "old"`),
		after:  manyBlocks(`for_each = toset(["it/ann", "it/bob"]); input = "other"`) + keyed("z", `["it/ann", "it/bob"]`, `input = "new"`),
		finds:  "undecided z[ann]?z[it/ann], undecided z[bob]?z[it/bob]",
	},
	"the same name, behind many new blocks that have that name": {
		before: `z: for_each = toset(["ann"]); input = { name = "ann", size = "small" }`,
		after:  manyBlocks(`input = { name = "ann" }`) + `z: for_each = toset(["u7"]); input = { name = "ann", size = "large" }; triggers_replace = 1`,
		finds:  "undecided z[ann]?z[u7]",
	},
	"a password alone, whose name nothing bears": {
		before: keyed("random_password.p", `["ann"]`, ""), after: keyed("random_password.p", `["bob"]`, ""), finds: "undecided p[ann]?p[bob]",
	},

	"alike keys, with everything under them": {
		before: repository("acme-editor"), after: repository("editor"),
		finds: "undecided grant[acme-editor]?grant[editor], undecided lock[acme-editor]?lock[editor], undecided repo[acme-editor]?repo[editor]",
		says:  []string{`input.name = "acme-editor" -> "editor"`, `--keep '*["acme-editor"]'`},
	},
	"a slip that is corrected": {
		before: keyed("a", `["bakcups", "k"]`, "input = each.key"), after: keyed("a", `["backups", "k"]`, "input = each.key"),
		finds: "undecided a[bakcups]?a[backups]",
	},
	"a sibling that differs in more": {
		before: keyed("a", `["api", "k"]`, "") + keyed("b", `["api", "k"]`, `input = each.key == "k" ? "same" : "old"`),
		after:  keyed("a", `["api-docs", "k"]`, "") + keyed("b", `["api-docs", "k"]`, `input = each.key == "k" ? "same" : "new"`),
		finds:  "undecided a[api]?a[api-docs], undecided b[api]?b[api-docs]",
	},
	"every key gains a prefix, as a value changes": {
		before: keyed("a", `["x", "y"]`, `triggers_replace = "old"`), after: keyed("a", `["hub/x", "hub/y"]`, `triggers_replace = "new"`),
		finds: "undecided a[x]?a[hub/x], undecided a[y]?a[hub/y]",
	},
	"a second one comes, and the first gains a number": {
		before: keyed("a", `["db"]`, `input = "shop"`), after: keyed("a", `["db-1"]`, `input = "shop"`), finds: "undecided a[db]?a[db-1]",
	},
	"an index gives way to a port": {
		before: `a: for_each = { web-0 = 80, web-1 = 443 }; input = { port = each.value, protocol = "tcp" }`,
		after:  `a: for_each = { web-80 = 80, web-443 = 443 }; input = { port = each.value, protocol = "tcp" }`,
		finds:  "undecided a[web-0]?a[web-80], undecided a[web-1]?a[web-443]",
	},

	"the same bucket, with another argument": {
		before: keyed("example_bucket.a", `["2025"]`, `bucket = "logs"; mode = "old"`), after: keyed("example_bucket.a", `["2026"]`, `bucket = "logs"; mode = "new"`),
		finds: "undecided example_bucket.a[2025]?example_bucket.a[2026]",
	},
	"the same name in another block": {
		before: `example_role.old: name = "worker"; mode = "lax"`, after: `example_role.new: name = "worker"; mode = "strict"`,
		finds: "undecided example_role.old?example_role.new",
	},
	"the nearest of those that have the name": {
		before: `example_record.old: for_each = { p = "A", q = "MX" }; name = "shop"; type = each.value; ttl = 60`,
		after:  `example_record.new: for_each = { x = "A", y = "MX" }; name = "shop"; type = each.value; ttl = 90`,
		finds:  "undecided example_record.old[p]?example_record.new[x], undecided example_record.old[q]?example_record.new[y]",
	},
	"an object that keeps the name which its key gives up": {
		before: `a: for_each = { www = 60, k = 1 }; triggers_replace = { name = each.key, ttl = each.value }`,
		after:  `a: for_each = { main = 90, k = 1 }; triggers_replace = { name = each.key == "k" ? "k" : "www", ttl = each.value }`,
		finds:  "undecided a[www]?a[main]",
	},
	"a renamed block, with one other argument": {
		before: keyed("example_vm.old", `["dev"]`, `zone = "a"; size = "s"`), after: keyed("example_vm.new", `["dev"]`, `zone = "a"; size = "l"`),
		finds: "undecided example_vm.old[dev]?example_vm.new[dev]",
	},

	"a block that gives up its positions": {
		before: `a: count = 1; triggers_replace = "api"`, after: keyed("a", `["this"]`, `triggers_replace = "/aws/api"`),
		finds: "undecided a[0]?a[this]", says: []string{`triggers_replace = "api" -> "/aws/api"`},
	},
	"one that does so as a module is put around it": {
		before: `a: count = 1; triggers_replace = "api"`, after: "module.m: source = \"./m\"\n./m\n" + keyed("a", `["this"]`, `triggers_replace = "/aws/api"`),
		finds: "undecided a[0]?m.a[this]",
	},
	"a yes that would be a finding allows it too": {
		before: `a: count = 1; input = "old"`, after: keyed("a", `["web"]`, "input = each.key"),
		finds: "undecided a[0]?a[web]", says: []string{`--keep 'terraform_data.a[0]' --allow 'terraform_data.a["web"]'`},
	},
}

// manyBlocks gives more blocks with one body than a shortlist holds.
func manyBlocks(body string) string {
	var text strings.Builder
	for i := range mostExamined + 1 {
		fmt.Fprintf(&text, "other_%c: %s\n", 'a'+i, body)
	}
	return text.String()
}
