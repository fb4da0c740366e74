package estate

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/simulator"
)

// network has four resources with an instance in each zone. Only the subnets have a value of their own, and a tag of
// theirs changes. The tables are known only by what refers to them. The names sort in another order than the list's.
const network = `
locals { zonesN = { for i in range(ZONES) : sha256("${i}") => "10.N.${i}.0/24" } }
resource "terraform_data" "subnetN" {
  REPEAT
  triggers_replace = { block = BLOCK }
  input            = { stage = STAGE }
}
resource "terraform_data" "tableN" { REPEAT }
resource "terraform_data" "linkN" {
  REPEAT
  triggers_replace = { subnet = terraform_data.subnetN[KEY].id, table = terraform_data.tableN[KEY].id }
}
resource "terraform_data" "gatewayN" {
  REPEAT
  triggers_replace = { link = terraform_data.linkN[KEY].id }
}
`

// Networks takes some networks from count to for_each. Each has four instances in every zone. It leaves Truth empty.
func Networks(networks, zones int) Change {
	config := func(words ...string) simulator.Config {
		one := strings.NewReplacer(append(words, "ZONES", fmt.Sprint(zones))...).Replace(network)
		var text strings.Builder
		for n := range networks {
			text.WriteString(strings.ReplaceAll(one, "N", fmt.Sprint(n)))
		}
		return simulator.Config{".": text.String()}
	}
	return Change{
		Before: config("REPEAT", fmt.Sprint("count = ", zones), "BLOCK", `"10.N.${count.index}.0/24"`, "STAGE", `"old"`, "KEY", "count.index"),
		After:  config("REPEAT", "for_each = local.zonesN", "BLOCK", "each.value", "STAGE", `"new"`, "KEY", "each.key"),
	}
}

// TwinKey gives a key of ten letters. The keys of Twins are those of "old", and then of "new".
func TwinKey(salt string, i int) string {
	sum := sha256.Sum256(fmt.Append(nil, salt, i))
	key := sum[:10]
	for i := range key {
		key[i] = 'a' + key[i]%26
	}
	return string(key)
}

// Twins has the objects of some blocks leave, and as many that are just like them come under unrelated keys.
func Twins(blocks, perBlock int) Change {
	const text = `locals { disks%d = toset([%s]) }
resource "terraform_data" "disk%[1]d" {
  for_each         = local.disks%[1]d
  triggers_replace = { size = 100, type = "ssd" }
}
`
	config := func(salt string) simulator.Config {
		var all strings.Builder
		for n := range blocks {
			keys := make([]string, perBlock)
			for i := range keys {
				keys[i] = strconv.Quote(TwinKey(salt, n*perBlock+i))
			}
			fmt.Fprintf(&all, text, n, strings.Join(keys, ", "))
		}
		return simulator.Config{".": all.String()}
	}
	return Change{Before: config("old"), After: config("new")}
}
