package adopt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/simulator"
)

const (
	block = "stablekeys_subnet_allocation.net.cidr_blocks"
	zone  = "stablekeys_zone_allocation.z.placements[each.key]"
	zones = `stablekeys_zone_allocation.z: keys = ["x", "y"]; zones = ["a", "b"]` + "\n"
)

func subnets(lengths string) string {
	return `stablekeys_subnet_allocation.net: base_cidr_block = "10.0.0.0/16"; prefix_lengths = ` + lengths + "\n"
}

// readers has an instance for each key of a map, which reads the block of the key that the map gives it.
func readers(keys string) string {
	return "a: for_each = " + keys + "; triggers_replace = " + block + "[each.value]\n"
}

// holding has the instances x and y, with a value each.
func holding(values string) string {
	return `a: for_each = { x = 0, y = 1 }; triggers_replace = ` + values + "\n"
}

// spell gives the imports, renames and obstacles of a result.
func spell(r *migrate.Result) string {
	var parts []string
	for _, each := range r.Imports {
		parts = append(parts, strings.TrimPrefix(each.To, "stablekeys_")+" "+each.ID)
	}
	for _, each := range r.Renames {
		parts = append(parts, fmt.Sprintf("%s>%s keeps %s", each.From, each.To, each.Holding))
	}
	for _, note := range r.Unsettled {
		parts = append(parts, note.Reason)
	}
	if !r.IsSettled() {
		parts = append(parts, "a finding")
	}
	return simulator.Short(strings.Join(parts, "; "))
}

func TestAllocations(t *testing.T) {
	const xy = `toset(["x", "y"])`
	for name, test := range map[string]struct {
		before, after, want string
		answers             migrate.Answers
		refusesRenames      bool
	}{
		"blocks that a fresh allocation would swap": {
			before: holding(`["10.0.1.0/24", "10.0.0.0/24"][each.value]`), after: subnets("{ x = 24, y = 24 }") + readers(xy),
			want: "subnet_allocation.net {x:10.0.1.0/24,y:10.0.0.0/24}",
		},
		"blocks that it would give anyway": {
			before: holding(`"10.0.${each.value}.0/24"`), after: subnets("{ x = 24, y = 24 }") + readers(xy),
		},
		"numbers in a list": {
			before: holding(`["tcp", 7 - each.value]`),
			after:  `stablekeys_number_allocation.n: keys = ["x", "y"]; min = 1; max = 200` + "\n" + holding(`["tcp", stablekeys_number_allocation.n.numbers[each.key]]`),
			want:   "number_allocation.n {x:7,y:6}",
		},
		"zones with text around them": {
			before: holding(`"north-b"`), after: zones + holding(`"north-${`+zone+`}"`), want: "zone_allocation.z {x:b,y:b}",
		},
		"zones whose keys say more than their readers'": {
			before: `a: for_each = { x = "b", y = "b", z = "a" }; triggers_replace = each.value`,
			after: `stablekeys_zone_allocation.z: keys = ["x-node", "y-node", "z-node"]; zones = ["a", "b"]` + "\n" +
				`a: for_each = toset(["x", "y", "z"]); triggers_replace = stablekeys_zone_allocation.z.placements["${each.key}-node"]`,
			want: "zone_allocation.z {x-node:b,y-node:b,z-node:a}",
		},
		"hosts that are listed by a zone which is allocated too": {
			before: holding(`[{ zone = "b", own = "10.0.2.50" }, { zone = "a", own = "10.0.1.60" }][each.value]`),
			after: zones + `stablekeys_host_allocation.h: for_each = { a = "10.0.1.0/24", b = "10.0.2.0/24" }; cidr_block = each.value; ` +
				"keys = [for key, zone in stablekeys_zone_allocation.z.placements : key if zone == each.key]\n" +
				holding("{ zone = "+zone+", own = stablekeys_host_allocation.h["+zone+"].addresses[each.key] }"),
			want: "zone_allocation.z {x:b,y:a}; host_allocation.h[a] {y:10.0.1.60}; host_allocation.h[b] {x:10.0.2.50}",
		},
		"readers that are in doubt": {
			before: `a: count = 2; triggers_replace = "10.0.${count.index}.0/24"`, after: subnets("{ x = 24, y = 24 }") + readers(xy),
			want: "a[x] reads it, and it is not known which object that is.; a finding",
		},
		"a doubt that is allowed": {
			before:  `a: count = 2; triggers_replace = "10.0.${count.index + 5}.0/24"`,
			after:   subnets("{ x = 24, y = 24 }") + readers(xy),
			answers: migrate.Answers{Renames: []string{"1=x"}, Allow: []string{"terraform_data.a[0]"}},
			want:    "subnet_allocation.net {x:10.0.6.0/24}",
		},
		"a value that is only worked out from the block": {
			before: `a: triggers_replace = sha256("10.0.7.0/24")`, after: subnets("{ x = 24 }") + "a: triggers_replace = sha256(" + block + ".x)",
			want: "it would change the triggers_replace of a, and that does not show which value the key has today.; a finding",
		},
		"live values that it refuses": {
			before: `a: triggers_replace = "10.9.0.0/24"`, after: subnets("{ x = 24 }") + "a: triggers_replace = " + block + ".x",
			want: "it refuses the values that its readers have. 10.9.0.0/24 is not in the range; a finding",
		},
		"live values that are secret": {
			before: `a: triggers_replace = sensitive("10.0.9.0/24")`, after: subnets("{ x = 24 }") + "a: triggers_replace = " + block + ".x",
			want: "what a reads of it is sensitive, and an import block would show it.; a finding",
		},
		"readers that disagree": {
			before: holding(`"10.0.${each.value + 5}.0/24"`), after: subnets("{ x = 24 }") + holding(block+".x"),
			want: "a[y] and another reader of the key x have different values today.; a finding",
		},

		"respelt keys": {
			before: subnets("{ p-x = 24 }") + readers(`toset(["p-x"])`), after: subnets(`{ "p/x" = 24 }`) + readers(`toset(["p/x"])`),
			want: "p-x>p/x keeps 10.0.0.0/24",
		},
		"entries that the user has to add": {
			before: subnets("{ p-x = 24 }") + readers(`toset(["p-x"])`), after: subnets(`{ "p/x" = 24 }`) + readers(`toset(["p/x"])`),
			refusesRenames: true, want: "p-x>p/x keeps 10.0.0.0/24; a finding",
		},
		"a key that the user renames": {
			before: subnets("{ shop = 24 }"), after: subnets("{ store = 24 }"), answers: migrate.Answers{Renames: []string{"shop=store"}},
			want: "shop>store keeps 10.0.0.0/24",
		},
		"keys that their readers name": {
			before: subnets("{ 0 = 24, 1 = 24 }") + readers(`{ x = "1", y = "0" }`), after: subnets("{ x = 24, y = 24 }") + readers(xy),
			want: "0>y keeps 10.0.0.0/24; 1>x keeps 10.0.1.0/24",
		},
		"a reader that asks for another value": {
			before: subnets("{ blue = 24 }") + readers(`{ x = "blue" }`), after: subnets("{ green = 24 }") + readers(`{ x = "green" }`),
		},
		"the same words in another order": {before: subnets("{ ann-lee = 24 }"), after: subnets("{ lee-ann = 24 }")},
		"keys beside a secret": {
			before: subnets(`{ p-x = sensitive("24") }`), after: subnets(`{ "p/x" = sensitive("24") }`),
			want: "some of its keys are renamed, and it has a sensitive argument. List them in its own renamed.; a finding",
		},
	} {
		t.Run(name, func(t *testing.T) {
			engine := simulator.Change(t, test.before, test.after)
			engine.RefusesRenames = test.refusesRenames
			result, err := migrate.Run(engine.First(t), test.answers, engine)
			if err != nil {
				t.Fatal(err)
			}
			if got := spell(result); got != test.want || result.Plans > 7 {
				t.Errorf("got  %s, in %d plans\nwant %s", got, result.Plans, test.want)
			}
		})
	}
}
