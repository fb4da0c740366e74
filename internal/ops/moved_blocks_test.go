package ops

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

func TestMovedBlocks(t *testing.T) {
	cases{
		"only changed keys": {
			args: `"module.a[\"k\"].aws_subnet.this", { a = "a", b = "c" }`,
			want: `"moved {\n  from = module.a[\"k\"].aws_subnet.this[\"b\"]\n  to   = module.a[\"k\"].aws_subnet.this[\"c\"]\n}\n"`,
		},
		"every count index, in order": {
			args: `"module.a", { 10 = "2", 2 = "10" }, { from_count = true }`,
			want: `"moved {\n  from = module.a[2]\n  to   = module.a[\"10\"]\n}\n\nmoved {\n  from = module.a[10]\n  to   = module.a[\"2\"]\n}\n"`,
		},
		"nothing to move":                 {args: `"a.b", {}`, want: `""`},
		"an unknown key":                  {args: `"a.b", { a = id }`, want: `id`},
		"a swap that may be from count":   {args: `"a.b", { 0 = "1", 1 = "0" }, { from_count = unknown }`, want: `id`},
		"a chain":                         {args: `"a.b", { a = "b", b = "c" }`, says: says(`renames["a"] moves to "b", and renames["b"] moves on to "c"`)},
		"a swap":                          {args: `"a.b", { a = "b", b = "a" }`, says: says("2 faults")},
		"onto a key that stays":           {args: `"a.b", { a = "a", b = "a" }`, says: says(`two keys move to "a"`)},
		"a null key":                      {args: `"a.b", { a = null }`, says: says(`renames["a"] is null`)},
		"a key that is no index":          {args: `"a.b", { "01" = "a" }, { from_count = true }`, says: says("is not a count index")},
		"an address with more after it":   {args: `"a.b }\nresource", {}`, says: says("is not the address of a resource or module")},
		"an address with an attribute":    {args: `"a.b.id", {}`, says: says("is not the address")},
		"an address with an instance key": {args: `"a.b[0]", {}`, says: says("ends in an instance key")},
		"a data source":                   {args: `"module.a.data.b.c", {}`, says: says("cannot be moved")},
	}.run(t, movedBlocks)
}

// Whatever a key holds, HCL reads the same key back.
func FuzzMovedBlocksKeepKeysText(f *testing.F) {
	for _, key := range []string{`a"b`, "${x}", "%{if}", "$${x}", "%%{", `\`, "a\nb\r\t", "$", "é\u200b\x00", "\U000e0001"} {
		f.Add(key)
	}
	f.Fuzz(func(t *testing.T, text string) {
		key := cty.StringVal(string([]rune(text)))
		result, faults := movedBlocks.Call([]cty.Value{cty.StringVal("a.b"), cty.ObjectVal(map[string]cty.Value{"0": key}), cty.ObjectVal(map[string]cty.Value{"from_count": cty.True})})
		if faults.Any() {
			t.Fatal(faults)
		}
		file, diags := hclsyntax.ParseConfig([]byte(result.AsString()), "moved.tf", hcl.InitialPos)
		if diags.HasErrors() {
			t.Fatalf("%s\n%s", result.AsString(), diags)
		}
		to, diags := hcl.AbsTraversalForExpr(file.Body.(*hclsyntax.Body).Blocks[0].Body.Attributes["to"].Expr)
		if diags.HasErrors() || !to[2].(hcl.TraverseIndex).Key.RawEquals(key) {
			t.Fatalf("%q did not come back from\n%s\n%s", text, result.AsString(), diags)
		}
	})
}
