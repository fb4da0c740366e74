package source

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// A Variable is one of the root module's.
type Variable struct {
	Name     string
	declared *declaration
}

// PlainVariables gives the variables that are neither sensitive nor ephemeral, in the order of their names.
func (c *Config) PlainVariables() []Variable {
	var plain []Variable
	declared := c.Modules[""].declarations("variable", "name")
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		if d := declared[name]; !isTrue(d.argument("sensitive")) && !isTrue(d.argument("ephemeral")) {
			plain = append(plain, Variable{name, d})
		}
	}
	return plain
}

// Convert gives the value that the configuration sees, from the JSON of the one that a plan was given.
func (v Variable) Convert(given []byte) (cty.Value, error) {
	value := constant(v.declared.argument("default"))
	if len(given) > 0 {
		var decoded ctyjson.SimpleJSONValue
		if err := decoded.UnmarshalJSON(given); err != nil {
			return cty.NilVal, err
		}
		nullable := v.declared.argument("nullable")
		takesNull := nullable == nil || isTrue(nullable)
		if takesNull || !decoded.IsNull() {
			value = decoded.Value
		}
	}
	kind, defaults := typeOf(v.declared.argument("type"))
	if defaults != nil && !value.IsNull() {
		value = defaults.Apply(value)
	}
	return convert.Convert(value, kind)
}

func typeOf(expression hcl.Expression) (cty.Type, *typeexpr.Defaults) {
	if expression == nil {
		return cty.DynamicPseudoType, nil
	}
	switch hcl.ExprAsKeyword(expression) {
	case "list":
		return cty.List(cty.DynamicPseudoType), nil
	case "map":
		return cty.Map(cty.DynamicPseudoType), nil
	}
	kind, defaults, _ := typeexpr.TypeConstraintWithDefaults(expression) // The engine has accepted it.
	return kind, defaults
}
