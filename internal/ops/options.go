package ops

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// The parameters and options that several operations share. The guide to the options explains them in full.
var (
	inputParam = Param{"input", cty.DynamicPseudoType, "The nested value to walk."}
	pathParam  = Param{"path", cty.DynamicPseudoType,
		"How to walk the input, such as `\"{vpc}.subnets.{subnet}\"`. A list of paths that share their first level gives every combination inside each parent, and needs a `key`."}
	ifAbsentOption = Param{"if_absent", cty.Map(cty.String),
		"Names by level, such as `{ port = \"any\" }`. Where that level's collection is null, or missing under `?`, there is one entry with this name and a null element. An empty collection still gives none."}
	joinOption = Param{"join", cty.DynamicPseudoType,
		"Further levels, each found in another collection: `{ nat = { from = var.nats, on = { zone = \"{subnet.zone}\" } } }`. A join may also have `optional` and `many`."}
	nameOption = Param{"name", cty.String,
		"The attribute that names each node, such as `\"name\"` or `\"tags.Name\"`. A list of objects needs it."}
)

// An example has the words with which an operation's page illustrates the options of every walk.
type example struct {
	// level is one of the operation's levels, and attr and flag are a string and a bool that its elements might have.
	level, attr, flag string
	// key is a template, and defaultKey says what the key is without one. Both are empty where the key is a parameter.
	key, defaultKey string
}

// walkOptions declares the options that every walk takes, and then some more.
func walkOptions(e example, more ...Param) []Param {
	words := strings.NewReplacer("LEVEL", e.level, "ATTR", e.attr, "FLAG", e.flag, "KEY", e.key)
	options := []Param{
		{"key", cty.String, "The template that builds each key, such as `\"KEY\"`. " + e.defaultKey},
		{"value", cty.DynamicPseudoType, "What each key holds in place of the whole entry: a part, such as `\"LEVEL.ATTR\"`, or an object of parts, such as `{ name = \"LEVEL_key\" }`."},
		{"omit", cty.List(cty.String), "Levels whose elements are left out of the entries, such as `[\"LEVEL\"]`. Their names stay."},
		{"where", cty.DynamicPseudoType, "Keeps only the entries that meet every condition. A condition is a part that is neither null nor `false`, such as `\"LEVEL.FLAG\"`, " +
			"or a part with its wanted values, such as `{ \"LEVEL.ATTR\" = [\"a\", \"b\"] }`. A list may hold several."},
		{"unless", cty.DynamicPseudoType, "Leaves out each entry that meets any of its conditions, which are written as in `where`."},
		{"attributes", cty.DynamicPseudoType, "All the attributes that a level's elements may have, such as `{ LEVEL = [\"ATTR\", \"FLAG\"] }`. Any other is an error, which catches a typo in YAML."},
		{"defaults", cty.DynamicPseudoType, "What a level's elements have where they leave it out or set it to null, such as `{ LEVEL = { FLAG = false } }`."},
		{"enabled", cty.Bool, "With `false`, the result is empty. It is for a module's `create` flag."},
	}
	for i := range options {
		options[i].Description = words.Replace(options[i].Description)
	}
	if e.key == "" {
		options = without(options, "key")
	}
	return append(options, more...)
}

func without(options []Param, names ...string) []Param {
	return slices.DeleteFunc(options, func(option Param) bool { return slices.Contains(names, option.Name) })
}
