// Package hcltest lets tests write their values in HCL, as users do.
package hcltest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// In scope are unknown (of no type), id (a string that is never null, like a resource's id), and for any
// value v, unknown_like(v) and not_null(v).
var scope = &hcl.EvalContext{
	Variables: map[string]cty.Value{
		"unknown": cty.DynamicVal,
		"id":      cty.UnknownVal(cty.String).RefineNotNull(),
	},
	Functions: map[string]function.Function{
		"unknown_like": mapping(func(v cty.Value) cty.Value { return cty.UnknownVal(v.Type()) }),
		"null_like":    mapping(func(v cty.Value) cty.Value { return cty.NullVal(v.Type()) }),
		"not_null":     mapping(cty.Value.RefineNotNull),
		"toset":        mapping(func(v cty.Value) cty.Value { return cty.SetVal(v.AsValueSlice()) }),
		"tolist":       mapping(func(v cty.Value) cty.Value { return cty.ListVal(v.AsValueSlice()) }),
		"tomap":        mapping(func(v cty.Value) cty.Value { return cty.MapVal(v.AsValueMap()) }),
		"range":        stdlib.RangeFunc,
		"slice":        stdlib.SliceFunc,
		"csvdecode":    stdlib.CSVDecodeFunc,
	},
}

func mapping(change func(cty.Value) cty.Value) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{{Type: cty.DynamicPseudoType, AllowUnknown: true, AllowNull: true, AllowDynamicType: true}},
		Type:   func(args []cty.Value) (cty.Type, error) { return change(args[0]).Type(), nil },
		Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return change(args[0]), nil },
	})
}

// Value evaluates an expression.
func Value(t testing.TB, source string) cty.Value {
	t.Helper()
	expr, diags := hclsyntax.ParseExpression([]byte(source), "test", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatalf("%s: %s", source, diags)
	}
	v, diags := expr.Value(scope)
	if diags.HasErrors() {
		t.Fatalf("%s: %s", source, diags)
	}
	return v
}

// Show spells a value for a test's failure message.
func Show(v cty.Value) string {
	ty := v.Type()
	if !v.IsKnown() || v.IsNull() || ty.IsPrimitiveType() {
		return strings.ReplaceAll(v.GoString(), "cty.", "")
	}
	var elements []string
	for key, element := range v.Elements() {
		if ty.IsObjectType() || ty.IsMapType() {
			elements = append(elements, fmt.Sprintf("%q = %s", key.AsString(), Show(element)))
		} else {
			elements = append(elements, Show(element))
		}
	}
	kind, _, _ := strings.Cut(ty.FriendlyName(), " ")
	return kind + "(" + strings.Join(elements, ", ") + ")"
}
