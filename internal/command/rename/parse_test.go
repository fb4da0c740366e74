package rename

import (
	"slices"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

func TestWhatARenameMakesOfAnAddress(t *testing.T) {
	for name, test := range map[string]struct {
		address string
		renames []string
		want    []string
	}{
		"whole words only":        {`a.b["workshop/shop"]`, []string{"shop=store"}, []string{`a.b["workshop/store"]`}},
		"two at once":             {`a.b["x/y"]`, []string{"x=y", "y=x"}, []string{`a.b["y/x"]`, `a.b["x/x"]`, `a.b["y/y"]`}},
		"an index":                {`a.b[0]`, []string{"0=web"}, []string{`a.b["web"]`}},
		"another resource's":      {`a.b[0]`, []string{"a.c:0=web"}, nil},
		"a module's index alone":  {`module.m[0].a.b[0]`, []string{"module.m:0=web"}, []string{`module.m["web"].a.b[0]`}},
		"a block's name":          {`module.shop_eu.a.b`, []string{"shop=store"}, []string{`module.store_eu.a.b`}},
		"a key with a colon":      {`a.b["db.lan:5432"]`, []string{"db.lan:5432=db"}, []string{`a.b["db"]`}},
		"keys that look like one": {`a.b["x.com"]`, []string{"x.com=y.com"}, []string{`a.b["y.com"]`}},
		"two addresses":           {`a.b["k=v"]`, []string{`a.b["k=v"]=a.c[0]`}, []string{`a.c[0]`}},
	} {
		t.Run(name, func(t *testing.T) {
			address, err := moves.ParseAddress(test.address)
			if err != nil {
				t.Fatal(err)
			}
			first := &plan.Plan{Objects: []*plan.Object{{Address: address}, {Address: moves.Address{{Kind: "a", Name: "c"}}}}}
			renames, err := Parse(test.renames, first)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, v := range variants(address, renames) {
				got = append(got, v.address.String())
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got %q", got)
			}
		})
	}
}
