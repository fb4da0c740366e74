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
		"into module instances": {
			args: `"aws_s3_bucket.this", ["b", "a", "a"], { to = "module.bucket[{key}].aws_s3_bucket.this[0]" }`,
			want: `"moved {\n  from = aws_s3_bucket.this[\"a\"]\n  to   = module.bucket[\"a\"].aws_s3_bucket.this[0]\n}\n\nmoved {\n  from = aws_s3_bucket.this[\"b\"]\n  to   = module.bucket[\"b\"].aws_s3_bucket.this[0]\n}\n"`,
		},
		"the mark in a quoted key is text": {
			args: `"module.m[\"[{key}]\"].a.b", { x = "y" }`, want: `"moved {\n  from = module.m[\"[{key}]\"].a.b[\"x\"]\n  to   = module.m[\"[{key}]\"].a.b[\"y\"]\n}\n"`,
		},
		"a swap between two addresses": {
			args: `"a.b", { x = "y", y = "x" }, { to = "a.c" }`, want: `"moved {\n  from = a.b[\"x\"]\n  to   = a.c[\"y\"]\n}\n\nmoved {\n  from = a.b[\"y\"]\n  to   = a.c[\"x\"]\n}\n"`,
		},
		"a to that equals the address":              {args: `"a.b", { x = "x" }, { to = "a.b[{key}]" }`, want: `""`},
		"a list beside an unknown to":               {args: `"a.b", ["x"], { to = id }`, want: `id`},
		"a list without to":                         {args: `"a.b", ["x"]`, says: says("nothing would move")},
		"a list from count":                         {args: `"a.b", ["x"], { to = "a.c", from_count = true }`, says: says("{ for i, key in list : i => key }")},
		"a resource to a module":                    {args: `"a.b", ["x"], { to = "module.m" }`, says: says("only like to like")},
		"two marks":                                 {args: `"module.m[{key}].a.b[{key}]", {}`, says: says("twice")},
		"a mark inside a resource's name":           {args: `"a[{key}].b", {}`, says: says("is not the address")},
		"nothing to move":                           {args: `"a.b", {}`, want: `""`},
		"an unknown key":                            {args: `"a.b", { a = id }`, want: `id`},
		"a swap that may be from count":             {args: `"a.b", { 0 = "1", 1 = "0" }, { from_count = unknown }`, want: `id`},
		"numbers need from_count":                   {args: `"a.b", { 0 = "x", 1 = "y" }`, says: says("Add the option from_count")},
		"numbers need it beside an unknown new key": {args: `"a.b", { 0 = id }`, says: says("Add the option from_count")},
		"a null from_count is left out":             {args: `"a.b", { 0 = "x" }, { from_count = null }`, says: says("Add the option from_count")},
		"numbers beside unknown options":            {args: `"a.b", { 0 = "x" }, unknown`, want: `id`},
		"numbers that are keys":                     {args: `"a.b", { 0 = "x" }, { from_count = false }`, want: `"moved {\n  from = a.b[\"0\"]\n  to   = a.b[\"x\"]\n}\n"`},
		"a number beside a name":                    {args: `"a.b", { 0 = "0", x = "x" }`, want: `""`},
		"a chain":                                   {args: `"a.b", { a = "b", b = "c" }`, says: says(`renames["a"] moves to "b", and renames["b"] moves on to "c". The engine refuses`)},
		"a swap":                                    {args: `"a.b", { a = "b", b = "a" }`, says: says("2 faults")},
		"onto a key that stays":                     {args: `"a.b", { a = "a", b = "a" }`, says: says(`two keys move to "a"`)},
		"a null key":                                {args: `"a.b", { a = null }`, says: says(`renames["a"] is null`)},
		"a key that is no index":                    {args: `"a.b", { "01" = "a" }, { from_count = true }`, says: says("is not a count index")},
		"an address with more after it":             {args: `"a.b }\nresource", {}`, says: says("is not the address of a resource or module")},
		"an address with an attribute":              {args: `"a.b.id", {}`, says: says("is not the address")},
		"an address with an instance key":           {args: `"a.b[0]", {}`, says: says("ends in an instance key")},
		"a data source":                             {args: `"module.a.data.b.c", {}`, says: says("cannot be moved")},
	}.run(t, movedBlocks)
}

// Whatever a key holds, HCL reads the same key back.
func FuzzMovedBlocksKeepKeysText(f *testing.F) {
	for _, key := range []string{`a"b`, "${x}", "%{if}", "$${x}", "%%{", `\`, "a\nb\r\t", "$", "é\u200b\x00", "\U000e0001", "\n\u0301", "\u200b\u0307\u0323", `\n` + "\u0301"} {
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
