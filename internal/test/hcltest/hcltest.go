// Package hcltest lets tests write their values in HCL, as users do.
package hcltest

import (
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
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

// Show spells a value for a test's failure message, much as Value reads it. What is null or unknown comes with its type.
func Show(v cty.Value) string {
	ty := v.Type()
	switch {
	case ty == cty.NilType:
		return "nothing"
	case !v.IsKnown():
		return showUnknown(v)
	case v.IsNull():
		return ofType("null", ty)
	case ty.IsPrimitiveType():
		return showPrimitive(v)
	}
	named := ty.IsObjectType() || ty.IsMapType()
	var elements []string
	for key, element := range v.Elements() {
		if named {
			elements = append(elements, showName(key.AsString())+" = "+Show(element))
		} else {
			elements = append(elements, Show(element))
		}
	}
	text := "[" + strings.Join(elements, ", ") + "]"
	if named {
		text = "{" + strings.Join(elements, ", ") + "}"
	}
	if kind, _, _ := strings.Cut(ty.FriendlyName(), " "); ty.IsCollectionType() {
		return "to" + kind + "(" + text + ")"
	}
	return text
}

func showPrimitive(v cty.Value) string {
	switch v.Type() {
	case cty.String:
		return strconv.Quote(v.AsString())
	case cty.Bool:
		return strconv.FormatBool(v.True())
	default:
		return v.AsBigFloat().Text('g', -1)
	}
}

func showUnknown(v cty.Value) string {
	plain := cty.UnknownVal(v.Type())
	switch {
	case v.RawEquals(plain):
		return ofType("unknown", v.Type())
	case v.RawEquals(plain.RefineNotNull()):
		return "not_null(" + Show(plain) + ")"
	default:
		return v.GoString()
	}
}

func ofType(word string, ty cty.Type) string {
	if ty == cty.DynamicPseudoType {
		return word
	}
	return word + "_like(" + typeexpr.TypeString(ty) + ")"
}

func showName(name string) string {
	if hclsyntax.ValidIdentifier(name) {
		return name
	}
	return strconv.Quote(name)
}
