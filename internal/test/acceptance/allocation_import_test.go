package acceptance

import (
	"fmt"
	"regexp"
	"testing"
)

var imports = map[string]struct {
	// live is what the instances have before the team adopts the allocation, and variables the example's settings to match.
	instances, live, variables string
	// The other settings add a key, drop one, and change an assignment, which is refused with a message.
	adding, dropping, changing, refusal string
	// bound is a required argument that a new key needs.
	bound string
	// startID suits the arguments that the kind starts with, and is not what they give.
	startID string
}{
	subnets.resource: {
		instances: "subnet", live: `{ "app/a" = "10.0.8.0/24", "db/a" = "10.0.3.0/26" }`, variables: `subnets = { "app/a" = 24, "db/a" = 26 }`,
		adding: `subnets = { "app/a" = 24, "db/a" = 26, new = 24 }`, dropping: `subnets = { "app/a" = 24 }`,
		changing: `subnets = { "app/a" = 25, "db/a" = 26 }`, refusal: `the import gave "app/a" 10.0.8.0/24, and the configuration would change it to 10.0.8.0/25`,
		bound: "base_cidr_block", startID: `{"b":"10.0.9.0/24","c":"10.0.7.0/24","p":"10.0.15.0/24"}`,
	},
	hosts.resource: {
		instances: "interface", live: `{ dns = "10.0.1.53", jump = "10.0.1.20", ldap = "10.0.1.9" }`,
		adding: `hosts = ["dns", "jump", "ldap", "new"]`, dropping: `hosts = ["dns"]`,
		changing: `hosts = ["dns", "jump", "LDAP"]`, refusal: `the import gave "ldap" 10.0.1.9, and the configuration would drop it`,
		bound: "cidr_block", startID: `{"b":"10.0.0.9","c":"10.0.0.7","p":"10.0.0.12"}`,
	},
	numbers.resource: {
		instances: "rule", live: `{ ssh = 200, https = 300, deny-rest = 4000 }`,
		adding: `rules = ["new", "ssh", "https", "deny-rest"]`, dropping: `rules = ["ssh"]`,
		changing: `rules = ["https", "ssh", "deny-rest"]`, refusal: `"https" comes before "ssh" in keys, but their numbers are 300 and 200`,
		bound: "min", startID: `{"b":200,"c":300,"d":400,"p":900}`,
	},
	zones.resource: {
		instances: "node", live: `{ node-1 = "b", node-2 = "b", node-3 = "a" }`,
		adding: `nodes = ["new", "node-1", "node-2", "node-3"]`, dropping: `nodes = ["node-1"]`,
		changing: `zones = ["a"]`, refusal: `zones does not have "b", the zone of "node-1" and "node-2"`,
		bound: "zones", startID: `{"b":"z","c":"z","d":"z","p":"z"}`,
	},
}

// adopting gives the resource's example, with a state that has its instances and no allocation.
func (k kind) adopting(t *testing.T) *workspace {
	w := exampleWorkspace(t, "resources/"+k.resource)
	example := read(w.WorkingDir(), "resource.tf")
	w.write("resource.tf", fmt.Sprintf("resource \"terraform_data\" %q {\nfor_each = %s\ntriggers_replace = each.value\n}", imports[k.resource].instances, imports[k.resource].live))
	w.plan()
	w.ok(w.tryApply())
	w.write("resource.tf", example)
	w.set(imports[k.resource].variables)
	return w
}

func TestImportByCommand(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind) {
		w := k.adopting(t)
		command := regexp.MustCompile(`terraform import (\S+) '(.*)'`).FindStringSubmatch(read(w.WorkingDir(), "import.sh"))
		if err := w.Import(t.Context(), command[1], "{a:1}"); err == nil {
			t.Fatal("a malformed id was imported")
		} else {
			says(t, err.Error(), "the import id is not a JSON object")
		}
		w.ok(w.Import(t.Context(), command[1], command[2]))
		w.set(imports[k.resource].dropping)
		w.refuses("the configuration would drop it")
		w.set(imports[k.resource].variables)
		w.change(actions{})
	})
}

func TestImportByBlock(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind) {
		w := k.adopting(t)
		w.write("import.tf", read(w.WorkingDir(), "import.hcl"))
		w.set(imports[k.resource].changing)
		w.refuses(imports[k.resource].refusal)
		w.set(imports[k.resource].variables)
		w.change(actions{})
	})
}
