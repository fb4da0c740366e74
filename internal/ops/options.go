package ops

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// The parameters and options that several operations share. Each option has one line here, since the guides
// explain it once for all of them.
var (
	inputParam = Param{"input", cty.DynamicPseudoType, "The nested value to walk."}
	pathParam  = Param{"path", cty.DynamicPseudoType, "How to walk the input, such as `\"{vpc}.subnets.{subnet}\"`, or a list of such paths."}

	ifAbsentOption = Param{"if_absent", cty.Map(cty.String), "For a level, the name of the one entry that stands in for a null or missing collection."}
	joinOption     = Param{"join", cty.DynamicPseudoType, "Further levels, each found in another collection."}
	nameOption     = Param{"name", cty.String, "The attribute that names each node, such as `\"name\"` or `\"tags.Name\"`. A list of objects needs it."}
)

// SharedOptions gives the options that the guides explain once for several walks. flatten_map takes them all.
func SharedOptions() []Param { return flattenMap.Options }

// walkOptions declares the options that every walk takes, and then some more. defaultKey says what the key is
// without a template, and is empty where the key is a parameter.
func walkOptions(defaultKey string, more ...Param) []Param {
	options := []Param{
		{"key", cty.String, "The template that builds each key. " + defaultKey},
		{"value", cty.DynamicPseudoType, "What each key holds in place of the whole entry."},
		{"omit", cty.List(cty.String), "Levels whose elements are left out of the entries."},
		{"where", cty.DynamicPseudoType, "Keeps only the entries that meet every condition."},
		{"unless", cty.DynamicPseudoType, "Leaves out each entry that meets any condition."},
		{"attributes", cty.DynamicPseudoType, "All the attributes that a level's elements may have."},
		{"defaults", cty.DynamicPseudoType, "What a level's elements have where they leave it out."},
		{"ignore_case", cty.Bool, "Whether names are compared without letter case, and keys are in lower case."},
		{"enabled", cty.Bool, "With `false`, the result is empty."},
	}
	if defaultKey == "" {
		options = without(options, "key")
	}
	return append(options, more...)
}

func without(options []Param, names ...string) []Param {
	return slices.DeleteFunc(options, func(option Param) bool { return slices.Contains(names, option.Name) })
}
