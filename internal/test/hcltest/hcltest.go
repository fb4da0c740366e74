// Package hcltest lets tests write their values in HCL, as users do.
package hcltest

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// In scope are unknown (of no type), id (a string that is never null, like a resource's id), starting_with(text) (an
// id with a known start), and for any value v, unknown_like(v), null_like(v), empty_like(v) and not_null(v).
// A type, such as list(string), stands for a null of that type.
var scope = &hcl.EvalContext{
	Variables: map[string]cty.Value{
		"unknown": cty.DynamicVal,
		"id":      cty.UnknownVal(cty.String).RefineNotNull(),
		"string":  cty.NullVal(cty.String),
		"number":  cty.NullVal(cty.Number),
		"bool":    cty.NullVal(cty.Bool),
		"any":     cty.NullVal(cty.DynamicPseudoType),
	},
	Functions: map[string]function.Function{
		"unknown_like":  mapping(func(v cty.Value) cty.Value { return cty.UnknownVal(v.Type()) }),
		"null_like":     mapping(nullLike),
		"empty_like":    mapping(emptyLike),
		"starting_with": mapping(startingWith),
		"object":        mapping(nullLike),
		"tuple":         mapping(nullLike),
		"list":          collectionType(cty.List),
		"set":           collectionType(cty.Set),
		"map":           collectionType(cty.Map),
		"not_null":      mapping(cty.Value.RefineNotNull),
		"toset":         mapping(func(v cty.Value) cty.Value { return cty.SetVal(v.AsValueSlice()) }),
		"tolist":        mapping(func(v cty.Value) cty.Value { return cty.ListVal(v.AsValueSlice()) }),
		"tomap":         mapping(func(v cty.Value) cty.Value { return cty.MapVal(v.AsValueMap()) }),
		"range":         stdlib.RangeFunc,
		"slice":         stdlib.SliceFunc,
		"csvdecode":     stdlib.CSVDecodeFunc,
	},
}

func nullLike(v cty.Value) cty.Value { return cty.NullVal(v.Type()) }

func emptyLike(v cty.Value) cty.Value {
	switch ty := v.Type(); {
	case ty.IsMapType():
		return cty.MapValEmpty(ty.ElementType())
	case ty.IsSetType():
		return cty.SetValEmpty(ty.ElementType())
	default:
		return cty.ListValEmpty(ty.ElementType())
	}
}

func startingWith(text cty.Value) cty.Value {
	return cty.UnknownVal(cty.String).Refine().NotNull().StringPrefixFull(text.AsString()).NewValue()
}

func collectionType(of func(cty.Type) cty.Type) function.Function {
	return mapping(func(element cty.Value) cty.Value { return cty.NullVal(of(element.Type())) })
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

// Show spells a value as Value reads it. What is null, unknown or empty comes with its type.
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
	case ty.IsCollectionType() && v.LengthInt() == 0:
		return ofType("empty", ty)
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
		return fault.Literal(v.AsString())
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
	case v.Type() == cty.String:
		return "starting_with(" + fault.Literal(v.Range().StringPrefix()) + ")"
	default:
		return v.GoString()
	}
}

func ofType(word string, ty cty.Type) string {
	if ty == cty.DynamicPseudoType {
		return word
	}
	// TypeString takes a byte order mark for part of a bare name, and the parser does not.
	return word + "_like(" + nameWithMark.ReplaceAllStringFunc(typeexpr.TypeString(ty), fault.Literal) + ")"
}

var (
	bareName     = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)
	nameWithMark = regexp.MustCompile(`\x{feff}[\w-]+`)
)

func showName(name string) string {
	if bareName.MatchString(name) {
		return name
	}
	return fault.Literal(name)
}
