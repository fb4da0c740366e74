package rename_test

import (
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/rename"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/simulator"
)

// Each row gives the moves, or else a part of the error.
func TestRenames(t *testing.T) {
	const (
		shop   = `a: for_each = toset(["shop-web", "workshop-web"])`
		twins  = "a: count = 2\nb: count = 2; input = 7"
		named  = "a: for_each = toset([\"x\", \"y\"])\nb: for_each = terraform_data.a; input = 7"
		values = `a: count = 2; input = ["x", "y"][count.index]`
	)
	for name, test := range map[string]struct{ before, after, renames, moves, err string }{
		"a word, as the key is respelt": {shop, `a: for_each = toset(["store/web", "workshop-web"])`, "shop=store", "a[shop-web]>a[store/web]", ""},
		"a block's name":                {"key_v1:", "key_v2:", "key_v1=key_v2", "key_v1>key_v2", ""},
		"an index in one resource":      {twins, named, "terraform_data.a:0=y", "a[0]>a[y]", ""},
		"an index in all":               {twins, named, "0=y", "a[0]>a[y] b[0]>b[y]", ""},
		"two addresses":                 {twins, named, `terraform_data.a[1]=terraform_data.b["x"]`, "a[1]>b[x]", ""},

		"half a rename":             {shop, "", "shop", "", "OLD=NEW"},
		"a word that does not go":   {shop, `a: for_each = toset(["shop-web"])`, "shop=store", "", `no address that goes has "shop" in it. The choices are`},
		"one that goes elsewhere":   {twins + "\nc:", named + "\nc:", "terraform_data.c:0=x", "", "no address that goes from terraform_data.c has"},
		"a word that does not come": {shop, `a: for_each = toset(["store-web"])`, "shop=stroe", "", `Did you mean "store"?`},
		"words that never meet":     {shop, `b: for_each = toset(["store-db"])`, "shop=store", "", "turns no address that goes into"},
		"two to one address":        {twins, named, "0=x 1=x", "", "sends both"},
		"what a removed block covers": {
			`a: for_each = toset(["x"])`, "b: for_each = toset([\"x\"])\nremoved: from = terraform_data.a", "a=b", "", "a removed block covers",
		},
		"what the values contradict": {values, `a: for_each = toset(["x", "y"]); input = each.key`, "0=y 1=x", "", `terraform_data.a[0] is terraform_data.a["x"]`},
		"what the referrers contradict": {
			"a: count = 2\nb: for_each = { x = 1, y = 0 }; input = terraform_data.a[each.value].id",
			"a: for_each = toset([\"x\", \"y\"])\nb: for_each = terraform_data.a; input = each.value.id", "0=x 1=y", "", "refers to it",
		},
		"an equal index contradicts nothing": {"a: count = 2", `a: for_each = toset(["0", "1"])`, "0=1 1=0", "a[0]>a[1] a[1]>a[0]", ""},
	} {
		t.Run(name, func(t *testing.T) {
			engine := simulator.Change(t, test.before, test.after)
			switch result, err := migrate.Run(engine.First(t), migrate.Answers{Renames: strings.Fields(test.renames)}, engine); {
			case err == nil && simulator.Moves(result.Set) != test.moves, err == nil && test.err != "":
				t.Errorf("got the moves %s", simulator.Moves(result.Set))
			case err != nil && (test.err == "" || !strings.Contains(err.Error(), test.err)):
				t.Errorf("got the error %v", err)
			}
		})
	}
}

func TestPatterns(t *testing.T) {
	const address = `module.net.aws_route53_record.this["*.a"]`
	for pattern, want := range map[string]bool{
		rename.Literally(address):               true,
		"module.net.aws_route53_record.this":    true,
		"module.net":                            true,
		"*.aws_route53_record.*":                true,
		`*["\*.a"]`:                             true,
		`*["\*"]`:                               false,
		"module.ne":                             false,
		`module.net.aws_route53_record.this[1]`: false,
		"":                                      false,
	} {
		if got := rename.NewPatterns(pattern).Fit(address); got != want {
			t.Errorf("%s gives %v", pattern, got)
		}
	}
}
