package judge

import (
	"fmt"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// listed has an instance for each element of a list, which its body reads as IT.
func listed(elements, body string) string {
	return fmt.Sprintf("a: count = length(%s); %s\n", elements, strings.ReplaceAll(body, "IT", elements+"[count.index]"))
}

// numbered has an instance for each name, whose value is worked out from its place in the list, as I.
func numbered(names, value string) string {
	return "a: for_each = { for i, name in " + names + " : name => i }; triggers_replace = { name = each.key, value = " +
		strings.ReplaceAll(value, "I", "each.value") + " }"
}

func subnets(lengths string) string {
	return `stablekeys_subnet_allocation.net: base_cidr_block = "10.0.0.0/16"; prefix_lengths = ` + lengths + "\n"
}

func readers(keys string) string {
	return "a: for_each = toset(" + keys + "); triggers_replace = stablekeys_subnet_allocation.net.cidr_blocks[each.key]\n"
}

func moved(from, to string) string {
	return "\nmoved: from = terraform_data." + from + "; to = terraform_data." + to
}

func withPasswords(names string) string {
	return "random_password.p: count = length(" + names + ")\n" + listed(names, "input = { name = IT, p = random_password.p[count.index].result }")
}

var losses = changes{
	"an object that moves would keep": {
		before: listed(`["x"]`, "triggers_replace = IT"), after: `a: for_each = toset(["x"]); triggers_replace = each.key`,
		finds: "rekeyed a[0]", says: []string{`is destroyed, and made again as terraform_data.a["x"]`, "stablekeys moves"},
	},
	"one that is only forgotten": {
		before: `a: for_each = toset(["p-x"])`, after: `a: for_each = toset(["p/x"])`, finds: "rekeyed a[p-x]", says: []string{"is forgotten"},
		annotate: func(p *plan.Plan) { p.Objects[1].Forgotten = true },
	},
	"one that goes to another provider configuration": {
		before: `a: for_each = toset(["p-x"])`, after: `a: for_each = toset(["p/x"])`, finds: "other_provider a[p-x]",
		annotate: func(p *plan.Plan) { p.Objects[0].Provider, p.Objects[1].OldProvider = "west", "east" },
	},
	"a respelt key of an allocation": {
		before: subnets(`{ "p-x" = 24 }`), after: subnets(`{ "p/x" = 24 }`), finds: "rekeyed stablekeys_subnet_allocation.net",
	},
	"a respelt key that is secret": {
		before: subnets(`{ "p-x" = sensitive("24") }`), after: subnets(`{ "p/x" = sensitive("24") }`),
		finds: "reallocated stablekeys_subnet_allocation.net",
	},

	"a list that loses its first element": {
		before: listed(`["x", "y", "z"]`, "triggers_replace = IT"), after: listed(`["y", "z"]`, "triggers_replace = IT"),
		finds: "shifted a[0], shifted a[1]", says: []string{"a[0] is replaced, to become what is now terraform_data.a[1]", "toset("},
	},
	"a list that grows at its front": {
		before: listed(`["x"]`, "triggers_replace = IT"), after: listed(`["w", "x"]`, "triggers_replace = IT"),
		finds: "shifted a[0]", says: []string{"and what it is now becomes terraform_data.a[1]"},
	},
	"a shift in place, which hands a password on": {
		before: withPasswords(`["ann", "bob", "cy"]`), after: withPasswords(`["ann", "cy"]`),
		finds: "shifted a[1]", says: []string{"is updated in place"},
	},
	"another order in place, which swaps passwords": {
		before: withPasswords(`["ann", "bob"]`), after: withPasswords(`["bob", "ann"]`), finds: "shifted a[0], shifted a[1]",
	},
	"a shift beside a new image": {
		before: listed(`["x", "y"]`, `triggers_replace = { name = IT, image = 1 }`), after: listed(`["y"]`, `triggers_replace = { name = IT, image = 2 }`),
		finds: "shifted a[0]",
	},
	"a shift of names that have the index": {
		before: listed(`["x", "y"]`, `input = "${IT}-${count.index + 1}"`), after: listed(`["y", "x"]`, `input = "${IT}-${count.index + 1}"`),
		finds: "shifted a[0], shifted a[1]",
	},
	"a shift of pairs, of which no one value is unique": {
		before: listed(`setproduct(["x", "y"], ["r", "w"])`, "triggers_replace = { who = IT[0], may = IT[1] }"),
		after:  listed(`setproduct(["y"], ["r", "w"])`, "triggers_replace = { who = IT[0], may = IT[1] }"),
		finds:  "shifted a[0], shifted a[1]",
	},
	"a shift past blocks that follow the index": {
		before: listed(`["x", "y"]`, `input = IT; triggers_replace = "10.0.${count.index + 5}.0/24"`),
		after:  listed(`["y"]`, `input = IT; triggers_replace = "10.0.${count.index + 5}.0/24"`),
		finds:  "shifted a[0]", says: []string{"stablekeys_subnet_allocation"},
	},
	"a shift past numbers that follow the index": {
		before: listed(`["x", "y"]`, `input = { name = IT, priority = 100 + count.index }`),
		after:  listed(`["y"]`, `input = { name = IT, priority = 100 + count.index }`),
		finds:  "shifted a[0]", says: []string{"stablekeys_number_allocation"},
	},
	"an id that is not known yet pushes a known one on": {
		before: "t: for_each = toset([\"y\"])\n" + listed(`values(terraform_data.t)`, "triggers_replace = IT.id"),
		after:  "t: for_each = toset([\"x\", \"y\"])\n" + listed(`values(terraform_data.t)`, "triggers_replace = IT.id"),
		finds:  "shifted a[0]", says: []string{"stablekeys_slot_allocation"},
	},
	"a shift among modules": {
		before: "module.m: source = \"./m\"; for_each = { net1 = \"x\", net2 = \"y\" }; name = each.value\n./m\na: input = var.name",
		after:  `module.m: source = "./m"; for_each = { net1 = "y" }; name = each.value`,
		finds:  "shifted m[net1].a",
	},

	"blocks that pass as a key goes": {
		before: numbered(`["x", "y", "z"]`, `"10.0.${I}.0/24"`), after: numbered(`["x", "z"]`, `"10.0.${I}.0/24"`),
		finds: "renumbered a[z]", says: []string{"subnet_allocation"},
	},
	"numbers that pass as a key comes": {
		before: numbered(`["y", "z"]`, "100 + I"), after: numbered(`["x", "y", "z"]`, "100 + I"), finds: "renumbered a[y], renumbered a[z]",
	},
	"numbers that pass as the order changes": {
		before: numbered(`["x", "y"]`, "100 + I"), after: numbered(`["y", "x"]`, "100 + I"), finds: "renumbered a[x], renumbered a[y]",
	},

	"an allocation that is added": {
		before: `a: for_each = toset(["x"]); triggers_replace = "10.0.5.0/24"`, after: subnets("{ x = 24 }") + readers(`["x"]`),
		finds: "reallocated a[x]", says: []string{"the new stablekeys_subnet_allocation.net"},
	},
	"a value that is worked out from a new allocation": {
		before: `a: triggers_replace = "net 10.0.5.0/24"`,
		after:  subnets("{ x = 24 }") + `a: triggers_replace = "net ${stablekeys_subnet_allocation.net.cidr_blocks.x}"`,
		finds:  "reallocated a",
	},
	"an allocation that is destroyed": {
		before: subnets("{ x = 24 }") + readers(`["x"]`), after: `a: for_each = toset(["x"]); triggers_replace = "10.0.5.0/24"`,
		finds: "reallocated a[x]", says: []string{"destroyed with its memory"},
	},

	"a pending move from a position to another name": {
		before: listed(`["ann"]`, "input = IT"), after: `a: for_each = toset(["bob"]); input = each.key` + moved("a[0]", `a["bob"]`),
		finds: "handed_over a[bob]", says: []string{"which has another name, by the moved block at moved.tf:1"},
		annotate: func(p *plan.Plan) { p.Objects[0].MovedBy = "moved.tf:1" },
	},
	"pending moves that swap two objects": {
		before: listed(`[70, 71]`, "input = IT"),
		after:  `a: for_each = { x = 71, y = 70 }; input = each.value` + moved("a[0]", `a["x"]`) + moved("a[1]", `a["y"]`),
		finds:  "handed_over a[x], handed_over a[y]", says: []string{"its values are those of terraform_data.a[1]"},
	},
	"a pending move whose old name lives on": {
		before: `a: for_each = toset(["staff-ann"])`,
		after:  `a: for_each = toset(["staff/ann", "staff/bob"])` + moved(`a["staff-ann"]`, `a["staff/bob"]`),
		finds:  "handed_over a[staff/bob]",
	},
	"a pending move whose values live on": {
		before: `a: input = "sql-prod"`, after: `a: for_each = toset(["dev", "prod"]); input = "sql-${each.key}"` + moved("a", `a["dev"]`),
		finds: "handed_over a[dev]", says: []string{`live on in terraform_data.a["prod"]`},
	},
	"a pending move to a key that does not exist": {
		before: `a: input = "sql-prod"`, after: `a: for_each = toset(["prod"]); input = "sql-prod"` + moved("a", `a["dev"]`),
		finds: "stranded a[dev]",
	},
}
