package moves

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func endpoint(text string) Address {
	steps, _ := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
	return Endpoint(steps)
}

func TestAnObjectFollowsTheBlocks(t *testing.T) {
	for name, test := range map[string]struct{ blocks, from, to string }{
		"no block for it":            {`a.x a.y`, `a.z`, `a.z`},
		"an instance":                {`a.x[0] a.x["k"]`, `a.x[0]`, `a.x["k"]`},
		"an index is not a key":      {`a.x[0] a.y[0]`, `a.x["0"]`, `a.x["0"]`},
		"a whole resource":           {`a.x a.y`, `a.x["k"]`, `a.y["k"]`},
		"the instance without a key": {`a.x a.y[0]`, `a.x[1]`, `a.x[1]`},
		"a whole call":               {`module.m module.n.module.o`, `module.m[2].a.x`, `module.n.module.o[2].a.x`},
		"one instance of a call":     {`module.m[0] module.m["k"]`, `module.m[0].a.x[1]`, `module.m["k"].a.x[1]`},
		"the narrower block first":   {`a.x a.y; a.x[0] a.x["k"]`, `a.x[0]`, `a.y["k"]`},
		"a block in a module":        {`a.x a.y module.m`, `module.m["k"].a.x`, `module.m["k"].a.y`},
		"a call's keys count":        {`module.m.a.x module.m.a.y`, `module.m["k"].a.x`, `module.m["k"].a.x`},
		"a cycle":                    {`a.x a.y; a.y a.x`, `a.x`, `a.x`},
	} {
		t.Run(name, func(t *testing.T) {
			var h History
			for block := range strings.SplitSeq(test.blocks, ";") {
				parts := append(strings.Fields(block), "")
				h.Add(Statement{From: endpoint(parts[0]), To: endpoint(parts[1]), Module: endpoint(parts[2])})
			}
			if got, _ := h.Follow(endpoint(test.from)); got.String() != test.to {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestTheQuickParserAgreesWithHCLOrStandsBack(t *testing.T) {
	for _, text := range []string{
		`a.b`, `module.m["x.y"].module.n[10].a_b.c-d["k ]"]`, `a.b["$${x}"]`, `a.b["%%{x}"]`, `a.b["\n"]`, `a.b["é"]`, `a.b[""]`,
		`a.b[007]`, `a.b.`, `a.b.c.d`, `module.m`, `module.m.`, `a`, ``,
	} {
		if quick := parsePlain(text); quick != nil && !slices.Equal(quick, endpoint(text)) {
			t.Errorf("%s gives %v", text, quick)
		}
	}
	if parsePlain(`module.m[1].a.b["k"]`) == nil {
		t.Error("it does not read a plain address")
	}
}
